import type { FieldPath } from './field.ts';
import { LAST_APPLIED_ANNOTATION } from './object.ts';

/** Stands for a secret in all that leaves the server. Sent back in a draft, it means "keep the stored value". */
export const MASK = '<hidden by signalbox>';

/** How a value is secret: as a whole, or as FRR text in which the arguments of some commands are. */
export type Secrecy = 'WHOLE' | 'FRR_TEXT';

export type SecrecyRule = (path: FieldPath, text: string) => Secrecy | undefined;

/** What leads up to a secret in FRR: BGP, LDP, IS-IS and terminal passwords, key chains, and OSPF and RIP keys. */
const FRR_SECRET_COMMAND = [
  'neighbor +\\S+ +pas[sword]*',
  '(?:isis +password|area-password|domain-password) +(?:clear|md5)',
  'key-string',
  'authentication-key',
  'message-digest-key +\\d+ +md5',
  'authentication +string',
  'authentication +key-id +\\d+ +hash-algo +\\S+ +key',
  '(?<=^[ \\t!#]{0,80})(?:no +)?(?:enable +)?password',
]
  .join('|')
  .replaceAll(' +', '[ \\t]+');

/** Group 1 is the command and group 2 the secret. Not anchored, as FRR's errors and comments quote commands too. */
export const FRR_SECRET = new RegExp(`((?:${FRR_SECRET_COMMAND})[ \\t]+)(?!<retracted>\\s*$)(\\S(?:.*\\S)?)`, 'gim');

export function maskFrrText(text: string): string {
  return text.replace(FRR_SECRET, `$1${MASK}`);
}

/** Goes by the kind's name alone, so that a mistyped apiVersion exposes nothing. */
export function secrecyRuleFor(kind: unknown): SecrecyRule | undefined {
  if (kind === 'Secret') return secretRule;
  return kind === 'FRRConfiguration' || kind === 'FRRNodeState' || kind === 'BGPPeer' ? bgpRule : undefined;
}

function secretRule(path: FieldPath, text: string): Secrecy | undefined {
  const isData = /^(string)?data$/i.test(`${path[0]}`);
  const isCopy = path[2] === LAST_APPLIED_ANNOTATION || text === MASK || /"(data|stringData)"\s*:/.test(text);
  return isData || (isAnnotation(path) && isCopy) ? 'WHOLE' : undefined;
}

/** A password is one wherever it stands: under a misspelt or wrongly indented parent too. */
function bgpRule(path: FieldPath, text: string): Secrecy | undefined {
  if (text === '') return undefined;
  if (isAnnotation(path) && text === MASK) return 'WHOLE';
  if (isAnnotation(path) && /^\s*\{/.test(text)) return copyHoldsPassword(text) ? 'WHOLE' : undefined;
  const isLabel = path[0] === 'metadata' || path.includes('nodeSelector');
  if (!isLabel && path.some((key) => /^pass?w(or)?d$/i.test(`${key}`))) return 'WHOLE';
  return text.search(FRR_SECRET) >= 0 ? 'FRR_TEXT' : undefined;
}

/** kubectl, kapp and others keep a JSON copy of the object in an annotation. */
function copyHoldsPassword(json: string): boolean {
  const lines = json.replaceAll('\\t', ' ').replace(/\\[nr]|"/g, '\n');
  return /"pass?w(or)?d"\s*:/i.test(json) || lines.search(FRR_SECRET) >= 0;
}

function isAnnotation(path: FieldPath): boolean {
  return path[0] === 'metadata' && path[1] === 'annotations';
}
