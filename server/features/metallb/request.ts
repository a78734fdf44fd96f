import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import type { KubeObject } from '../../../common/object.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { IP_FAMILIES, type IpFamily, type Prefix, parseAddress } from '../bgp/address.ts';
import { quoted } from '../bgp/wording.ts';

/** What a LoadBalancer Service has, and asks of MetalLB. */
export interface Request {
  readonly service: KubeObject;
  /** From its status. */
  readonly assigned: readonly Prefix[];
  readonly addresses: readonly Prefix[];
  /** Where it asks for them. It does not exist if it asks for none. */
  readonly field: Field;
  /** It asks for an address that a renderer has yet to fill in. */
  readonly isOpen: boolean;
  /** Why MetalLB cannot read the request, as a clause. */
  readonly fault: string | undefined;
  readonly pool: Field;
  /** Empty where a manifest leaves them to the cluster. */
  readonly families: readonly IpFamily[];
  readonly settlesForOne: boolean;
  readonly sharingKey: string | undefined;
  /** `externalTrafficPolicy: Local`. */
  readonly isLocal: boolean;
}

export function isLoadBalancer(service: KubeObject): boolean {
  return Field.of(service, 'spec', 'type').text() === 'LoadBalancer';
}

export const requestOf = perObject((service: KubeObject): Request => {
  const spec = Field.of(service, 'spec');
  const [annotated, plain] = [annotation(service, 'loadBalancerIPs'), spec.at('loadBalancerIP')];
  const field = annotated.text() ? annotated : plain;
  const written = field.text() ?? '';
  const isOpen = hasPlaceholder(written);
  const texts = written && !isOpen ? written.split(',').map((text) => text.trim()) : [];
  const invalid = texts.find((text) => !parseAddress(text));
  const twice =
    annotated.text() && plain.text() ? 'it has both spec.loadBalancerIP and the annotation loadBalancerIPs' : undefined;
  const given = Field.of(service, 'status', 'loadBalancer', 'ingress').items();
  return {
    service,
    assigned: given.flatMap((entry) => parseAddress(entry.at('ip').text() ?? '') ?? []),
    addresses: texts.flatMap((text) => parseAddress(text) ?? []),
    field,
    isOpen,
    fault: invalid === undefined ? twice : `${quoted(invalid)} is not an IP address`,
    pool: annotation(service, 'address-pool'),
    families: familiesOf(spec),
    settlesForOne: spec.at('ipFamilyPolicy').text() === 'PreferDualStack',
    sharingKey: annotation(service, 'allow-shared-ip').text() || undefined,
    isLocal: spec.at('externalTrafficPolicy').text() === 'Local',
  };
});

function annotation(service: KubeObject, name: string): Field {
  const at = (domain: string): Field => Field.of(service, 'metadata', 'annotations', `${domain}/${name}`);
  return at('metallb.io').exists ? at('metallb.io') : at('metallb.universe.tf');
}

function familiesOf(spec: Field): readonly IpFamily[] {
  const named = [
    ...spec
      .at('ipFamilies')
      .texts()
      .map((name) => name.toLowerCase()),
    ...spec
      .at('clusterIPs')
      .texts()
      .map((text) => parseAddress(text)?.family),
  ];
  const isDual = spec.at('ipFamilyPolicy').text() === 'RequireDualStack';
  return IP_FAMILIES.filter((family) => isDual || named.includes(family));
}

/** A clause, or undefined if the two may have one address. */
export function whyCannotShare(a: Request, b: Request): string | undefined {
  if (!a.sharingKey || a.sharingKey !== b.sharingKey) return 'they do not have the same allow-shared-ip annotation';
  const port = portsOf(a).find((it) => portsOf(b).includes(it));
  if (port) return `both use port ${port}`;
  if (a.isLocal !== b.isLocal) return 'their externalTrafficPolicy differs';
  const selectorOf = ({ service }: Request): unknown => Field.of(service, 'spec', 'selector').textMap();
  return a.isLocal && !sameJson(selectorOf(a), selectorOf(b)) ? 'both are Local, with different selectors' : undefined;
}

export function portsOf({ service }: Request): string[] {
  const ports = Field.of(service, 'spec', 'ports').items();
  return ports.map((port) => `${port.at('port').value}/${port.at('protocol').text() ?? 'TCP'}`);
}
