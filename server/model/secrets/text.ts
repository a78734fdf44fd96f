import { isRecord, type KubeObject } from '../../../common/object.ts';
import { MASK, maskFrrText } from '../../../common/secrets/mask.ts';
import { maskedYaml } from '../../../common/secrets/masked-yaml.ts';
import { resembles } from '../../../common/secrets/spot.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { secretPlaces } from './places.ts';

/** A shorter secret is masked only as a whole word: replacing every `a` would garble the text and give it away. */
const LONG_SECRET = 8;
/** In a comment, a shorter word that equals a secret does so by chance. */
const RECOGNISABLE_SECRET = 4;

const PASSWORD_FIELD =
  /(\bpass?w(?:or)?d\\*["']?[ \t]*[:=][ \t]*)(\\+".*?\\+"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|\S.*)/gi;

/**
 * Removes secrets from text that we did not write. Manifests are masked by their structure. Any other text, such as
 * an API server's error, loses the secrets of `objects` and whatever looks like a password.
 */
export function maskSecretsIn(text: string, objects: readonly KubeObject[]): string {
  const maskManifest = manifestMasker(objects);
  const maskKnown = knownSecretMasker(objects);
  return splitDocuments('', text)
    .map((document) => {
      const parsed = parseYaml(document);
      const value = 'value' in parsed ? parsed.value : undefined;
      return isRecord(value) && 'kind' in value
        ? maskManifest(document.text, value)
        : maskPasswords(maskKnown(document.text));
    })
    .join('');
}

/** Masks one document that reads as `value`. Its comments lose the secrets of `objects` too. */
export function manifestMasker(objects: readonly KubeObject[]): (source: string, value: unknown) => string {
  const maskComment = knownSecretMasker(objects, RECOGNISABLE_SECRET);
  return (source, value) => maskedYaml(source, value, maskComment);
}

export function knownSecretMasker(objects: readonly KubeObject[], minLength = 1): (text: string) => string {
  const patterns = [...new Set(objects.flatMap(spellingsOfSecrets))]
    .filter((secret) => secret.length >= minLength)
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      if (secret.length >= LONG_SECRET) return literal;
      // The second form is the end of a field's path, where YAML has read the secret as a key.
      return `(?<![\\w./-])${literal}(?![\\w/-]|\\.\\w)|(?<=\\.)${literal}(?=:)`;
    });
  // The mask is among the alternatives, so that a secret such as "by" does not break up one that is already there.
  const known = new RegExp([MASK, ...patterns].join('|'), 'g');
  return (text) => text.replace(known, MASK);
}

function maskPasswords(text: string): string {
  return maskFrrText(text).replace(PASSWORD_FIELD, (_, key: string, value: string) => {
    const quote = /^\\*["']/.exec(value)?.[0] ?? '';
    return `${key}${quote}${MASK}${quote}`;
  });
}

/** As written, decoded, line by line, and quoted once or twice, as errors quote the JSON that they were sent. */
function spellingsOfSecrets(object: KubeObject): string[] {
  const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);
  const asGoQuotes = (text: string): string =>
    quoted(text).replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  return secretPlaces(object)
    .flatMap(({ spot: { path }, secret }) =>
      textsIn(secret).flatMap((text) => {
        if (path.some((key) => resembles(key, 'data'))) return [text, Buffer.from(text, 'base64').toString()];
        return path.includes('stringData') ? [text, Buffer.from(text).toString('base64')] : [text];
      }),
    )
    .flatMap((text) => [text, quoted(text), quoted(quoted(text)), asGoQuotes(text), ...text.split('\n')])
    .map((text) => text.trim())
    .filter(Boolean);
}

/** Keys too: YAML reads the password `{abc}` as a map. */
function textsIn(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isRecord(value) ? Object.entries(value).flatMap(textsIn) : [`${value}`];
}
