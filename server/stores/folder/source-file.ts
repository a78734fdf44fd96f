import { statSync } from 'node:fs';
import { type InputProblem, UserError } from '../../../common/errors.ts';
import type { ParsedDocument } from '../../../common/yaml/read.ts';
import { digestOf } from '../../model/digest.ts';
import { HeapFullError } from '../../model/heap.ts';
import { type Manifests, readManifests } from '../../model/manifests/manifests.ts';
import type { UnreadCause } from '../../model/manifests/unread.ts';
import { type Parser, parseWithinHeap } from '../../model/manifests/within-heap.ts';
import { readBytes, reasonOf } from '../disk.ts';
import { decode, type Encoding, UTF_8 } from './encoding.ts';
import { type FoundFile, fileProblem } from './walk.ts';

/** A file as last read. One that could not be read has no text. Its problems are only those that are mistakes. */
export interface SourceFile extends FoundFile, Manifests {
  readonly text: string;
  readonly encoding: Encoding;
  /** By the text of each readable document, so that an edit to one does not parse the others again. */
  readonly parsed: ReadonlyMap<string, ParsedDocument>;
}

/** Clocks of file systems are coarse: a file this young could change again and keep its timestamps. */
const SETTLING_MS = 2_000;

/** If the heap runs out in a file this large, the others are read without it. In a smaller one, all are too many. */
const LARGE_BYTES = 2 ** 20;

/** Programs that encrypt a file whole, and how such a file starts. */
const CIPHER_HEADERS = [
  ['git-crypt', '\0GITCRYPT\0'],
  ['Ansible Vault', '$ANSIBLE_VAULT;'],
  ['age', 'age-encryption.org/'],
  ['age', '-----BEGIN AGE ENCRYPTED FILE-----'],
  ['PGP', '-----BEGIN PGP MESSAGE-----'],
  ['OpenSSL', 'U2FsdGVkX1'],
] as const;

const stamps = new WeakMap<SourceFile, string | undefined>();

/** Returns `previous` itself if the file has not changed. */
export function loadFile(found: FoundFile, previous?: SourceFile, parse?: Parser): SourceFile {
  let bytes: Buffer | undefined;
  let stamp: string | undefined;
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(found.path);
    stamp = `${found.path} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    if (previous && stamps.get(previous) === stamp) return previous;
    bytes = readBytes(found.path);
    const file = fromBytes(found, bytes, previous, parse);
    stamps.set(file, Date.now() - ctimeMs > SETTLING_MS ? stamp : undefined);
    return file;
  } catch (error) {
    if (error instanceof HeapFullError && (bytes?.length ?? 0) > LARGE_BYTES) {
      const file = withoutText(found, { why: 'UNREADABLE', message: error.message, bytes: undefined }, previous);
      stamps.set(file, stamp);
      return file;
    }
    if (error instanceof HeapFullError) throw error;
    const message = error instanceof UserError ? error.message : `This file cannot be read: ${reasonOf(error)}.`;
    return withoutText(found, { why: 'UNREADABLE', message, bytes }, previous);
  }
}

export function fromText(
  { name, path }: FoundFile,
  text: string,
  previous?: SourceFile,
  parse = parseWithinHeap,
): SourceFile {
  const parsed = new Map<string, ParsedDocument>();
  const manifests = readManifests(name, text, (document) => {
    const result = previous?.parsed.get(document.text) ?? parse(document);
    if ('value' in result) parsed.set(document.text, result);
    return result;
  });
  return {
    name,
    path,
    text,
    encoding: previous?.encoding ?? UTF_8,
    parsed,
    ...manifests,
    problems: mistakesIn(manifests),
  };
}

function mistakesIn({ unread }: Pick<Manifests, 'unread'>): InputProblem[] {
  return unread.flatMap(({ why, problems }) => (why === 'UNREADABLE' ? problems : []));
}

export function withoutText(
  found: FoundFile,
  { why, message, bytes }: { why: UnreadCause; message: string; bytes: Buffer | undefined },
  previous: SourceFile | undefined,
): SourceFile {
  const digest = digestOf([message, bytes?.toString('base64')]);
  if (previous?.text === '' && previous.unread[0]?.digest === digest) return previous;
  const unread = [{ file: found.name, text: '', why, digest, problems: [fileProblem(found.name, message)] }];
  return {
    ...found,
    text: '',
    encoding: UTF_8,
    parsed: new Map(),
    objects: [],
    unread,
    problems: mistakesIn({ unread }),
  };
}

export function fromBytes(
  found: FoundFile,
  bytes: Buffer,
  previous: SourceFile | undefined,
  parse?: Parser,
): SourceFile {
  const [cipher] = CIPHER_HEADERS.find(([, header]) => bytes.toString('latin1', 0, header.length) === header) ?? [];
  if (cipher) {
    const message = `This is encrypted with ${cipher}. Decrypt it first.`;
    return withoutText(found, { why: 'ENCRYPTED', message, bytes }, previous);
  }
  const { text, encoding } = decode(bytes);
  const isSame =
    previous?.path === found.path &&
    previous.text === text &&
    (text !== '' || previous.unread.length === 0) &&
    previous.encoding.charset === encoding.charset &&
    previous.encoding.hasBom === encoding.hasBom;
  return isSame ? previous : { ...fromText(found, text, previous, parse), encoding };
}
