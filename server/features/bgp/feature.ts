import type { Feature } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { CALICO_BGP_KINDS, CILIUM_BGP_KINDS } from '../../model/kube/known-kinds.ts';
import { bgpCatalogue } from './catalogue.ts';
import { bgpChecks } from './checks.ts';
import { bgpEffect } from './effect.ts';

export const bgpFeature: Feature = {
  name: 'bgp',
  analyses: [Kind.FrrConfiguration, Kind.FrrK8sConfiguration],
  reads: [
    Kind.FrrNodeState,
    Kind.BgpSessionState,
    Kind.Node,
    Kind.DaemonSet,
    Kind.Secret,
    Kind.BgpPeer,
    Kind.CustomResourceDefinition,
    Kind.ServiceCidr,
  ],
  readsInFiles: [...CILIUM_BGP_KINDS, ...CALICO_BGP_KINDS],
  claims: [
    { kinds: [Kind.FrrConfiguration], analysed: ['spec.bgp|raw|nodeSelector'] },
    { kinds: [Kind.FrrK8sConfiguration], analysed: ['spec.logLevel'] },
  ],
  catalogue: bgpCatalogue,
  checks: bgpChecks,
  effects: [bgpEffect],
};
