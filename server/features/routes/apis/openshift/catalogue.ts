import { type Catalogue, reporterFor } from '../../../../model/findings.ts';

export const openShiftCatalogue = {
  'openshift/host-already-claimed': {
    severity: 'ERROR',
    title: 'An older Route holds the host',
    explanation:
      'The router admits Routes oldest first. A host belongs to one namespace, and a host and path to one Route. The one that is refused serves nothing, and takes over as soon as the older one is deleted.',
  },
  'openshift/route-not-admitted': {
    severity: 'ERROR',
    title: 'The router refuses the Route',
    explanation: 'It is invalid, or a wildcard where those are off, and serves nothing.',
  },
  'openshift/route-not-selected': {
    severity: 'WARNING',
    title: 'No router selects the Route',
    explanation: 'Its labels, or those of its namespace, fit the selectors of no IngressController.',
  },
  'openshift/allowlist-invalid': {
    severity: 'ERROR',
    title: 'The router ignores all or part of an allow list',
    explanation:
      'Addresses and ranges are separated by spaces, with none before or after. The router drops what it cannot read, and if nothing is left it lets everyone in.',
  },
  'openshift/target-port-not-found': {
    severity: 'ERROR',
    title: 'Backend has no such target port',
    explanation:
      '`port.targetPort` is the name of a Service’s port, or the number on its pods. The Service’s own number does not work. The backend is left out, and with no other its requests get 503.',
  },
} satisfies Catalogue;

export const report = reporterFor(openShiftCatalogue);
