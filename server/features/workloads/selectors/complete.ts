import { byBytes } from '../../../../common/text.ts';
import type { Selector } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isGeneratedKey } from '../generated-keys.ts';
import { selectCandidates } from './candidates.ts';
import { MAX_SELECTOR_LENGTH, OPERATORS, parseSelector, type Span, type Token, tokenize } from './parse.ts';

const MAX_COMPLETIONS = 12;

/** Text to put in place of the span. */
export interface Completion extends Span {
  readonly type: 'KEY' | 'OPERATOR' | 'VALUE';
  readonly text: string;
  /** How many pods, or templates without pods, have this key or value among those that the earlier terms select. */
  readonly count: number | undefined;
}

export function completeSelector(
  snapshot: Snapshot,
  namespace: string | undefined,
  text: string,
  cursor: number,
): Completion[] {
  if (text.length > MAX_SELECTOR_LENGTH) return [];
  const tokens = tokenize(text);
  const word = tokens.find(({ isWord, start, end }) => isWord && start < cursor && cursor <= end);
  const span = { start: word?.start ?? cursor, end: word?.end ?? cursor };
  const typed = text.slice(span.start, cursor);
  const term = lastTerm(tokens.filter(({ end }) => end <= span.start));
  const earlier = selectorBefore(text, term[0]?.start ?? span.start);
  const slot = slotAfter(term);
  if (!slot) return [];
  if (slot === 'OPERATOR') {
    const operators = ['=', '!=', 'in (', 'notin (', '>', '<'].filter((operator) => operator.startsWith(typed));
    return operators.map((operator) => ({ ...span, type: slot, text: operator, count: undefined }));
  }
  const counts = new Map<string, number>();
  for (const { labels } of selectCandidates(snapshot, namespace, earlier)) {
    for (const [key, value] of Object.entries(labels)) {
      if (slot === 'VALUE' && key !== term[0]?.text) continue;
      const option = slot === 'KEY' ? key : value;
      counts.set(option, (counts.get(option) ?? 0) + 1);
    }
  }
  const used = slot === 'KEY' ? earlier.map(({ key }) => key) : term.slice(2).map((token) => token.text);
  const rank = (option: string): number => Number(!option.startsWith(typed)) * 2 + Number(isGeneratedKey(option));
  return [...counts]
    .filter(([option]) => option !== '' && option.toLowerCase().includes(typed.toLowerCase()) && !used.includes(option))
    .sort(([a, aCount], [b, bCount]) => rank(a) - rank(b) || bCount - aCount || byBytes(a, b))
    .slice(0, MAX_COMPLETIONS)
    .map(([option, count]) => ({ ...span, type: slot, text: option, count }));
}

/** The tokens after the last comma that is not inside a list of values. */
function lastTerm(tokens: readonly Token[]): Token[] {
  let term: Token[] = [];
  let inList = false;
  for (const token of tokens) {
    if (token.text === '(' || token.text === ')') inList = token.text === '(';
    if (token.text === ',' && !inList) term = [];
    else term.push(token);
  }
  return term;
}

function slotAfter(term: readonly Token[]): Completion['type'] | undefined {
  const last = term.at(-1);
  if (!last || (term.length === 1 && last.text === '!')) return 'KEY';
  if (term.length === 1) return last.isWord ? 'OPERATOR' : undefined;
  const followsSymbol = term.length === 2 && !last.isWord && OPERATORS.has(last.text);
  return followsSymbol || last.text === '(' || last.text === ',' ? 'VALUE' : undefined;
}

function selectorBefore(text: string, end: number): Selector {
  const parsed = parseSelector(text.slice(0, end).trimEnd().replace(/,$/, ''));
  return 'selector' in parsed ? parsed.selector : [];
}
