// The parts that Istio's rules of admission are built from. They work on Fields, where a schema library would give paths and
// stop at a wrong type, so that each refusal has its line and its cure, and placeholders are passed over.
import type { Field } from '../../../common/field.ts';
import { listed, nearMatch } from '../../../common/text.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { parseDuration } from '../bgp/duration.ts';

export interface Refusal {
  readonly field: Field;
  /** It follows the field's path in a sentence. */
  readonly reason: string;
  /** The value that would pass, where only one is likely. */
  readonly cure?: unknown;
}

/** Is given only a field that exists. */
export type Rule = (field: Field) => readonly Refusal[];

/** `$NAME`, `<name>` and `SOME_NAME`, which scripts and readers are expected to fill in. */
const INFORMAL_PLACEHOLDER = /\$[A-Z]|<[\w -]+>|(^|[./:-])[A-Z][A-Z\d]*(_[A-Z\d]+)+($|[./:-])/;

export function isUnrendered(text: string | undefined): boolean {
  return text !== undefined && (hasPlaceholder(text) || INFORMAL_PLACEHOLDER.test(text));
}

/** As in protobuf, an empty text or list is the same as none. */
export function isSet({ exists, value }: Field): boolean {
  return exists && value !== '' && !(Array.isArray(value) && value.length === 0);
}

export function setAmong(field: Field, ...keys: string[]): string[] {
  return keys.filter((key) => isSet(field.at(key)));
}

export function refuseIf(condition: unknown, field: Field, reason: string, cure?: unknown): Refusal[] {
  return condition && !isUnrendered(field.text()) ? [{ field, reason, cure }] : [];
}

export function all(...rules: Rule[]): Rule {
  return (field) => rules.flatMap((rule) => rule(field));
}

export function record(fields: Readonly<Record<string, Rule>>, ...rules: Rule[]): Rule {
  return (field) => {
    const value = field.record();
    if (!value) return refuseIf(true, field, 'must be a map');
    const known = Object.keys(value).filter((key) => Object.hasOwn(fields, key) && value[key] !== null);
    return [...known.flatMap((key) => fields[key]?.(field.at(key)) ?? []), ...all(...rules)(field)];
  };
}

export function list(item: Rule, ...rules: Rule[]): Rule {
  return (field) =>
    Array.isArray(field.value)
      ? [...field.items().flatMap(item), ...all(...rules)(field)]
      : refuseIf(true, field, 'must be a list', field.text() ? [field.value] : undefined);
}

export function mapOf(rule: (value: Field, key: string) => readonly Refusal[]): Rule {
  return record({}, (field) => field.entries().flatMap(([key, value]) => (value.exists ? rule(value, key) : [])));
}

/** `faultOf` completes `is "…", which`. */
export function text(
  faultOf?: (value: string) => string | false | undefined,
  cureOf?: (value: string) => string,
): Rule {
  return (field) => {
    const value = field.text();
    if (value === undefined) {
      const isScalar = typeof field.value !== 'object';
      return refuseIf(
        true,
        field,
        `must be text${isScalar ? ', in quotes' : ''}`,
        isScalar ? `${field.value}` : undefined,
      );
    }
    const fault = faultOf?.(value);
    if (!fault) return [];
    const cure = cureOf?.(value);
    return refuseIf(true, field, `is "${value}", which ${fault}`, cure && !faultOf?.(cure) ? cure : undefined);
  };
}

export const anyText = text();
export const labels = mapOf(anyText);

export const flag: Rule = (field) => refuseIf(field.boolean() === undefined, field, 'must be true or false');

export function oneOf(...names: string[]): Rule {
  return (field) => {
    const value = `${field.value}`;
    if (names.includes(value)) return [];
    const reason = `is "${value}", and must be ${listed(names, 'or', names.length)}`;
    const cure = names.find((name) => name === value.toUpperCase()) ?? nearMatch(value, names);
    // These names look like placeholders themselves.
    return cure && !hasPlaceholder(value) ? [{ field, reason, cure }] : refuseIf(true, field, reason);
  };
}

export function integer(min: number, max = 2 ** 32 - 1): Rule {
  const fits = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  const range = max < 2 ** 32 - 1 ? `from ${min} to ${max}` : `of at least ${min}`;
  return (field) => {
    const unquoted = field.text() ? Number(field.value) : undefined;
    const reason = `is ${JSON.stringify(field.value)}, and must be a whole number ${range}`;
    return refuseIf(!fits(field.value), field, reason, fits(unquoted) ? unquoted : undefined);
  };
}

export const count = integer(0);
export const portNumber = integer(1, 65535);

export const percentage: Rule = (field) => {
  const value = field.number() ?? -1;
  return refuseIf(value < 0 || value > 100, field, `is ${JSON.stringify(field.value)}, and must be from 0 to 100`);
};

export const duration: Rule = (field) => {
  const microseconds = Math.round((parseDuration(field.text() ?? '') ?? 0) * 1e6);
  const reason = `is ${JSON.stringify(field.value)}, and must be a duration such as 5s, in whole milliseconds above 0`;
  return refuseIf(microseconds <= 0 || microseconds % 1000 !== 0, field, reason);
};

export function needs(...keys: string[]): Rule {
  return (field) => keys.flatMap((key) => refuseIf(!isSet(field.at(key)), field.at(key), 'is required'));
}

export function needsAny(...keys: string[]): Rule {
  return (field) => refuseIf(setAmong(field, ...keys).length === 0, field, `needs ${listed(keys, 'or', keys.length)}`);
}

export function atMostOne(...keys: string[]): Rule {
  return (field) => {
    const present = setAmong(field, ...keys);
    return refuseIf(present.length > 1, field, `has ${listed(present)}, which exclude each other`);
  };
}

export const notEmpty: Rule = (field) =>
  refuseIf(!field.entries().some(([, value]) => isSet(value)), field, 'sets nothing');

/** For a list: no two of its items have the same value at this path. */
export function distinct(...path: string[]): Rule {
  return (field) => {
    const seen = new Set<unknown>();
    return field.items().flatMap((item) => {
      const { value } = item.at(...path);
      const isRepeat = value && seen.has(value);
      seen.add(value);
      return refuseIf(isRepeat, item.at(...path), `repeats ${JSON.stringify(value)}`);
    });
  };
}
