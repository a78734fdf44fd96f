import { type Catalogue, reporterFor } from '../../../model/findings.ts';

export const networkPolicyCatalogue = {
  'policy/network-invalid': {
    severity: 'ERROR',
    title: 'The API server refuses a network policy',
    explanation:
      'A selector, address, port or type is malformed, or a field is unknown. Where unknown fields are dropped instead, the rule allows more than was meant.',
  },
  'policy/network-gateway-blocked': {
    severity: 'ERROR',
    title: 'A network policy shuts a route’s proxy out',
    explanation:
      'The proxy’s pods may not connect to the backend, so the route’s requests time out. Admit them on the pod’s port, which is the Service’s targetPort.',
  },
  'policy/network-call-blocked': {
    severity: 'WARNING',
    title: 'A network policy keeps a workload from a Service that its settings name',
    explanation:
      'A variable, an argument or a ConfigMap of its own holds the Service’s address, so it probably calls it, and those calls time out. Allow the connection at both ends, or remove the setting.',
  },
  'policy/network-dns-blocked': {
    severity: 'WARNING',
    title: 'A network policy cuts pods off from DNS',
    explanation:
      'Once its egress is restricted, a pod needs a rule for the cluster’s DNS, or no name resolves. NodeLocal DNS is reached by address, and OpenShift’s pods listen on 5353.',
  },
  'policy/network-dns-tcp-blocked': {
    severity: 'INFO',
    title: 'DNS is allowed over UDP alone',
    explanation: 'A resolver asks again over TCP when an answer is too long for one packet. Allow 53/TCP too.',
  },
  'policy/network-service-port': {
    severity: 'WARNING',
    title: 'A rule names a Service’s port',
    explanation:
      'Policies see a connection after the Service has translated it. Name the port on which the pods listen.',
  },
  'policy/network-port-name': {
    severity: 'WARNING',
    title: 'No pod has a rule’s named port',
    explanation:
      'A name is looked up among the container ports of the destination, with the rule’s protocol. The names of a Service’s ports do not count.',
  },
  'policy/network-selects-nothing': {
    severity: 'WARNING',
    title: 'A NetworkPolicy selects no pod',
    explanation:
      'It guards and allows nothing. A podSelector reads the labels of the pod template, not those of the workload.',
  },
  'policy/network-and-or': {
    severity: 'WARNING',
    title: 'Two selectors are probably joined the wrong way',
    explanation:
      'A namespaceSelector and a podSelector in one peer must both fit. In two peers either will do, and the podSelector looks only in the policy’s namespace. The difference is one dash.',
  },
  'policy/network-peer-namespace': {
    severity: 'WARNING',
    title: 'A peer looks in the wrong namespace',
    explanation: 'A podSelector with no namespaceSelector beside it picks only pods of the policy’s own namespace.',
  },
  'policy/network-namespace-label': {
    severity: 'WARNING',
    title: 'No Namespace has a selector’s labels',
    explanation:
      'A namespaceSelector reads the labels of Namespace objects. Every one has kubernetes.io/metadata.name, and none has "name" unless it was given one.',
  },
  'policy/network-one-sided': {
    severity: 'WARNING',
    title: 'The other end denies what a rule allows',
    explanation: 'A connection needs both the caller’s egress and the destination’s ingress.',
  },
  'policy/network-rules-ignored': {
    severity: 'WARNING',
    title: 'policyTypes leaves out a direction that has rules',
    explanation: 'Those rules neither restrict nor allow anything, though some plugins enforce them all the same.',
  },
  'policy/network-implied-ingress': {
    severity: 'WARNING',
    title: 'An egress policy closes ingress too',
    explanation:
      'Without policyTypes, Ingress is always meant, and with no ingress rules nobody may connect. Write policyTypes out.',
  },
  'policy/network-cluster-ip': {
    severity: 'WARNING',
    title: 'An ipBlock names a Service’s cluster IP',
    explanation:
      'That address is translated before policies see the connection. Select the Service’s pods, or name the addresses of its endpoints.',
  },
  'policy/network-host-bits': {
    severity: 'WARNING',
    title: 'A CIDR has host bits',
    explanation:
      'It means its whole network, which is often more than was meant. Write the network’s first address, or /32 for one host.',
  },
  'policy/network-priority-tie': {
    severity: 'WARNING',
    title: 'Two policies of one priority disagree',
    explanation: 'The specification leaves open which comes first. Give them different priorities.',
  },
} as const satisfies Catalogue;

export const report = reporterFor(networkPolicyCatalogue);
