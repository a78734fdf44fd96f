import type { Location } from '../../../common/errors.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import { digestOf } from '../../model/digest.ts';
import { digestOfFile, type File } from './files.ts';

interface Details {
  readonly remedy?: string | undefined;
  /** The controller would fail too. */
  readonly fails?: boolean | undefined;
  readonly location?: Location | undefined;
  /** It names something outside what was read, which may only mean that too little was named. */
  readonly leavesRepository?: boolean;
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
  readonly #facts: unknown[] = [];

  read(files: Iterable<File>): void {
    for (const file of files) this.files.add(file);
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

  digest(): string {
    return digestOf([this.#facts, [...this.files].map((file) => `${file.path} ${digestOrReason(file)}`).sort()]);
  }
}

export function digestOrReason(file: File): string {
  try {
    return digestOfFile(file);
  } catch (error) {
    return (error as Error).message;
  }
}
