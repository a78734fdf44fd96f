import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { INJECT, isAmbient, meshPodOf, proxyContainerOf, wouldBeInjected } from '../../mesh/pods.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { report } from '../catalogue.ts';
import { isInjected } from '../evidence.ts';

const PROXY_ID = 1337;

export function isRunning(object: KubeObject): boolean {
  return object.kind === 'Pod' && Field.of(object, 'status', 'phase').text() === 'Running';
}

export function checkNamespaceLabels(snapshot: Snapshot): Finding[] {
  return snapshot.list(Kind.Namespace).flatMap((namespace) => {
    const labels = Field.of(namespace, 'metadata', 'labels');
    const [injection, revision] = [labels.at('istio-injection'), labels.at('istio.io/rev')];
    const injects = injection.exists ? injection.value === 'enabled' : revision.exists;
    const losers = [
      ...(injection.exists && revision.exists ? [[revision, 'istio-injection'] as const] : []),
      ...(injects && isAmbient(snapshot, namespace.metadata.name)
        ? [[labels.at('istio.io/dataplane-mode'), 'sidecar injection'] as const]
        : []),
    ];
    return losers.map(([field, winner]) =>
      report('istio/injection-labels-conflict', field, {
        subject: `${field.path.at(-1)}`,
        message: `The label ${field.path.at(-1)} of ${describeObject(namespace)} does not decide what its pods get, as ${winner} outranks it.`,
      }),
    );
  });
}

/** A Pod with statuses for its containers comes from a cluster, and is no manifest that is yet to be injected. */
export function checkProxyPresent(snapshot: Snapshot, pod: KubeObject): Finding[] {
  const template = podTemplateOf(pod);
  if (!template || !isRunning(pod) || !Field.of(pod, 'status', 'containerStatuses').exists) return [];
  if (proxyContainerOf(template) || !wouldBeInjected(snapshot, namespaceOf(pod), template)) return [];
  const message = `${describeObject(pod)} runs without the sidecar that it would get today, so its requests bypass the mesh. Restart it.`;
  return [report('istio/pod-missing-proxy', template.spec.at('containers'), { message })];
}

export function checkProxyUid(snapshot: Snapshot, object: KubeObject): Finding[] {
  const spec = podTemplateOf(object)?.spec;
  const containers =
    spec
      ?.at('containers')
      .items()
      .filter((it) => it.at('name').text() !== 'istio-proxy') ?? [];
  return containers.flatMap((container) => {
    const field = ['runAsUser', 'runAsGroup']
      .map((key) => [container, spec].map((it) => it?.at('securityContext', key)).find((it) => it?.exists))
      .find((it) => it?.value === PROXY_ID);
    if (!field || meshPodOf(snapshot, object)?.proxy !== 'SIDECAR') return [];
    const name = container.at('name').text() ?? '';
    return report('istio/proxy-uid', field, {
      subject: name,
      message: `The container ${name} of ${describeObject(object)} has ${field.path.at(-1)} ${PROXY_ID}, as the sidecar does, so its outgoing requests bypass the mesh's routes and mutual TLS.`,
    });
  });
}

export function checkAutoImage(snapshot: Snapshot, object: KubeObject): Finding[] {
  const template = podTemplateOf(object);
  const image = template && proxyContainerOf(template)?.at('image');
  if (!template || image?.text() !== 'auto' || isInjected(snapshot, namespaceOf(object), template) !== false) return [];
  const asking = { ...template, labels: { ...template.labels, [INJECT]: 'true' } };
  const label = template.field.at('metadata', 'labels', INJECT);
  const isEnough = wouldBeInjected(snapshot, namespaceOf(object), asking);
  return [
    report('istio/image-auto-not-injected', image, {
      message: `${describeObject(object)} has \`image: auto\` but is not injected, so its pods cannot start, and take no request.`,
      fixes: isEnough
        ? fixBySetting('Ask for injection', `Gives its pods the label ${INJECT}: "true".`, [label, 'true'])
        : [],
    }),
  ];
}
