// What rendering may read. Nothing else is ever handed to a program, which is what keeps it inside the repository.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { RE2JS } from 're2js';
import { perObject } from '../../../common/collections.ts';
import { byBytes } from '../../../common/text.ts';
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { decode } from '../folder/encoding.ts';

export interface File {
  /** From the top of the repository, with links resolved. */
  readonly path: string;
  /** As shown to the user. */
  readonly name: string;
  /** Throws a `UserError` if it cannot be read. */
  bytes(): Buffer;
}

/** An immutable tree. Its paths have forward slashes, and its top is `.`. */
export class Files {
  readonly byPath: ReadonlyMap<string, File>;
  readonly #children = new Map<string, Set<string>>([['.', new Set()]]);

  constructor(entries: Iterable<readonly [path: string, file: File]>) {
    this.byPath = new Map(entries);
    for (const file of this.byPath.keys()) {
      for (let path = file; path !== '.'; path = posix.dirname(path)) {
        const siblings = this.#children.get(posix.dirname(path)) ?? new Set();
        if (siblings.has(path)) break;
        this.#children.set(posix.dirname(path), siblings.add(path));
      }
    }
  }

  get(path: string): File | undefined {
    return this.byPath.get(path);
  }

  isFolder(path: string): boolean {
    return this.#children.has(path);
  }

  has(path: string): boolean {
    return this.byPath.has(path) || this.isFolder(path);
  }

  folders(): string[] {
    return [...this.#children.keys()].sort(byBytes);
  }

  childrenOf(folder: string): string[] {
    return [...(this.#children.get(folder) ?? [])].sort(byBytes);
  }

  /** The files at any depth, in the order of a walk. Of a file, that file. */
  under(path: string): [path: string, file: File][] {
    const file = this.get(path);
    return file ? [[path, file]] : this.childrenOf(path).flatMap((child) => this.under(child));
  }

  /** A copy with some files replaced, or removed where there is none. */
  with(changes: Iterable<readonly [path: string, file: File | undefined]>): Files {
    const entries = [...new Map<string, File | undefined>([...this.byPath, ...changes])];
    return new Files(entries.filter((entry): entry is [string, File] => entry[1] !== undefined));
  }
}

export function fileWith({ path, name }: Pick<File, 'path' | 'name'>, content: string | Buffer): File {
  const bytes = Buffer.from(content);
  return { path, name, bytes: () => bytes };
}

/** A file that we make up for a program. */
export function madeFile(path: string, content: string): File {
  return fileWith({ path, name: path }, content);
}

export const digestOfFile = perObject((file: File) => createHash('sha256').update(file.bytes()).digest('hex'));

/** Empty for a file that is not text, or cannot be read. Whatever needs its bytes reports that. */
export const textOf = perObject((file: File): string => {
  try {
    return decode(file.bytes()).text;
  } catch {
    return '';
  }
});

export interface Written {
  readonly document: SourceDocument;
  readonly value: unknown;
}

/** The documents that can be parsed, and are not empty. */
export const writtenIn = perObject((file: File): readonly Written[] =>
  splitDocuments(file.name, textOf(file)).flatMap((document) => {
    const parsed = parseYaml(document);
    return 'value' in parsed && parsed.value !== undefined && parsed.value !== null
      ? { document, value: parsed.value }
      : [];
  }),
);

/** Undefined if the path leaves the tree. One that starts with a slash starts at `folder` too. */
export function pathFrom(folder: string, path: string): string | undefined {
  const joined = posix.join(folder, path).replace(/\/$/, '');
  return joined === '..' || joined.startsWith('../') ? undefined : joined;
}

export function isUnder(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || '.';
}

/** Argo CD has globs whose `*` crosses slashes, which libraries lack, and a pattern from a pull request must not backtrack. */
export function globMatcher(glob: string, { crossesSlashes = false } = {}): (path: string) => boolean {
  const any = crossesSlashes ? '.' : '[^/]';
  const translate = (text: string): string =>
    text.replace(/\*\*\/|\*\*|\[[!^]?[\w.-]+\]|\{[^{}]*\}|[^\w/]/gu, (token) => {
      if (token.startsWith('**')) return token === '**' ? '.*' : '(?:.*/)?';
      if (token === '*' || token === '?') return token === '*' ? `${any}*` : any;
      if (/^\[.+\]$/.test(token)) return token.replace('[!', '[^');
      return /^\{.*\}$/.test(token)
        ? `(?:${token.slice(1, -1).split(',').map(translate).join('|')})`
        : RE2JS.quote(token);
    });
  const pattern = RE2JS.compile(translate(glob.replace(/^\.?\//, '')));
  return (path) => pattern.matches(path);
}
