import { type Document, isMap, isScalar, parseDocument, visit } from 'yaml';
import { commentsIn } from '../yaml/comments.ts';
import { toYaml } from '../yaml/read.ts';
import { isBgpKind } from './bgp-spots.ts';
import { MASK, maskFrrText } from './mask.ts';
import { isSecretKind } from './secret-spots.ts';
import type { Spot } from './spot.ts';
import { secretsIn, withMasks } from './spots.ts';

/** Not the mask: a saved draft keeps this, and may be written to a file. */
export const HIDDEN_COMMENT = '# (comment hidden)';

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** For text that is in no value: comments, a key that a later one replaces, and YAML that cannot be read. */
export function showsSignsOfSecrets(text: string): boolean {
  const kinds = [...text.matchAll(/\bkind["']?:\s*["']?(\w+)/g)].map(([, kind]) => kind);
  // A reference to a Secret names its kind too, but has no data.
  const isSecret = kinds.some(isSecretKind) && /\bdata["']?:/.test(text);
  return isSecret || /stringData["']?:/i.test(text) || (kinds.some(isBgpKind) && /pas+w/i.test(text));
}

/**
 * One YAML document, which reads as `value`, with its secrets masked. The text is kept only where all of it is
 * accounted for. Otherwise the masked value is printed anew, as anchors, tags and repeated keys hold text that is in
 * no value: YAML reads the password `&abc` as an anchor. `maskComment` hides the secrets that the caller knows of.
 */
export function maskedYaml(source: string, value: unknown, maskComment?: (comment: string) => string): string {
  const { spots, holders } = secretsIn(value);
  const isConcerned = spots.length > 0 || holders.size > 0;
  if (!isConcerned && !showsSignsOfSecrets(source)) return source;
  const document = parseDocument(source);
  const edits = spots.map((spot) => editFor(spot, source, document));
  const isAccountedFor = document.errors.length === 0 && !(isConcerned && hasProperties(document));
  if (!isAccountedFor || !edits.every((edit) => edit !== undefined)) {
    return (/^\uFEFF?---/.test(source) ? '---\n' : '') + toYaml(withMasks(value, spots));
  }
  const bodyStart = document.contents?.range[0] ?? source.length;
  const comments = commentEdits(source, (comment, start) => {
    if (!isConcerned) return comment;
    // `password: a #b` and `password: #b` are passwords to their author.
    const isValue = /\S[ \t]+$/.test(lineBefore(source, start)) && /^#\S/.test(comment);
    const replacesValue = /(pas|pw)\w*["']?:[ \t]+$/i.test(lineBefore(source, start));
    if (isValue || replacesValue || (holders.has('SECRET') && start > bodyStart)) return HIDDEN_COMMENT;
    return maskFrrText(maskComment?.(comment) ?? comment);
  });
  const outsideValues = comments.filter(({ start }) => !edits.some((edit) => edit.start <= start && start < edit.end));
  return [...edits, ...outsideValues]
    .sort((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), source);
}

function hasProperties(document: Document): boolean {
  let isFound = false;
  visit(document, {
    Node: (_, node) => {
      isFound ||= Boolean(node.anchor || node.tag) || (isScalar(node) && node.source === '<<');
    },
  });
  return isFound;
}

function editFor(spot: Spot, source: string, document: Document): Edit | undefined {
  const node = document.getIn(spot.path, true);
  if (spot.type === 'KEYS' || !isScalar(node) || !node.range) return undefined;
  const [start, end] = node.range;
  const written = source.slice(start, end);
  const masked = spot.type === 'VALUE' ? MASK : maskFrrText(`${node.value}`);
  if (spot.type === 'FRR_TEXT' && node.type === 'BLOCK_LITERAL') return { start, end, text: maskFrrText(written) };
  const parent = document.getIn(spot.path.slice(0, -1), true);
  const isInBlockMap = isMap(parent) && !parent.flow;
  if (spot.type === 'VALUE' && node.type === 'PLAIN' && isInBlockMap) return { start, end, text: masked };
  // A block keeps its number of lines, so that the line numbers of findings still fit.
  const lineBreaks = node.type?.startsWith('BLOCK') ? written.replace(/[^\r\n]/g, '') : '';
  return { start, end, text: JSON.stringify(masked) + lineBreaks };
}

/** Beside a Secret or a peer that was commented out, every comment is hidden whole. */
function commentEdits(source: string, mask: (comment: string, start: number) => string): Edit[] {
  const edits = commentsIn(source).map(({ text, start }) => ({
    start,
    end: start + text.length,
    text: mask(text, start),
  }));
  const isCommentedOut = showsSignsOfSecrets(edits.map(({ start, end }) => source.slice(start, end)).join('\n'));
  return isCommentedOut ? edits.map((edit) => ({ ...edit, text: HIDDEN_COMMENT })) : edits;
}

function lineBefore(source: string, offset: number): string {
  return source.slice(source.lastIndexOf('\n', offset) + 1, offset);
}
