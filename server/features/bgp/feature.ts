import type { Feature } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bgpCatalogue } from './catalogue.ts';
import { bgpChecks } from './checks.ts';
import { bgpEffect } from './effect.ts';
import { METALLB_KINDS } from './metallb.ts';

export const bgpFeature: Feature = {
  name: 'bgp',
  analyses: [Kind.FrrConfiguration, Kind.FrrK8sConfiguration],
  reads: [
    Kind.FrrNodeState,
    Kind.BgpSessionState,
    Kind.Node,
    Kind.DaemonSet,
    Kind.Secret,
    Kind.Service,
    Kind.ServiceCidr,
  ],
  readsInFiles: METALLB_KINDS,
  claims: [
    { kinds: [Kind.FrrConfiguration], analysed: ['spec.bgp|raw|nodeSelector'] },
    { kinds: [Kind.FrrK8sConfiguration], analysed: ['spec.logLevel'] },
  ],
  catalogue: bgpCatalogue,
  checks: bgpChecks,
  effects: [bgpEffect],
};
