import { without } from '../../../../common/collections.ts';
import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { type FormField, itemsOf, neighborAt, otherPlaces, type Place, routerAt, withFields } from './place.ts';

/** The lists of `toAdvertise` that give some of the allowed prefixes an attribute. */
const ATTRIBUTE_LISTS = ['withCommunity', 'withLocalPref'];

/**
 * A prefix must be both the router's and allowed for the neighbour, so the two lists are kept in step. No other
 * neighbour loses a prefix.
 */
export const advertise: FormField = {
  read: (configuration, place) => prefixesOf(configuration, place).join(', '),
  write(configuration, place, text): KubeObject {
    const [earlier, wanted] = [prefixesOf(configuration, place), itemsOf(text, /[\s,]/)];
    const [removed, added] = [without(earlier, wanted), without(wanted, earlier)];
    const ofOthers = otherPlaces(configuration, place).flatMap((other) => prefixesOf(configuration, other));
    const unused = without(removed, ofOthers);
    const originated = routerAt(configuration, place).at('prefixes');
    const toAdvertise = neighborAt(configuration, place).at('toAdvertise');
    // `mode: all` cannot leave out a prefix that the router keeps for another neighbour.
    const staysAll = takesAll(configuration, place) && unused.length === removed.length;
    const endsAll = takesAll(configuration, place) && !staysAll;
    const successors = new Map(
      removed.map((prefix, index) => [prefix, removed.length === added.length ? added[index] : undefined]),
    );
    return withFields(
      configuration,
      [originated, [...new Set([...without(originated.texts(), unused), ...added])]],
      ...(staysAll ? [] : [[toAdvertise.at('allowed', 'prefixes'), wanted] as const]),
      ...(endsAll ? [[toAdvertise.at('allowed', 'mode'), undefined] as const] : []),
      ...ATTRIBUTE_LISTS.map((key) => [toAdvertise.at(key), withSuccessors(toAdvertise.at(key), successors)] as const),
    );
  },
};

export function takesAll(configuration: KubeObject, place: Place): boolean {
  return neighborAt(configuration, place).at('toAdvertise', 'allowed', 'mode').text() === 'all';
}

function prefixesOf(configuration: KubeObject, place: Place): string[] {
  if (takesAll(configuration, place)) return routerAt(configuration, place).at('prefixes').texts();
  return neighborAt(configuration, place).at('toAdvertise', 'allowed', 'prefixes').texts();
}

/** A replaced prefix hands its attributes on, and a removed one takes them along: frr-k8s refuses those left behind. */
function withSuccessors(list: Field, successors: ReadonlyMap<string, string | undefined>): unknown[] {
  return list.items().flatMap((entry) => {
    const written = entry.at('prefixes').texts();
    if (!written.some((prefix) => successors.has(prefix))) return [entry.value];
    const prefixes = written.flatMap((prefix) => (successors.has(prefix) ? (successors.get(prefix) ?? []) : prefix));
    return prefixes.length > 0 ? [{ ...entry.record(), prefixes }] : [];
  });
}
