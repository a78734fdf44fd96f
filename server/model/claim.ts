import type { FieldPath } from '../../common/field.ts';
import type { JsonRecord, KindId, KubeObject } from '../../common/object.ts';
import type { Comparison } from './effect.ts';

/**
 * Stands for a field and all below it: `spec.ports.*.port`, `metadata.annotations[example.com/*]`. A `*` is any text
 * within one step, and `a|b` is either step.
 */
export type FieldPattern = string;

/** One object's versions. One is missing where it is created or deleted. */
export interface Edit {
  readonly before: KubeObject | undefined;
  readonly after: KubeObject | undefined;
}

type DefaultTest = (value: unknown, parent: JsonRecord | undefined) => boolean;

/** What an area understands of some kinds. A changed field that no claim lists is "not analysed". */
export interface Claim {
  readonly kinds: readonly KindId[];
  /** It holds only for objects that pass this, before and after. */
  readonly when?: (object: KubeObject) => boolean;
  /** A change shows as an effect or a finding, if it does anything. */
  readonly analysed?: readonly FieldPattern[];
  readonly harmless?: readonly FieldPattern[];
  /** Taken out of the two lists above. */
  readonly except?: readonly FieldPattern[];
  /** Not analysed when edited. They pass when the object, or the list item that they are in, comes or goes whole. */
  readonly withWhole?: readonly FieldPattern[];
  /** Free in form, as a chart's values are, so their own keys say whether they are harmless. */
  readonly freeForm?: readonly FieldPattern[];
  /** What the API server fills in. Writing it out, or leaving it out, is no change. */
  readonly defaults?: Readonly<Record<FieldPattern, string | number | boolean | DefaultTest>>;
  /** The keys under which other objects name one of these. An edit then matters to those that are not analysed. */
  readonly namedAt?: RegExp;
  /** Why the analysis cannot see what this edit does, although it reads the fields. It completes "Service a/b changes, and …". */
  readonly doubt?: (edit: Edit, comparison: Comparison) => string | undefined;
  /** Harmless as a rule, but `doubt` is asked even if only these change. */
  readonly watched?: readonly FieldPattern[];
  /** What a reviewer should check when a field that is not analysed changes. */
  readonly advice?: Readonly<Record<FieldPattern, string>>;
}

export function under(parent: FieldPattern, patterns: readonly FieldPattern[]): FieldPattern[] {
  return patterns.map((pattern) => `${parent}.${pattern}`);
}

export function versionsOf({ before, after }: Edit): KubeObject[] {
  return [before ?? [], after ?? []].flat();
}

/** Whether the path is that field, or below it. */
export function isWithin(path: FieldPath, pattern: FieldPattern): boolean {
  return path.length >= depthOf(pattern) && agrees(path, pattern);
}

/** Whether that field lies below the path. */
export function isAbove(path: FieldPath, pattern: FieldPattern): boolean {
  return path.length < depthOf(pattern) && agrees(path, pattern);
}

export function depthOf(pattern: FieldPattern): number {
  return stepsOf(pattern).length;
}

function agrees(path: FieldPath, pattern: FieldPattern): boolean {
  return stepsOf(pattern).every((step, index) => index >= path.length || step.test(String(path[index])));
}

// Patterns are written in the source, so there are only so many.
const compiled = new Map<FieldPattern, readonly RegExp[]>();

function stepsOf(pattern: FieldPattern): readonly RegExp[] {
  const steps =
    compiled.get(pattern) ??
    [...pattern.matchAll(/\[([^\]]+)\]|[^.[]+/g)].map(
      ([plain, bracketed = plain]) =>
        new RegExp(`^(?:${bracketed.replaceAll('.', '\\.').replaceAll('*', '.*')})$`, 's'),
    );
  compiled.set(pattern, steps);
  return steps;
}
