import { type Alias, type Document, isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import type { FieldPath } from './field.ts';
import type { KubeObject } from './object.ts';
import { secretPlaces } from './secret-places.ts';
import { MASK, maskFrrText, type SecrecyRule, secrecyRuleFor } from './secret-rules.ts';
import { splitDocuments } from './yaml.ts';

/** A shorter secret is masked only as a whole word: replacing every `a` would garble the text and give it away. */
const LONG_SECRET = 8;
/** In a comment, a shorter word that equals a secret does so by chance. */
const RECOGNISABLE_SECRET = 4;

const MAY_HOLD_SECRETS = /Secret|FRRConfiguration|FRRNodeState|BGPPeer/;
const IS_MANIFEST = /^(kind: |[ \t]*"kind": ?")|^\s*\{.*\bkind"?: ?/m;
const PASSWORD_FIELD =
  /(\bpass?w(?:or)?d\\*["']?[ \t]*[:=][ \t]*)(\\+".*?\\+"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|\S.*)/gi;

/**
 * Removes secrets from text that we did not write. Manifests are masked by their structure, so that all else in them
 * stays as it is and the result can come back as a draft. Any other text, such as an API server's error or a broken
 * file, loses the secrets of `objects` and whatever looks like a password.
 */
export function maskSecretsIn(text: string, objects: readonly KubeObject[]): string {
  const secrets = [...new Set(objects.flatMap(spellingsOfSecrets))].sort((a, b) => b.length - a.length);
  const maskProse = proseMasker(secrets);
  const maskComment = proseMasker(secrets.filter((secret) => secret.length >= RECOGNISABLE_SECRET));
  return splitDocuments('', text)
    .map(({ text: source }) => {
      if (!MAY_HOLD_SECRETS.test(source)) return IS_MANIFEST.test(source) ? source : maskProse(source);
      const document = parseDocument(source, { uniqueKeys: false });
      const masked = maskScalars(source, document);
      const isManifest = document.errors.length === 0 && isMap(document.contents) && document.has('kind');
      return isManifest ? masked.replace(/(?<=^|[ \t])#.*/gm, maskComment) : maskProse(masked);
    })
    .join('');
}

function proseMasker(secrets: readonly string[]): (text: string) => string {
  const patterns = secrets.map((secret) => {
    const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return secret.length >= LONG_SECRET ? literal : `(?<![\\w./-])${literal}(?![\\w/-]|\\.\\w)`;
  });
  // The mask is among the alternatives, so that a secret such as "by" does not break up one that is already there.
  const known = new RegExp([MASK, ...patterns].join('|'), 'g');
  const maskFields = (text: string): string =>
    maskFrrText(text).replace(PASSWORD_FIELD, (_, key: string, value: string) => {
      const quote = /^\\*["']/.exec(value)?.[0] ?? '';
      return `${key}${quote}${MASK}${quote}`;
    });
  return (text) => maskFields(text.replace(known, MASK));
}

/** As written, decoded, line by line, and quoted once or twice, as errors quote the JSON that they were sent. */
function spellingsOfSecrets(object: KubeObject): string[] {
  const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);
  const asGoQuotes = (text: string): string =>
    quoted(text).replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  return secretPlaces(object)
    .flatMap(({ field, secret }) => {
      const text = `${secret}`;
      if (field.path[0] === 'data') return [text, Buffer.from(text, 'base64').toString()];
      return field.path[0] === 'stringData' ? [text, Buffer.from(text).toString('base64')] : [text];
    })
    .flatMap((text) => [text, quoted(text), quoted(quoted(text)), asGoQuotes(text), ...text.split('\n')])
    .map((text) => text.trim())
    .filter(Boolean);
}

interface Position {
  readonly rule: SecrecyRule | undefined;
  readonly path: FieldPath;
  readonly inFlow: boolean;
}

function maskScalars(source: string, document: Document): string {
  const replacements = new Map<Scalar, string>();
  const followed = new Set<Alias>();

  function visit(node: unknown, position: Position): void {
    const { rule, path } = position;
    if (isAlias(node) && rule && !followed.has(node)) {
      followed.add(node);
      visit(node.resolve(document), position);
    } else if (isSeq(node)) {
      const inFlow = node.flow === true;
      // The items of a SecretList do not repeat their kind.
      const areObjects = path.length === 1 && path[0] === 'items';
      for (const [index, item] of node.items.entries()) {
        visit(item, { rule, inFlow, path: areObjects ? [] : [...path, index] });
      }
    } else if (isMap(node)) {
      const ownRule = rule ? undefined : secrecyRuleFor(`${node.get('kind')}`.replace(/List$/, ''));
      const isObject = ownRule !== undefined && (path.length === 0 || node.has('metadata'));
      const parent = isObject ? { rule: ownRule, path: [] } : position;
      for (const { key, value } of node.items) {
        const step = `${key}` === '<<' ? [] : [`${key}`];
        visit(value, { rule: parent.rule, path: [...parent.path, ...step], inFlow: node.flow === true });
      }
    } else if (isScalar(node) && node.value !== null) {
      const replacement = replacementFor(node, source, position);
      if (replacement !== undefined) replacements.set(node, replacement);
    }
  }

  visit(document.contents, { rule: undefined, path: [], inFlow: false });
  return [...replacements]
    .map(([{ range }, replacement]) => ({ start: range?.[0] ?? 0, end: range?.[1] ?? 0, replacement }))
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end), source);
}

function replacementFor(scalar: Scalar, source: string, { rule, path, inFlow }: Position): string | undefined {
  const text = `${scalar.value}`;
  const secrecy = rule?.(path, text);
  if (!secrecy) return undefined;
  const written = source.slice(scalar.range?.[0], scalar.range?.[1]);
  if (secrecy === 'FRR_TEXT' && scalar.type === 'BLOCK_LITERAL') return maskFrrText(written);
  const masked = secrecy === 'WHOLE' ? MASK : maskFrrText(text);
  if (scalar.type === 'PLAIN' && secrecy === 'WHOLE' && !inFlow) return masked;
  // A block keeps its number of lines, so that the line numbers of findings still fit.
  const lineBreaks = scalar.type?.startsWith('BLOCK') ? written.replace(/[^\r\n]/g, '') : '';
  return JSON.stringify(masked) + lineBreaks;
}
