import { Field } from '../../../common/field.ts';
import { controllerOf, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { predictionOf } from './prediction.ts';

/** The program that writes a configuration, and so would undo an edit of it. */
export interface Generator {
  readonly name: string;
  /** What to edit instead, as a sentence. */
  readonly advice: string;
}

const OVN_KEY = 'k8s.ovn.org/route-advertisements';

export function generatorOf(configuration: KubeObject): Generator | undefined {
  if (kindIdOf(configuration) !== Kind.FrrConfiguration) return undefined;
  const { labels, annotations } = configuration.metadata;
  const advertisements = labels?.[OVN_KEY];
  if (advertisements !== undefined) {
    const template = annotations?.[OVN_KEY]?.split('/')[1];
    const source = template ? `its template, FRRConfiguration ${template}, or ` : '';
    return { name: 'OVN-Kubernetes', advice: `Edit ${source}RouteAdvertisements ${advertisements} instead.` };
  }
  if (isMetalLbs(configuration)) {
    return { name: 'MetalLB', advice: 'Edit its BGPPeer or BGPAdvertisement instead.' };
  }
  const owner = controllerOf(configuration);
  return owner && { name: `${owner.kind} ${owner.name}`, advice: `Edit that ${owner.kind} instead.` };
}

/** MetalLB leaves no label or owner: each speaker names its configuration after the one node that it selects. */
export function isMetalLbs(configuration: KubeObject): boolean {
  if (predictionOf(configuration)) return true;
  const node = Field.of(configuration, 'spec', 'nodeSelector', 'matchLabels', 'kubernetes.io/hostname').text();
  return node !== undefined && configuration.metadata.name === `metallb-${node}`;
}
