import type { Origin } from '../../common/field.ts';
import { keyOf } from '../../common/object.ts';
import { noteStep } from './heap.ts';
import type { Draft } from './snapshot/draft.ts';

export type Severity = 'ERROR' | 'WARNING' | 'INFO';

/** What a code means. The reference of findings is generated from these. */
export interface FindingType {
  readonly severity: Severity;
  readonly title: string;
  /** Why it matters and what to do, in a sentence or three. */
  readonly explanation: string;
  /** Another code that describes the same fault. Pages and the terminal show only that one where both are raised. */
  readonly supersededBy?: string;
  /** All that is raised under this code within one entry of a list is one fault, which pages and the terminal show once. */
  readonly oncePerEntry?: true;
}

export type Catalogue = Readonly<Record<string, FindingType>>;

/** A cure, ready to go into the user's draft. Its objects are whole, and replace those of the same identity. */
export interface Fix extends Draft {
  readonly title: string;
  readonly description: string;
}

export interface Finding {
  /** `area/kebab-name`; stable across releases. */
  readonly code: string;
  readonly severity: Severity;
  /** What is wrong, where, why, and what to do, in the user's own names. */
  readonly message: string;
  readonly origin: Origin;
  /** Tells one object's findings of one code apart: a host, a backend's name. Never a list index. */
  readonly subject: string;
  /** Other places involved, such as the second party of a conflict. */
  readonly related: readonly Origin[];
  readonly fixes: readonly Fix[];
}

export type FindingDetails = Pick<Finding, 'message'> & Partial<Pick<Finding, 'subject' | 'related' | 'fixes'>>;

export type Reporter<Code> = (code: Code, origin: Origin, details: FindingDetails) => Finding;

/** Makes findings of one catalogue's codes, so that none is raised without being described. */
export function reporterFor<Types extends Catalogue>(catalogue: Types): Reporter<keyof Types & string> {
  return (code, { object, path }, { message, subject = '', related = [], fixes = [] }) => {
    noteStep();
    const { severity } = catalogue[code] as FindingType;
    return { code, severity, message, origin: { object, path }, subject, related, fixes };
  };
}

/** Equal for the same fault before and after a change, even if a rule was inserted above it. */
export function identityOf({ code, origin, subject }: Finding): string {
  return JSON.stringify([code, keyOf(origin.object), subject]);
}
