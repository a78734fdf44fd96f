/** Yes, no, or maybe. A maybe is the sentence that says what it depends on. */
export type Truth = boolean | string;

export function allOf(truths: readonly Truth[]): Truth {
  return truths.includes(false) ? false : (truths.find(isMaybe) ?? true);
}

export function anyOf(truths: readonly Truth[]): Truth {
  return truths.includes(true) ? true : (truths.find(isMaybe) ?? false);
}

export function isMaybe(truth: Truth): truth is string {
  return typeof truth === 'string';
}
