import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { UserError } from '../../../common/errors.ts';
import { describeGap } from '../../model/gap.ts';
import { type BgpNode, linesOf } from './groups.ts';
import { type Line, textOf } from './render/line.ts';

interface NamedConfig {
  readonly name: string;
  readonly text: string;
}

export interface NodeComparison {
  readonly before: string;
  readonly after: string;
  readonly diff: string;
}

/** The search for the shortest diff is quadratic in this. Past it, the whole text is shown as replaced. */
const MAX_EDITS = 2_000;

/** Unified text; empty if the two are equal. */
export function configDiff(before: NamedConfig, after: NamedConfig): string {
  if (before.text === after.text) return '';
  const from = before.text ? `a/${before.name}/frr.conf` : '/dev/null';
  const to = after.text ? `b/${after.name}/frr.conf` : '/dev/null';
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_EDITS };
  const shortest = createTwoFilesPatch(from, to, before.text, after.text, undefined, undefined, options);
  if (shortest !== undefined) return shortest;
  const [old = [], current = []] = [before, after].map(({ text }) => text.split('\n').slice(0, -1));
  const range = (lines: readonly string[]): string => `${Math.min(lines.length, 1)},${lines.length}`;
  const lines = [...old.map((line) => `-${line}`), ...current.map((line) => `+${line}`)];
  return `--- ${from}\n+++ ${to}\n@@ -${range(old)} +${range(current)} @@\n${lines.join('\n')}\n`;
}

/** Masks are all alike, so a diff would otherwise miss a password that differs. */
export function markChangedPasswords(before: readonly Line[], after: readonly Line[]): Line[] {
  const known = before.filter(({ passwordDigest }) => passwordDigest);
  return after.map((line) => {
    const earlier = line.passwordDigest ? known.filter(({ text }) => text === line.text) : [];
    const differs = earlier.length > 0 && earlier.every(({ passwordDigest }) => passwordDigest !== line.passwordDigest);
    return differs ? { ...line, text: `${line.text} (changed)` } : line;
  });
}

export function compareNodes(first: BgpNode, second: BgpNode): NodeComparison {
  const [old, current] = [requireLines(first), requireLines(second)];
  const [before, after] = [textOf(old), textOf(markChangedPasswords(old, current))];
  return { before, after, diff: configDiff({ name: first.name, text: before }, { name: second.name, text: after }) };
}

function requireLines(node: BgpNode): Line[] {
  const lines = linesOf(node);
  if (lines) return lines;
  const { state, gaps } = node.group.outcome;
  const reason = state === 'FAILS' ? 'the daemon refuses its configurations.' : gaps.map(describeGap).join(' ');
  throw new UserError('NOT_FOUND', `Node ${node.name} has no frr.conf to compare: ${reason}`);
}
