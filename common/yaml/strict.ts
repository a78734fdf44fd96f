import { YAMLException } from 'js-yaml';

// kubectl's parser, which descends from libyaml, asks for less white space than YAML 1.2 does. js-yaml and yaml follow
// the specification and have no option for that. js-yaml 4 takes some of these forms, but it knows no positions, which
// findings and edits need. So the white space is added where the parser misses it, and no line is added or removed.

/** Each repair costs a new parse. This many characters take a few seconds. */
const MAX_PARSED_AGAIN = 20_000_000;

const DEFICIENT = 'deficient indentation';
const BLOCK_HEADER = /^[|>][\d+-]{0,2}[ \t]*(?:#|$)/m;
const LEADING_LINES = /^(?:\uFEFF?(?:---|[ \t]*)(?:[ \t]*#.*)?[ \t]*(?:\r\n?|\n))*\uFEFF?(?:---#)?/;

/** Parses one document, adding the white space that kubectl does without. Throws what `parse` throws. */
export function parseLeniently<Value>(written: string, parse: (text: string) => Value): { text: string; value: Value } {
  let text = written.replace(LEADING_LINES, (lines) => lines.replaceAll('\uFEFF', '').replace(/^---#/m, '--- #'));
  let firstDeficient: YAMLException | undefined;
  let [padding, lastLine] = [2, -1];
  for (let parsedAgain = 0; ; parsedAgain += text.length) {
    try {
      return { text, value: parse(text) };
    } catch (error) {
      if (!(error instanceof YAMLException) || !error.mark) throw error;
      const { line, column, position } = error.mark;
      if (error.reason === DEFICIENT) firstDeficient ??= error;
      const repair = repairFor(text, error.reason, position, column);
      if (!repair || parsedAgain > MAX_PARSED_AGAIN) throw (isInFlow(error) && firstDeficient) || error;
      if (repair === 'INDENT' && line === lastLine) padding *= 2;
      const [offset, spaces] = repair === 'INDENT' ? [position - column, padding] : [position, 1];
      text = text.slice(0, offset) + ' '.repeat(spaces) + text.slice(offset);
      lastLine = line;
    }
  }
}

function repairFor(text: string, reason: string, position: number, column: number): 'INDENT' | 'SPACE' | undefined {
  if (position >= text.length) return undefined;
  if (reason === DEFICIENT) return 'INDENT';
  if (text[position] === '#' && /\S/.test(text[position - 1] ?? '')) return 'SPACE';
  const before = text.slice(position - column, position);
  if (!/^ *$/.test(before) || BLOCK_HEADER.exec(text.slice(position, position + 200))?.index !== 0) return undefined;
  // Only at the very indentation of the key or dash above, which also keeps this from being tried twice.
  const above = /^([ -]*)(?:[^\s#-].*:|-)[ \t]*(?:#.*)?\s*$/.exec(lastLineOf(text.slice(0, position)));
  return above?.[1]?.length === column ? 'SPACE' : undefined;
}

function lastLineOf(text: string): string {
  return text.split(/\r\n?|\n/).findLast((line) => !/^\s*(#|$)/.test(line)) ?? '';
}

/** A bracket or quote that is left open swallows the lines after it, so it shows best at the first of those. */
function isInFlow({ reason }: YAMLException): boolean {
  return reason === DEFICIENT || /flow collection|quoted scalar/.test(reason);
}
