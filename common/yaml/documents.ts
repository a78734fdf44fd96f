/** One YAML or JSON document of a file. */
export interface SourceDocument {
  readonly file: string;
  readonly text: string;
  /** Where `text` starts in the file. */
  readonly offset: number;
  readonly line: number;
}

/** `---` or `...` at the start of a line. It looks back only once it has found one, which is ten times as fast. */
const MARKER =
  /---(?<=(?:^|[\r\n])(\uFEFF?---))(?=[\s#]|$)|\.\.\.(?<=(?:^|[\r\n])\uFEFF?\.\.\.)(?=\s|$)[^\r\n]*\r?\n?/g;

/** Splits a file before parsing, so that one broken document does not hide the others. No character is dropped. */
export function splitDocuments(file: string, text: string): SourceDocument[] {
  const ends = [...(jsonStreamCuts(text) ?? yamlCuts(text)), text.length];
  const spans = ends.map((end, index) => [ends[index - 1] ?? 0, end] as const).filter(([start, end]) => start < end);
  return documentsBetween({ file, text, offset: 0, line: 1 }, spans);
}

/** Parts of a document, in order, each of which knows its place in the file. */
export function documentsBetween(
  whole: SourceDocument,
  spans: readonly (readonly [number, number])[],
): SourceDocument[] {
  let line = whole.line;
  let counted = 0;
  return spans.map(([start, end]) => {
    line += countLineEnds(whole.text.slice(counted, start));
    counted = start;
    return { file: whole.file, text: whole.text.slice(start, end), offset: whole.offset + start, line };
  });
}

function countLineEnds(written: string): number {
  const text = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) count += 1;
  return count;
}

function yamlCuts(text: string): number[] {
  const cuts: number[] = [];
  let previous = 0;
  for (const { 0: marker, 1: dashes, index } of text.matchAll(MARKER)) {
    // `%YAML 1.1` belongs to the document that follows it.
    const followsDirective = dashes && /%(?<=^%)(?:YAML|TAG) /m.test(text.slice(previous, index));
    if (!followsDirective) cuts.push(index + marker.length - (dashes?.length ?? 0));
    previous = index;
  }
  return cuts;
}

/** Where each further object starts, in JSON objects that follow one another as `jq` prints them. */
function jsonStreamCuts(text: string): number[] | undefined {
  if (!/^\s*\{\s*"/.test(text)) return undefined;
  const starts: number[] = [];
  let depth = 0;
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charAt(index);
    if (depth === 0 && character === '{') starts.push(index);
    else if (depth === 0 && character.trim()) return undefined;
    if (character === '{') depth += 1;
    else if (character === '}') depth -= 1;
    else if (character === '"') index = endOfString(text, index);
  }
  return starts.length > 1 ? starts.slice(1) : undefined;
}

export function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (index < text.length && text[index] !== '"') index += text[index] === '\\' ? 2 : 1;
  return index;
}

/** A document to be shown by itself: without a byte order mark, and the lines that set it apart from its neighbours. */
export function withoutMarkers({ text, line }: SourceDocument): { text: string; line: number } {
  const [opening = ''] = /^\uFEFF?(?:---[ \t]*\r?\n)?/.exec(text) ?? [];
  const rest = text.slice(opening.length).replace(/(?<=\n)\.\.\.\s*$/, '');
  return { text: rest, line: opening.endsWith('\n') ? line + 1 : line };
}
