// nginx's regexes are PCRE. They are matched as RE2, in linear time, where the two mean the same.
import { compileRegex, hasTopLevelChoice, regexFault } from '../../../regex.ts';
import { pathCondition, unknownCondition } from '../../../table/conditions.ts';
import type { Condition } from '../../../table/types.ts';
import { plainStartOf } from '../paths.ts';

/** What RE2 and PCRE both refuse. */
const MALFORMED = /^(missing closing|unexpected \)|missing argument to repetition|trailing backslash)|`\*\*`$/;
const PCRE_GROUP = /\((\*|\?[^:])/;
const SPECIAL = /[.*+?()[\]{}^$|\\]/;

/** RE2's `.` leaves out a line break, which a decoded path may hold. */
const ANYTHING = '(?s:.*)';

/** Why PCRE cannot compile it. Undefined if it can, or may. */
export function syntaxErrorIn(pattern: string): string | undefined {
  const fault = regexFault(pattern);
  return fault && MALFORMED.test(fault) && !PCRE_GROUP.test(pattern) ? fault : undefined;
}

/** Undefined where RE2 cannot read it. */
export function groupCountOf(pattern: string): number | undefined {
  const compiled = compileRegex(pattern);
  return 'regex' in compiled ? compiled.regex.groupCount() : undefined;
}

/** A location of a regex host: it must fit the start of the path, in any case. */
export function locationConditions(text: string): Condition[] {
  const startsWith = (value: string): Condition => pathCondition({ type: 'prefix', value, ignoreCase: true });
  if (text === '/') return [];
  if (!SPECIAL.test(text)) return [startsWith(text)];
  const doubt = whyBeyondRe2(text);
  if (doubt) return [startsWith(plainStartOf(text)), unknownCondition(`the regex ${text}, ${doubt}`)];
  return [pathCondition({ type: 'regex', value: `(?i)${text}${ANYTHING}`, written: `^${text}`, ignoreCase: true })];
}

/** A header in which the pattern is found anywhere. */
export function headerConditions(name: string, pattern: string): Condition[] {
  const fault = regexFault(pattern);
  if (fault) {
    const doubt = unknownCondition(`the regex ${pattern}, which RE2 cannot read (${fault})`);
    return [{ part: 'header', name, test: { type: 'present' } }, doubt];
  }
  return [{ part: 'header', name, test: { type: 'regex', value: `.*(?:${pattern}).*`, written: pattern } }];
}

function whyBeyondRe2(text: string): string | undefined {
  const fault = regexFault(text);
  if (fault) return `which RE2 cannot read (${fault})`;
  if (/"|\\[\\vQ]/.test(text)) return 'whose quoting nginx reads in its own way';
  return hasTopLevelChoice(text) ? 'whose `|` leaves one side without an anchor' : undefined;
}
