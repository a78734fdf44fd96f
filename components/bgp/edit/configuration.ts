import { toYaml } from '@/common/yaml/read';

export const FRR_CONFIGURATION = { apiVersion: 'frrk8s.metallb.io/v1beta1', kind: 'FRRConfiguration' };

export function newConfiguration(metadata: { name: string; namespace: string }): string {
  const router = { asn: 64512, neighbors: [{ address: '' }] };
  return toYaml({ ...FRR_CONFIGURATION, metadata, spec: { bgp: { routers: [router] } } });
}

export const BGP_PEER = { apiVersion: 'metallb.io/v1beta2', kind: 'BGPPeer' };

export function newBgpPeer(metadata: { name: string; namespace: string }, myAsn: string | undefined): string {
  return toYaml({ ...BGP_PEER, metadata, spec: { myASN: Number(myAsn) || 64512, peerAddress: '' } });
}
