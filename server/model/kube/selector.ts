import type { Field } from '../../../common/field.ts';
import type { Labels } from '../../../common/object.ts';

export type Operator = 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';

export interface Requirement {
  readonly key: string;
  readonly operator: Operator;
  readonly values: readonly string[];
}

/** All requirements must hold, so an empty selector selects everything. */
export type Selector = readonly Requirement[];

export type ReadSelector = { readonly selector: Selector } | { readonly fault: string; readonly field: Field };

const LABEL_NAME = /^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/;
const DNS_SUBDOMAIN = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/;
const INTEGER = /^[+-]?\d+$/;

export function isDnsSubdomain(text: string): boolean {
  return text.length <= 253 && DNS_SUBDOMAIN.test(text);
}

export function isDnsLabel(text: string): boolean {
  return text.length <= 63 && !text.includes('.') && DNS_SUBDOMAIN.test(text);
}

export function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/');
  return LABEL_NAME.test(key.slice(slash + 1)) && (slash < 0 || isDnsSubdomain(key.slice(0, slash)));
}

export function isLabelValue(value: string): boolean {
  return value === '' || LABEL_NAME.test(value);
}

export function labelValue(labels: Labels | undefined, key: string): string | undefined {
  return labels && Object.hasOwn(labels, key) ? labels[key] : undefined;
}

export function satisfies(labels: Labels | undefined, { key, operator, values }: Requirement): boolean {
  const value = labelValue(labels, key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'In' || operator === 'NotIn') return values.includes(value) === (operator === 'In');
  if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists';
  const [number, bound] = [parseInt64(value), parseInt64(values[0] ?? '')];
  if (number === undefined || bound === undefined) return false;
  return operator === 'Gt' ? number > bound : number < bound;
}

/** Kubernetes compares labels as 64-bit integers, and takes a longer one for no number at all. */
export function parseInt64(text: string): bigint | undefined {
  const number = INTEGER.test(text) ? BigInt(text) : undefined;
  return number !== undefined && BigInt.asIntN(64, number) === number ? number : undefined;
}

export function selects(selector: Selector, labels: Labels | undefined): boolean {
  return selector.every((requirement) => satisfies(labels, requirement));
}

/** A plain map of labels, such as a Service's selector. */
export function selectorOfLabels(labels: Labels): Selector {
  return Object.entries(labels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));
}

/** The map that says the same, where every requirement asks for one value. */
export function labelsOfSelector(selector: Selector): Labels | undefined {
  if (!selector.every(({ operator, values }) => operator === 'In' && values.length === 1)) return undefined;
  return Object.fromEntries(selector.map(({ key, values }) => [key, values[0] ?? '']));
}

export function formatLabels(labels: Labels): string {
  return formatSelector(selectorOfLabels(labels));
}

/** Reads a plain map of labels, refusing what the API server refuses. It reads `null` as the empty value. */
export function readLabelMap(field: Field): ReadSelector {
  const terms = field.entries().map(([key, term]) => ({ term, key, value: term.value ?? '' }));
  for (const { term, key, value } of terms) {
    const fault = requirementFault(key, 'In', [value]);
    if (fault) return { fault, field: term };
  }
  return { selector: terms.map(({ key, value }) => ({ key, operator: 'In', values: [value as string] })) };
}

/** Reads `{matchLabels, matchExpressions}`, refusing what Kubernetes' controllers refuse. */
export function readLabelSelector(field: Field): ReadSelector {
  const terms = [
    ...field
      .at('matchLabels')
      .entries()
      .map(([key, term]) => ({ term, key, operator: 'In', values: [term.value] })),
    ...field
      .at('matchExpressions')
      .items()
      .map((term) => ({
        term,
        key: term.at('key').text() ?? '',
        operator: term.at('operator').text() ?? '',
        values: term
          .at('values')
          .items()
          .map(({ value }) => value),
      })),
  ];
  for (const { term, key, operator, values } of terms) {
    const fault = requirementFault(key, operator, values);
    if (fault) return { fault, field: term };
  }
  return { selector: terms.map(({ key, operator, values }) => ({ key, operator, values }) as Requirement) };
}

function requirementFault(key: string, operator: string, values: readonly unknown[]): string | undefined {
  const takesValues = operator === 'In' || operator === 'NotIn';
  if (!takesValues && operator !== 'Exists' && operator !== 'DoesNotExist') {
    return `"${operator}" is not an operator; use In, NotIn, Exists or DoesNotExist`;
  }
  if (takesValues !== values.length > 0)
    return `${operator} ${takesValues ? 'needs at least one value' : 'takes no values'}`;
  if (!isLabelKey(key)) return `"${key}" is not a valid label key`;
  const bad = values.find((value) => typeof value !== 'string' || !isLabelValue(value));
  if (typeof bad === 'number' || typeof bad === 'boolean')
    return `${bad} is a ${typeof bad}, not text; put it in quotes`;
  return bad === undefined ? undefined : `${JSON.stringify(bad)} is not a valid label value`;
}

/** In the syntax of `kubectl -l`. */
export function formatSelector(selector: Selector): string {
  return selector.map(formatRequirement).join(',');
}

export function formatRequirement({ key, operator, values }: Requirement): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  if (values.length === 1) return `${key}${{ In: '=', NotIn: '!=', Gt: '>', Lt: '<' }[operator]}${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
}

export const NAMESPACE_NAME_LABEL = 'kubernetes.io/metadata.name';

/** The API server labels every Namespace with its name, which a file leaves out. */
export function labelsOfNamespace({ name, labels }: { name: string; labels?: Labels | undefined }): Labels {
  return { ...labels, [NAMESPACE_NAME_LABEL]: name };
}
