// The rows of the one Markdown table that `npm run bench` prints. All else that a benchmark says goes to stderr.

export const TABLE_HEAD = '| Work | Figure | Against | Ratio | Goal |\n| --- | ---: | --- | ---: | --- |';

export const rounded = (value: number) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en');

const verdict = (goal: string, isMet: boolean) => (isMet ? goal : `${goal}, **missed**`);

/** Returns a function that prints a figure, what it is held against, and whether their ratio is at most the goal. */
export function against(yardstick: string) {
  return (work: string, unit: string, ours: number, theirs: number, goal?: number): void => {
    const figures = `${rounded(ours)} ${unit} | ${rounded(theirs)} ${unit}, ${yardstick} | ${rounded(ours / theirs)}`;
    console.log(`| ${work} | ${figures} | ${goal === undefined ? '' : verdict(`≤ ${goal}`, ours / theirs <= goal)} |`);
  };
}

/** For a figure whose goal, if it has one, is no ratio. */
export function reportFigure(work: string, figure: string, goal = '', isMet = true): void {
  console.log(`| ${work} | ${figure} | | | ${verdict(goal, isMet)} |`);
}
