// What Argo Rollouts asks of a VirtualService's HTTP rules before it sets their weights.
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { didYouMean } from '../../../common/text.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';

export interface RuleFault {
  /** In the Rollout. */
  readonly origin: Field;
  readonly subject: string;
  /** A sentence about the VirtualService. */
  readonly reason: string;
}

/** `reference` is the Rollout's `virtualService`, or an entry of its `virtualServices`. */
export function faultsOfRules(reference: Field, route: KubeObject): RuleFault[] {
  const canary = Field.of(reference.object, 'spec', 'strategy', 'canary');
  const managed = canary.at('trafficRouting', 'managedRoutes').items().map(nameOf);
  const rules = Field.of(route, 'spec', 'http')
    .items()
    .filter((it) => !managed.includes(nameOf(it)));
  const wanted = reference.at('routes').items();
  const [only, another] = rules;
  if (!only || hasPlaceholder(JSON.stringify([reference.value, route.spec]))) return [];
  if (wanted.length === 0) {
    const reason = 'It has several HTTP rules, and `routes` names none of them.';
    return another ? [{ origin: reference, subject: '', reason }] : missingDestinations(canary, reference, only);
  }
  return wanted.flatMap((origin) => {
    const name = origin.text() ?? '';
    const rule = rules.find((it) => nameOf(it) === name);
    if (rule) return missingDestinations(canary, origin, rule);
    return {
      origin,
      subject: name,
      reason: `It has no HTTP rule named ${name}.${didYouMean(name, rules.map(nameOf))}`,
    };
  });
}

/** Both versions must be there, even with no weight. */
function missingDestinations(canary: Field, origin: Field, rule: Field): RuleFault[] {
  const subsets = canary.at('trafficRouting', 'istio', 'destinationRule');
  const destinations = rule
    .at('route')
    .items()
    .map((it) => it.at('destination'));
  const [noun, needed, present] = subsets.exists
    ? [
        'subset',
        [subsets.at('stableSubsetName'), subsets.at('canarySubsetName')],
        destinations.map((it) => it.at('subset').text()),
      ]
    : [
        'Service',
        [canary.at('stableService'), canary.at('canaryService')],
        destinations.map((it) => it.at('host').text()?.split('.')[0]),
      ];
  const which = nameOf(rule) ? `rule ${nameOf(rule)}` : 'HTTP rule';
  return needed
    .flatMap((it) => it.text() ?? [])
    .filter((name) => !present.includes(name) && !hasPlaceholder(name))
    .map((name) => ({
      origin,
      subject: `${nameOf(rule)} ${name}`,
      reason: `Its ${which} has no destination for the ${noun} ${name}.`,
    }));
}

function nameOf(field: Field): string {
  return field.at('name').text() ?? '';
}
