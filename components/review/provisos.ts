const CLAUSE = /, unless (.+?)(\.?)$/;

export interface SharedProvisos {
  /** The "unless …" clauses that more than one text has. The first is note 1. */
  readonly notes: readonly string[];
  /** A text with such a clause replaced by the number of its note. */
  readonly shorten: (text: string) => string;
}

/** Lets a list say once what many of its lines would repeat. */
export function shareProvisos(texts: readonly string[]): SharedProvisos {
  const clauses = texts.flatMap((text) => CLAUSE.exec(text)?.[1] ?? []);
  const notes = [...new Set(clauses.filter((clause, index) => clauses.indexOf(clause) < index))];
  const shorten = (text: string): string =>
    text.replace(CLAUSE, (whole, clause: string, stop: string) =>
      notes.includes(clause) ? ` (note ${notes.indexOf(clause) + 1})${stop}` : whole,
    );
  return { notes, shorten };
}
