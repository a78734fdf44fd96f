import { Field, formatPath } from '../../../../common/field.ts';
import { didYouMean, listed } from '../../../../common/text.ts';
import { isSecretKey, isSecretValue } from '../../../model/secrets/secrets.ts';
import type { BgpCode } from '../catalogue.ts';
import { quoted } from '../wording.ts';
import type { Complain } from './entries.ts';

/** A part of a CRD's schema, restated because a folder has no CRD. It complains of what the API server would refuse. */
export type Shape = (field: Field, complain: Complain) => void;

export const MAX_UINT32 = 2 ** 32 - 1;

export function value(
  expected: string,
  isValid: (value: unknown) => boolean,
  code: BgpCode = 'bgp/invalid-value',
): Shape {
  return (field, complain) => {
    if (isValid(field.value)) return;
    const written = isSecretValue(field) ? '' : `, but is ${quoted(field.value)}`;
    complain(code, field, `${nameOf(field)} must be ${expected}${written}.`);
  };
}

function nameOf({ path }: Field): string {
  return formatPath(path.slice(typeof path.at(-1) === 'number' ? -2 : -1));
}

export const anything: Shape = () => {};
export const flag = value('true or false', (written) => typeof written === 'boolean');
export const textFor = (code?: BgpCode, expected = 'text'): Shape =>
  value(expected, (written) => typeof written === 'string', code);
export const text = textFor();
export const prefix = textFor('bgp/invalid-prefix', 'a CIDR such as 192.0.2.0/24');
export const duration = textFor('bgp/invalid-timers', 'a duration with a unit, such as 90s');

export function oneOf(...words: string[]): Shape {
  return value(listed(words, 'or'), (written) => words.includes(written as string));
}

export function integer(min: number, max: number, code?: BgpCode): Shape {
  const isValid = (written: unknown): boolean =>
    typeof written === 'number' && Number.isInteger(written) && written >= min && written <= max;
  return value(`a whole number from ${min} to ${max}`, isValid, code);
}

export function list(item: Shape, { min = 0, max = Number.POSITIVE_INFINITY } = {}): Shape {
  return (field, complain) => {
    value('a list', Array.isArray)(field, complain);
    const items = field.items();
    if (Array.isArray(field.value) && (items.length < min || items.length > max)) {
      const limit = items.length < min ? 'must not be empty' : `has ${items.length} items, but may have at most ${max}`;
      complain('bgp/invalid-value', field, `${nameOf(field)} ${limit}.`);
    }
    for (const member of items) item(member, complain);
  };
}

export function map(members: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (field, complain) => {
    if (!field.record()) return value(`a map with ${listed(Object.keys(members), 'or')}`, () => false)(field, complain);
    for (const key of required.filter((name) => !field.at(name).exists)) {
      complain(
        key === 'asn' ? 'bgp/invalid-asn' : 'bgp/invalid-value',
        field.at(key),
        `${nameOf(field)} needs ${key}.`,
      );
    }
    for (const [key, member] of field.entries()) {
      // manifest/malformed-secret reports it, without quoting it.
      if (isSecretKey(member)) continue;
      if (!Object.hasOwn(members, key))
        complain('bgp/unknown-field', member, unknownField(member, Object.keys(members)));
      else if (member.exists) members[key]?.(member, complain);
    }
  };
}

function unknownField(field: Field, known: readonly string[]): string {
  const key = `${field.path.at(-1)}`;
  const isLabelSelector = key === 'labelSelector' && known.includes('matchLabels');
  const hint = isLabelSelector ? ' Did you mean "matchLabels"?' : didYouMean(key, known);
  const selector = Field.of(field.object, 'spec', 'nodeSelector');
  const terms = selector.at('matchLabels').entries().length + selector.at('matchExpressions').items().length;
  const wasMeantToSelect = field.path.some((step) => /selector|^match(labels|expressions)$/i.test(`${step}`));
  const effect = wasMeantToSelect && terms === 0 ? ', so the configuration selects every node' : '';
  return `${formatPath(field.path)} is not a field. kubectl refuses it, and other clients drop it${effect}.${hint}`;
}
