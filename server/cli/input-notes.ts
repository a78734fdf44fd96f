import { groupBy } from '../../common/collections.ts';
import { describeProblem, type InputProblem } from '../../common/errors.ts';
import { counted, listed, sortedUnique } from '../../common/text.ts';

/** So many problems with one message are each worth a line. */
const MAX_ALIKE = 3;

/** For a command that reports problems: each with its place, and a count of those that only repeat one. */
export function problemErrors(problems: readonly InputProblem[]): string[] {
  return [...groupBy(problems, ({ message }) => message).values()].flatMap((alike) => {
    const shown = alike.length > MAX_ALIKE ? alike.slice(0, 1) : alike;
    const rest = alike.slice(shown.length);
    const more = rest.length > 0 ? ` The same holds ${counted(rest.length, 'more time')}, in ${filesOf(rest)}.` : '';
    return shown.map((problem) => `error: ${describeProblem(problem)}${more}`);
  });
}

/** For a command that works around them: one line, however many there are. */
export function problemWarnings(problems: readonly InputProblem[]): string[] {
  if (problems.length < 2) return problems.map((problem) => `warning: ${describeProblem(problem)}`);
  const count = counted(problems.length, 'problem');
  return [`warning: ${count} in ${filesOf(problems)} may leave objects out. \`signalbox check\` lists them.`];
}

function filesOf(problems: readonly InputProblem[]): string {
  return listed(sortedUnique(problems.flatMap(({ location }) => location?.file ?? [])), 'and', 3);
}
