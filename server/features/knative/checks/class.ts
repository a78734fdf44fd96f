import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { nearMatch } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { networkConfig } from '../config.ts';
import { isObstacle } from '../generation.ts';
import { CLASS_ANNOTATION, CLASS_SUFFIX, NETWORKING_LAYERS } from '../names.ts';

export function checkDefaultClass(snapshot: Snapshot): Finding[] {
  const config = networkConfig(snapshot);
  if (isObstacle(config) || !config.ingressClassField) return [];
  return misspelt(config.ingressClassField, 'any Knative route that names no class of its own');
}

export function checkOwnClass(_: Snapshot, object: KubeObject): Finding[] {
  return [CLASS_ANNOTATION, 'networking.knative.dev/ingress-class'].flatMap((key) =>
    misspelt(Field.of(object, 'metadata', 'annotations', key), describeObject(object)),
  );
}

/** A class that resembles no known one may belong to a layer that we do not know. */
function misspelt(field: Field, routes: string): Finding[] {
  const written = field.text() ?? '';
  const [first = ''] = written.toLowerCase().replace(/^net-/, '').split('.');
  const layer = NETWORKING_LAYERS.includes(first) ? first : nearMatch(first, NETWORKING_LAYERS);
  const meant = `${layer}${CLASS_SUFFIX}`;
  if (!layer || written === meant) return [];
  return [
    report('knative/unknown-ingress-class', field, {
      subject: written,
      message: `No known networking layer takes the class "${written}", so no request reaches ${routes}. Did you mean "${meant}"?`,
      fixes: fixBySetting(`Use ${meant}`, `Hands the routes to ${layer}.`, [field, meant]),
    }),
  ];
}
