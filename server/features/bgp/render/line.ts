import { uniqueBy } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import { keyOf } from '../../../../common/object.ts';
import type { Sourced } from '../merge/merged.ts';
import { withCauses } from '../prediction.ts';

/** One line of frr.conf, with its password masked. */
export interface Line {
  readonly text: string;
  readonly origins: readonly Origin[];
  /** Why the line is there, where its origins do not make that plain. */
  readonly note?: string | undefined;
  /** Stands for the masked password, so that a change of it can be seen. It must not leave the server. */
  readonly passwordDigest?: string | undefined;
}

export const BLANK: Line = { text: '', origins: [] };
export const ALWAYS_WRITTEN = 'frr-k8s always writes this line.';

export function line(text: string, origins: readonly Origin[], note?: string): Line {
  return { text, origins, note };
}

/** A line for a value that is set, or none. */
export function lineFor<Value>(sourced: Sourced<Value> | undefined, write: (value: Value) => string): Line[] {
  return sourced ? [line(write(sourced.value), sourced.origins)] : [];
}

export function indented(lines: readonly Line[]): Line[] {
  return lines.map((one) => (one.text ? { ...one, text: `  ${one.text}` } : one));
}

/** Puts a blank line before each section that has any lines. */
export function sections(parts: readonly (readonly Line[])[]): Line[] {
  return parts.flatMap((part) => (part.length > 0 ? [BLANK, ...part] : []));
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => `${text}\n`).join('');
}

export interface NumberedLine extends Omit<Line, 'passwordDigest'> {
  /** From 1. */
  readonly number: number;
}

/** For showing: each origin once, and no digest. */
export function numbered(lines: readonly Line[]): NumberedLine[] {
  const keyOfOrigin = ({ object, path }: Origin): string => `${keyOf(object)} ${path.join('/')}`;
  return lines.map(({ text, origins, note }, index) => ({
    number: index + 1,
    text,
    origins: uniqueBy(withCauses(origins), keyOfOrigin),
    note,
  }));
}
