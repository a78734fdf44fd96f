import { groupBy } from '../../../common/collections.ts';
import { unreadableInput } from '../../../common/errors.ts';
import { Field, formatPath, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { MASK } from '../../../common/secrets/mask.ts';
import { locate } from '../provenance.ts';
import { isSecretKey, type SecretPlace, secretPlaces, withSecrets } from './places.ts';

export { MASK, maskFrrText } from '../../../common/secrets/mask.ts';
export { isSecretKey, isSecretValue, mayHoldSecrets } from './places.ts';
export { maskSecretsIn } from './text.ts';

/** The object as it may be shown. Returns the same object if it holds no secret. */
export function maskSecrets(object: KubeObject): KubeObject {
  return withSecrets(object, new Map(secretPlaces(object).map((place) => [place, MASK])));
}

/** Puts the stored secrets back where a draft object has masks. A mask with nothing behind it is refused. */
export function restoreSecrets(object: KubeObject, stored: KubeObject | undefined): KubeObject {
  const kept = [...counterparts(object, stored)].filter(([place]) => place.secret === MASK);
  const restore = (pairs: typeof kept): KubeObject =>
    withSecrets(object, new Map(pairs.map(([place, { secret }]) => [place, secret])));
  const attempt = restore(kept);
  // An edit that makes a field an ordinary one must not be a way to read what the field held.
  const hidden = new Set(secretPlaces(attempt).map(({ spot }) => formatPath(spot.path)));
  const restored = restore(kept.filter(([{ spot }]) => hidden.has(formatPath(spot.path))));
  const problems = strayMasks(restored, stored).map(({ path }) => ({
    message:
      `${describeObject(object)} has a mask at ${formatPath(path) || 'its top'}, but no stored value that is clearly the one ` +
      `to keep. Write the value in place of "${MASK}".`,
    location: locate({ object, path }),
  }));
  if (problems.length > 0) throw unreadableInput(problems);
  return restored;
}

/** `maskSecrets` for the new side of a diff, where a secret that differs from the old one must show as a change. */
export function maskChangedSecrets(object: KubeObject, before: KubeObject | undefined): KubeObject {
  const earlier = counterparts(object, before);
  const maskFor = (place: SecretPlace): string =>
    earlier.has(place) && !sameJson(earlier.get(place)?.secret, place.secret) ? `${MASK} (changed)` : MASK;
  return withSecrets(object, new Map(secretPlaces(object).map((place) => [place, maskFor(place)])));
}

/** Pairs each place with the stored one that it continues: of the same peer, or else the only one that can be meant. */
function counterparts(object: KubeObject, stored: KubeObject | undefined): Map<SecretPlace, SecretPlace> {
  const places = secretPlaces(object);
  const unclaimed = new Set(stored ? secretPlaces(stored) : []);
  const pairs = new Map<SecretPlace, SecretPlace>();

  function pairBy(
    keyOf: (place: SecretPlace) => string,
    isClear: (ours: number, theirs: SecretPlace[]) => boolean,
  ): void {
    const candidates = groupBy(unclaimed, keyOf);
    const unpaired = places.filter((place) => !pairs.has(place));
    for (const [key, ours] of groupBy(unpaired, keyOf)) {
      const theirs = candidates.get(key) ?? [];
      if (!isClear(ours.length, theirs)) continue;
      for (const [index, place] of ours.entries()) {
        const counterpart = theirs[index] ?? theirs[0];
        if (!counterpart) continue;
        pairs.set(place, counterpart);
        unclaimed.delete(counterpart);
      }
    }
  }

  pairBy(
    ({ role, owner, vrf }) => JSON.stringify([role, owner, vrf]),
    (ours, theirs) => ours === theirs.length || allAlike(theirs),
  );
  const noneAdded = (ours: number, theirs: SecretPlace[]): boolean => ours <= theirs.length && allAlike(theirs);
  pairBy(({ role, owner }) => JSON.stringify([role, owner]), noneAdded);
  // A place with a new secret of its own continues nothing, and must not make a renamed peer look like two.
  for (const place of places) if (place.secret !== MASK && !pairs.has(place)) pairs.set(place, place);
  pairBy(({ role }) => role, noneAdded);
  return new Map(places.flatMap((place) => (pairs.has(place) ? [[place, pairs.get(place) as SecretPlace]] : [])));
}

function allAlike(places: readonly SecretPlace[]): boolean {
  return places.every(({ secret }) => sameJson(secret, places[0]?.secret));
}

/** Also masks that were edited, or pasted into a field or an object that holds no secrets. */
function strayMasks(object: KubeObject, stored: KubeObject | undefined): Field[] {
  if (!JSON.stringify(object).includes(MASK)) return [];
  const visit = (field: Field): Field[] => {
    const hasMask = field.text()?.includes(MASK) || `${field.path.at(-1)}`.includes(MASK);
    if (hasMask && !sameJson(field.value, valueAt(stored, field.path))) {
      return [isSecretKey(field) ? Field.of(object, ...field.path.slice(0, -1)) : field];
    }
    return [...field.items(), ...field.entries().map(([, member]) => member)].flatMap(visit);
  };
  return visit(Field.of(object));
}
