import { perObject } from '../../../common/collections.ts';
import { Field, type FieldPath, formatPath, type Origin } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { isPasswordKey } from '../../../common/secrets/bgp-spots.ts';
import { FRR_SECRET, MASK } from '../../../common/secrets/mask.ts';
import { isMeantAsSecret, SECRET_FIELDS } from '../../../common/secrets/secret-spots.ts';
import { METADATA_FIELDS, resembles, type Spot } from '../../../common/secrets/spot.ts';
import { secretsIn, withSpot } from '../../../common/secrets/spots.ts';

/** One secret in an object. */
export interface SecretPlace {
  readonly spot: Spot;
  readonly secret: unknown;
  /** Where the secret starts, if it is only a part of the field's text. */
  readonly offset?: number;
  /** The places of one role can take over each other's secret, when their owner is renamed or moved. */
  readonly role: string;
  /** Whose secret it is, such as a BGP peer's. Unlike the path, this survives reordering. */
  readonly owner: string;
  readonly vrf: string;
}

export const secretsOf = perObject((object: KubeObject) => secretsIn(object));

export const secretPlaces = perObject((object: KubeObject): readonly SecretPlace[] =>
  secretsOf(object).spots.flatMap((spot) => {
    const field = Field.of(object, ...spot.path);
    if (spot.type === 'FRR_TEXT') return placesInFrrText(spot, field);
    if (spot.type === 'VALUE') return { spot, secret: field.value, ...identityOf(field) };
    const isMasked = spot.keys.length === 1 && field.at(MASK).value === MASK;
    const secret = isMasked ? MASK : Object.fromEntries(spot.keys.map((key) => [key, field.at(key).value]));
    return { spot, secret, ...identityOf(field.at(MASK)) };
  }),
);

/** True also for a Secret or a peer with no secret value, as its text can hold more than YAML reads from it. */
export function mayHoldSecrets(object: KubeObject): boolean {
  const { spots, holders } = secretsOf(object);
  return spots.length > 0 || holders.size > 0;
}

/** Whether a message must not quote the value here. */
export function isSecretValue({ object, path }: Origin): boolean {
  return secretsOf(object).spots.some((spot) => spot.type === 'VALUE' && startsWith(path, spot.path));
}

/** Whether even the last step of this path must not be quoted, so that a finding has to point at the parent. */
export function isSecretKey({ object, path }: Origin): boolean {
  return secretKeyPaths(object).some((start) => startsWith(path, start));
}

const secretKeyPaths = perObject((object: KubeObject): FieldPath[] =>
  secretsOf(object).spots.flatMap((spot) => (spot.type === 'KEYS' ? spot.keys.map((key) => [...spot.path, key]) : [])),
);

function startsWith(path: FieldPath, start: FieldPath): boolean {
  return start.every((step, index) => step === path[index]);
}

/** A copy with other values in those places, which must be in the order that `secretPlaces` gives. */
export function withSecrets(object: KubeObject, values: ReadonlyMap<SecretPlace, unknown>): KubeObject {
  // From the end, so that a replacement moves no offset that is still to be used.
  return [...values].reduceRight(
    (result, [{ spot, offset, secret }, value]) =>
      withSpot(result, spot, (written) =>
        offset === undefined
          ? value
          : `${`${written}`.slice(0, offset)}${value}${`${written}`.slice(offset + `${secret}`.length)}`,
      ),
    object,
  );
}

function identityOf({ object, path }: Field): Pick<SecretPlace, 'role' | 'owner' | 'vrf'> {
  const [parent, key] = [path.at(-2), `${path.at(-1)}`];
  const fixed = { role: formatPath(path), owner: '', vrf: '' };
  // A value may move only to where it is hidden whatever it is, and labels can be found by searching.
  if (parent === 'labels' || parent === 'annotations') return fixed;
  if (isMeantAsSecret(object)) {
    const isOwnField = parent === 'metadata' ? METADATA_FIELDS.includes(key) : !parent && SECRET_FIELDS.includes(key);
    // So a misplaced key can be moved under stringData. One under data is base64, and stays that.
    return isOwnField ? fixed : { ...fixed, role: `${resembles(parent, 'data')} ${key}`, owner: fixed.role };
  }
  if (!secretsOf(object).holders.has('BGP')) return fixed;
  const role = isPasswordKey(key) ? 'password' : `field ${key}`;
  if (typeof parent !== 'number') return role === 'password' ? { ...fixed, role, owner: fixed.role } : fixed;
  const up = (steps: number): Field => Field.of(object, ...path.slice(0, -steps));
  const peer = up(1).at('address').text() || up(1).at('interface').text();
  return { role, owner: peer ?? '', vrf: up(3).at('vrf').text() ?? '' };
}

function placesInFrrText(spot: Spot, field: Field): SecretPlace[] {
  const text = `${field.value}`;
  const routers = [...text.matchAll(/^[ \t]*router[ \t]+bgp[ \t]+\S+(?:[ \t]+vrf[ \t]+(\S+))?/gm)];
  return [...text.matchAll(FRR_SECRET)].map(({ 1: command = '', 2: secret, index }) => ({
    spot,
    secret,
    offset: index + command.length,
    role: `text of ${formatPath(field.path)}`,
    owner: command.trim().replace(/\s+/g, ' '),
    vrf: routers.findLast((router) => router.index < index)?.[1] ?? '',
  }));
}
