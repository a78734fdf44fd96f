import { perObject } from './collections.ts';
import { Field, type FieldPath, formatPath, withValueAt } from './field.ts';
import type { KubeObject } from './object.ts';
import { FRR_SECRET, secrecyRuleFor } from './secret-rules.ts';

/** One secret in an object. */
export interface SecretPlace {
  readonly field: Field;
  readonly secret: unknown;
  /** Where the secret starts, if it is only a part of the field's text. */
  readonly offset?: number;
  /** The places of one role can take over each other's secret, when their owner is renamed or moved. */
  readonly role: string;
  /** Whose secret it is, such as a BGP peer's. Unlike the path, this survives reordering. */
  readonly owner: string;
  readonly vrf: string;
}

export const secretPlaces = perObject((object: KubeObject): readonly SecretPlace[] => {
  const rule = secrecyRuleFor(object.kind);
  if (!rule) return [];
  return scalarsOf(Field.of(object)).flatMap((field) => {
    const secrecy = rule(field.path, `${field.value}`);
    if (secrecy === 'WHOLE') return [wholeField(field)];
    return secrecy === 'FRR_TEXT' ? placesInFrrText(field) : [];
  });
});

export function scalarsOf(field: Field): Field[] {
  if (!field.exists) return [];
  if (typeof field.value !== 'object') return [field];
  return [...field.items(), ...field.entries().map(([, member]) => member)].flatMap(scalarsOf);
}

/** A copy with other values in those places, which must be in the order that `secretPlaces` gives. */
export function withSecrets(object: KubeObject, values: ReadonlyMap<SecretPlace, unknown>): KubeObject {
  // From the end, so that a replacement moves no offset that is still to be used.
  return [...values].reduceRight((result, [{ field, offset, secret }, value]) => {
    if (offset === undefined) return withValueAt(result, field.path, value);
    const text = Field.of(result, ...field.path).text() ?? '';
    return withValueAt(
      result,
      field.path,
      `${text.slice(0, offset)}${value}${text.slice(offset + `${secret}`.length)}`,
    );
  }, object);
}

function wholeField(field: Field): SecretPlace {
  const up = (steps: number): Field => Field.of(field.object, ...field.path.slice(0, -steps));
  const place = { field, secret: field.value };
  if (!isInListItem(field.path)) return { ...place, role: formatPath(field.path), owner: '', vrf: '' };
  const peer = up(1).at('address').text() || up(1).at('interface').text();
  return { ...place, role: 'neighbor', owner: peer ?? '', vrf: up(3).at('vrf').text() ?? '' };
}

function isInListItem(path: FieldPath): boolean {
  return typeof path.at(-2) === 'number';
}

function placesInFrrText(field: Field): SecretPlace[] {
  const text = `${field.value}`;
  const routers = [...text.matchAll(/^[ \t]*router[ \t]+bgp[ \t]+\S+(?:[ \t]+vrf[ \t]+(\S+))?/gm)];
  return [...text.matchAll(FRR_SECRET)].map(({ 1: command = '', 2: secret, index }) => ({
    field,
    secret,
    offset: index + command.length,
    role: `text of ${formatPath(field.path)}`,
    owner: command.trim().replace(/\s+/g, ' '),
    vrf: routers.findLast((router) => router.index < index)?.[1] ?? '',
  }));
}
