import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const workloadCatalogue = {
  'workload/service-selects-nothing': {
    severity: 'WARNING',
    title: 'Service selects nothing',
    explanation:
      'No pod and no pod template in the namespace has every label of the selector, so the Service has no endpoints. Correct the selector or the template’s labels. Not raised in a namespace with no pods or templates at all.',
  },
  'workload/service-pins-revision': {
    severity: 'WARNING',
    title: 'Service is pinned to one revision',
    explanation:
      'The selector holds a hash that changes with the pod template. The Service sees part of the pods during a rollout, and none after it. Remove the hash unless that is the purpose.',
  },
  'workload/service-selects-job': {
    severity: 'WARNING',
    title: 'Service also selects a Job',
    explanation:
      'A Job shares its labels with a long-running workload, so its pods get a share of the requests while it runs. Give the Job labels of its own.',
  },
  'workload/service-spans-workloads': {
    severity: 'INFO',
    title: 'Service spans several workloads',
    explanation: 'Requests are shared among the pods of all of them. That is normal for a canary.',
    supersededBy: 'workload/service-selects-job',
  },
  'workload/target-port-undeclared': {
    severity: 'WARNING',
    title: 'Target port is not declared',
    explanation:
      'The pods declare ports, but not the number that the Service sends to, which is its `port` unless `targetPort` is set, and their arguments and settings do not mention it. They may listen there all the same; if so, declare it.',
  },
  'workload/target-port-missing': {
    severity: 'ERROR',
    title: 'No pod has the target port',
    explanation:
      'The Service names a container port that none of its pods declares, so that port has no endpoints. Use a declared name, or the port’s number.',
  },
  'workload/selector-invalid': {
    severity: 'ERROR',
    title: 'Selector is not valid',
    explanation: 'The API server refuses a selector with a malformed key, value or operator.',
  },
  'workload/selector-mismatch': {
    severity: 'ERROR',
    title: 'Selector does not match the template',
    explanation: 'The API server refuses a workload whose selector would not match the pods that it makes.',
  },
  'workload/selector-changed': {
    severity: 'ERROR',
    title: 'Selector cannot be changed',
    explanation:
      'The selector of an apps/v1 workload is immutable. Keep it, or make a workload with another name and delete this one.',
  },
  'workload/selector-overlap': {
    severity: 'WARNING',
    title: 'Selector also matches another workload',
    explanation:
      'Each workload keeps its own pods, but whatever goes by the selector, such as kubectl logs or an autoscaler, sees both sets. Add a label that tells them apart.',
  },
  'workload/governing-service-missing': {
    severity: 'WARNING',
    title: 'StatefulSet has no headless Service',
    explanation: 'Its pods get DNS names only if serviceName names a Service with clusterIP: None.',
  },
  'workload/orphan-pod': {
    severity: 'WARNING',
    title: 'Pod has lost its controller',
    explanation:
      'A controller made this pod and has released it, usually because a label was changed. No rollout will replace it. Delete it when you are done with it.',
  },
  'workload/owner-cycle': {
    severity: 'WARNING',
    title: 'Owners form a cycle',
    explanation: 'Following the controller references leads back to this workload. Remove one of them.',
  },
  'workload/oam-component-missing': {
    severity: 'ERROR',
    title: 'OAM component not found',
    explanation: 'The runtime makes nothing of an ApplicationConfiguration while one of its Components is missing.',
  },
  'workload/oam-workload-ref-missing': {
    severity: 'ERROR',
    title: 'Trait’s workload not found',
    explanation: 'The reference at the workloadRefPath of the trait’s definition names no object, so it has no effect.',
  },
  'workload/oam-unique-pod-invalid': {
    severity: 'WARNING',
    title: 'unique-pod names a label that pods lack',
    explanation:
      'The label definition.oam.dev/unique-pod should name the pod label that tells revisions apart. Pods are grouped by their kind’s own hash instead.',
  },
  'workload/oam-component-collision': {
    severity: 'WARNING',
    title: 'Two Applications use one component name',
    explanation:
      'KubeVela names workloads after the component and selects pods by it alone, so the two would take each other’s objects and traffic. Rename one.',
  },
} satisfies Catalogue;

export const report = reporterFor(workloadCatalogue);
