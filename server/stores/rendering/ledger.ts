import type { Location } from '../../../common/errors.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import { digestOf } from '../../model/digest.ts';
import { digestOfFile, type File, textOf } from './files.ts';

interface Details {
  readonly remedy?: string | undefined;
  /** The controller would fail too. */
  readonly fails?: boolean | undefined;
  readonly location?: Location | undefined;
  /** It names something outside what was read, which may only mean that too little was named. */
  readonly leavesRepository?: boolean;
  /** kustomize or helm is not installed. */
  readonly lacksProgram?: boolean;
}

/** Why one part of an environment cannot be rendered. The message is a clause, with no full stop. */
export class Unrenderable extends Error {
  readonly details: Details;

  constructor(message: string, details: Details = {}) {
    super(message);
    this.details = details;
  }
}

export function failure(message: string, location?: Location): Unrenderable {
  return new Unrenderable(message, { fails: true, location });
}

/** Something that stays unknown in a part that is otherwise rendered. */
export interface Unknown {
  /** The same on both sides of a diff. */
  readonly id: string;
  readonly reason: string;
  readonly remedy?: string | undefined;
  /** Changes when the hidden value may have. */
  readonly digest: string;
  /** It makes a change undecided by appearing, too. */
  readonly mattersWhenNew: boolean;
  /** It is a whole document, so its going matters as well. */
  readonly isDocument?: boolean;
}

/** What rendering one part has read. Where it ends in a gap, this tells whether a change has touched that gap. */
export class Ledger {
  readonly files = new Set<File>();
  /** The keys of the objects that were read: sources, values and variables. */
  readonly used = new Set<string>();
  readonly unknowns = new Map<string, Unknown>();
  /** What to know when the part changes, as sentences. */
  readonly notes = new Set<string>();
  /** The program was not run, since its output could not hold what was sought. */
  wasSkipped = false;
  /** The folder of the repository that a new manifest would go into. */
  folder: string | undefined;
  /** A chart's values, as data or as YAML, by where they stand. Their keys can show a change to be harmless. */
  readonly values = new Map<string, unknown>();
  readonly #valuesFiles = new Set<File>();
  readonly #facts: unknown[] = [];

  read(files: Iterable<File>): void {
    for (const file of files) this.files.add(file);
  }

  /** `role` tells them from the part's other values files, and is the same on both sides of a diff. */
  readValues(role: string, files: readonly File[]): void {
    this.read(files);
    for (const [index, file] of files.entries()) {
      this.#valuesFiles.add(file);
      this.values.set(`${role} ${index}`, textOf(file) || digestOrReason(file));
    }
  }

  depend(fact: unknown): void {
    this.#facts.push(fact);
  }

  use(object: KubeObject, content: unknown): void {
    this.used.add(keyOf(object));
    this.depend(content);
  }

  doubt(unknown: Unknown): void {
    this.unknowns.set(unknown.id, unknown);
  }

  /** Of all that was read, apart from `values`. */
  digest(): string {
    const files = [...this.files].filter((file) => !this.#valuesFiles.has(file));
    return digestOf([this.#facts, files.map((file) => `${file.path} ${digestOrReason(file)}`).sort()]);
  }
}

export function digestOrReason(file: File): string {
  try {
    return digestOfFile(file);
  } catch (error) {
    return (error as Error).message;
  }
}
