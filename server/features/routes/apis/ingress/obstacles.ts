import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { didYouMean, listed, nearMatch } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { reasonAt } from '../../table/reasons.ts';
import type { DeliveryReason } from '../../table/types.ts';
import { installationsIn, USUAL_CONTROLLER, watchesClassless } from './nginx/installations.ts';
import { ingressClassOf } from './tables.ts';

/** Whether any controller takes an Ingress. With no class in view at all, one is taken to be installed elsewhere. */
export function classReasons(snapshot: Snapshot, ingress: KubeObject): DeliveryReason[] {
  const name = ingressClassOf(snapshot, ingress);
  const classes = snapshot.list(Kind.IngressClass);
  const field = Field.of(ingress, 'spec', 'ingressClassName');
  if (classes.some(({ metadata }) => metadata.name === name)) return [];
  const assumed = reasonAt(
    'REACHES',
    'PROXY',
    field,
    `A controller takes ${name ? `the class ${name}` : 'Ingresses with no class'}.`,
  );
  if (classes.length === 0 || !isAbsent(snapshot, Kind.IngressClass, '', name) || hasPlaceholder(name))
    return [assumed];
  const names = classes.map(({ metadata }) => metadata.name);
  if (!name) {
    const message = `${describeObject(ingress)} names no class, no IngressClass is the default, and ingress-nginx is not told to watch such Ingresses. Name ${listed(names, 'or')}.`;
    return [ignoresClassless(snapshot, classes) ? reasonAt('BLOCKED', 'PROXY', field, message, 404) : assumed];
  }
  // The old annotation needs no IngressClass.
  const isEvident = field.exists && (nearMatch(name, names) || classes.some(({ metadata }) => metadata.uid));
  const message = `There is no IngressClass ${name}, so no controller takes ${describeObject(ingress)}.${didYouMean(name, names)}`;
  return [isEvident ? reasonAt('BLOCKED', 'PROXY', field, message, 404) : assumed];
}

/** Most controllers take an Ingress with no class. ingress-nginx does so only with a flag. */
function ignoresClassless(snapshot: Snapshot, classes: readonly KubeObject[]): boolean {
  const isAllNginx = classes.every((it) => Field.of(it, 'spec', 'controller').text() === USUAL_CONTROLLER);
  const installations = installationsIn(snapshot);
  return isAllNginx && installations.length > 0 && !installations.some(watchesClassless);
}
