import { statSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { type Manifests, readManifests } from '../../model/manifests.ts';
import { type ParsedDocument, parseYaml } from '../../model/yaml.ts';
import { readBytes, reasonOf } from './disk.ts';
import { decode, type Encoding, UTF_8 } from './encoding.ts';
import { type FoundFile, fileProblem } from './walk.ts';

/** A file as last read. One that could not be read has no text, and a problem. */
export interface SourceFile extends FoundFile, Manifests {
  readonly text: string;
  readonly encoding: Encoding;
  /** By the text of each readable document, so that an edit to one does not parse the others again. */
  readonly parsed: ReadonlyMap<string, ParsedDocument>;
}

/** Clocks of file systems are coarse: a file this young could change again and keep its timestamps. */
const SETTLING_MS = 2_000;

const stamps = new WeakMap<SourceFile, string | undefined>();

/** Returns `previous` itself if the file has not changed. */
export function loadFile(found: FoundFile, previous?: SourceFile): SourceFile {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(found.path);
    const stamp = `${found.path} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    if (previous && stamps.get(previous) === stamp) return previous;
    const file = fromBytes(found, readBytes(found.path), previous);
    stamps.set(file, Date.now() - ctimeMs > SETTLING_MS ? stamp : undefined);
    return file;
  } catch (error) {
    const message = error instanceof UserError ? error.message : `This file cannot be read: ${reasonOf(error)}.`;
    if (previous?.text === '' && previous.problems[0]?.message === message) return previous;
    return {
      ...found,
      text: '',
      encoding: UTF_8,
      parsed: new Map(),
      objects: [],
      problems: [fileProblem(found.name, message)],
    };
  }
}

export function fromText({ name, path }: FoundFile, text: string, previous?: SourceFile): SourceFile {
  const parsed = new Map<string, ParsedDocument>();
  const manifests = readManifests(name, text, (document) => {
    const result = previous?.parsed.get(document.text) ?? parseYaml(document);
    if ('value' in result) parsed.set(document.text, result);
    return result;
  });
  return { name, path, text, encoding: previous?.encoding ?? UTF_8, parsed, ...manifests };
}

function fromBytes(found: FoundFile, bytes: Buffer, previous: SourceFile | undefined): SourceFile {
  const { text, encoding } = decode(bytes);
  const isSame =
    previous?.path === found.path &&
    previous.text === text &&
    (text !== '' || previous.problems.length === 0) &&
    previous.encoding.charset === encoding.charset &&
    previous.encoding.hasBom === encoding.hasBom;
  return isSame ? previous : { ...fromText(found, text, previous), encoding };
}
