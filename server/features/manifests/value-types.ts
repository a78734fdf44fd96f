import { type Field, withValueAt } from '../../../common/field.ts';
import { describeObject, isRecord } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { report } from './catalogue.ts';

interface TypeRule {
  readonly noun: string;
  readonly fits: (value: unknown) => boolean;
  /** What was surely meant, if that is clear. */
  readonly mended?: (value: unknown) => unknown;
}

const RULES = {
  number: {
    noun: 'a number',
    fits: (value) => typeof value === 'number',
    mended: (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : undefined),
  },
  boolean: {
    noun: 'true or false',
    fits: (value) => typeof value === 'boolean',
    mended: (value) => (value === 'true' || value === 'false' ? value === 'true' : undefined),
  },
  // No mending: YAML has lost whether `1.1` was written `1.10`, or `true` as `yes`.
  text: { noun: 'text in quotes', fits: (value) => typeof value === 'string' },
  list: { noun: 'a list', fits: Array.isArray, mended: (value) => [value] },
  map: { noun: 'a map', fits: isRecord },
} satisfies Record<string, TypeRule>;

/** `labels` is a map whose values are text. */
export type ValueType = keyof typeof RULES | 'labels';

/** Whether Flux, envsubst or a template fills in this text before it is applied. */
export function isFilledInLater(text: string): boolean {
  return /\$[{(A-Z]/.test(text) || hasPlaceholder(text);
}

export function wrongTypes(field: Field, type: ValueType | undefined, subject: string): Finding[] {
  const { object, path, value } = field;
  if (!type || value === null || (typeof value === 'string' && isFilledInLater(value))) return [];
  if (type === 'labels' && isRecord(value)) {
    return field.entries().flatMap(([key, label]) => wrongTypes(label, 'text', `${subject}.${key}`));
  }
  const rule: TypeRule = RULES[type === 'labels' ? 'map' : type];
  if (rule.fits(value)) return [];
  const mended = rule.mended?.(value);
  const fix = { title: `Make it ${rule.noun}`, description: 'Keeps the value.', deletions: [] };
  return [
    report('manifest/wrong-type', field, {
      message: `In ${describeObject(object)}, "${path.at(-1)}" must be ${rule.noun}, but YAML reads it as ${nounOf(value)}.`,
      subject,
      fixes: mended === undefined ? [] : [{ ...fix, objects: [withValueAt(object, path, mended)] }],
    }),
  ];
}

function nounOf(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return typeof value === 'string' ? 'text' : `the ${typeof value} ${value}`;
}
