import type { Card, Change, Link, Picture } from '../../features/pictures/picture.ts';

const MAX_LINE = 90;
/** Mermaid's boxes are narrow, and the text below the picture has the longer ones. */
const MAX_NOTE = 50;
const WORDS: Readonly<Record<Change, string>> = { ADDED: 'added', REMOVED: 'removed', CHANGED: 'changed' };
/** These show on GitHub's light and dark pages alike. */
const COLOURS = { ADDED: '#2da44e', REMOVED: '#8c959f', CHANGED: '#4c8dff', BROKEN: '#e5484d' } as const;

/** A fenced block that GitHub and GitLab draw. Words and dashes tell the same as the colours. */
export function mermaidOf({ title, cards, links }: Picture): string {
  // Ids are made here, so that no name is ever read as syntax.
  const ids = new Map(cards.map(({ id }, index) => [id, `n${index}`]));
  const lines = [
    `accTitle: ${title} before and after the change`,
    ...cards.map((card) => `${ids.get(card.id)}["${labelOf(card)}"]`),
    ...links.map((link) => `${ids.get(link.from)} ${arrowOf(link)} ${ids.get(link.to)}`),
    ...cards.flatMap(({ id, change, status }) => {
      const look = status?.health === 'ERROR' ? 'BROKEN' : change;
      const dashes = change === 'REMOVED' ? ',stroke-dasharray:4 4' : '';
      return look ? `style ${ids.get(id)} stroke:${COLOURS[look]},stroke-width:2px${dashes}` : [];
    }),
    ...links.flatMap(({ state, change, percent }, index) => {
      const look = state === 'BROKEN' ? 'BROKEN' : change;
      const width = percent === undefined ? 2 : Math.round(1 + percent / 25);
      const colour = look ? `stroke:${COLOURS[look]},` : '';
      return look || percent !== undefined ? `linkStyle ${index} ${colour}stroke-width:${width}px` : [];
    }),
  ];
  return ['```mermaid', 'flowchart LR', ...lines.map((line) => `  ${line}`), '```'].join('\n');
}

function labelOf({ kind, name, status, change, note = '' }: Card): string {
  const fault = status?.health === 'ERROR' || status?.health === 'WARNING' ? status.text : '';
  const below = [fault, note.length <= MAX_NOTE ? note : ''].filter(Boolean).map(asLabel);
  return [asLabel(change ? `${kind} · ${WORDS[change]}` : kind), `<b>${asLabel(name)}</b>`, ...below].join('<br>');
}

function arrowOf({ state, change, label }: Link): string {
  const word = { BROKEN: 'blocked', UNKNOWN: 'not known', OK: change && change !== 'CHANGED' && WORDS[change] }[state];
  const text = [word, label].filter(Boolean).join(', ');
  const isFaint = change === 'REMOVED' || state === 'UNKNOWN';
  const arrow = state === 'BROKEN' ? '--x' : (isFaint && '-.->') || '-->';
  return text ? `${arrow}|"${asLabel(text)}"|` : arrow;
}

/**
 * Mermaid reads HTML, Markdown, formulas and directives in a label. So only letters, digits, spaces and the signs within
 * a name stay as they are, and all else becomes an entity.
 */
function asLabel(text: string): string {
  const letters = [...text.replace(/[\s\p{C}]+/gu, ' ').trim()];
  const short = letters.length > MAX_LINE ? `${letters.slice(0, MAX_LINE - 1).join('')}…` : letters.join('');
  return short.replace(/[^\p{L}\p{N} ]|(?<=direction) /gu, (sign, at: number) =>
    isInert(sign, short.slice(0, at), short.slice(at + sign.length)) ? sign : `#${sign.codePointAt(0)};`,
  );
}

function isInert(sign: string, before: string, after: string): boolean {
  if (sign === '%') return /\d$/.test(before);
  if (sign === '.' || sign === '-')
    return (/[\p{L}\p{N}]$/u.test(before) && !/(^\d+|www)$/i.test(before)) || (/^\d/.test(after) && /\d$/.test(before));
  return '/,→·…’'.includes(sign);
}
