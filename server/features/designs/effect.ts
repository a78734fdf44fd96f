import type { Effect } from '../../model/effect.ts';
import { type TestResult, testsTouched } from './tests.ts';

/** A test that comes to fail is also a finding, which is how it reaches the verdict. */
export const testsEffect: Effect<TestResult> = {
  id: 'design-tests',
  title: 'Tests',
  compare: ({ before, after }) => testsTouched(before, after),
  describe: (results) =>
    results.map(({ passed, message }) => {
      if (passed === undefined) return `Undecided: ${message}`;
      return `${passed ? 'Passes' : 'Fails'}: ${message}`;
    }),
};
