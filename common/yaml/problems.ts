import type { YAMLException } from 'js-yaml';
import type { InputProblem } from '../errors.ts';
import type { SourceDocument } from './documents.ts';

export const TEMPLATE_MESSAGE = 'This is a template, not YAML. Render it first, as `helm template` does.';

const FOREIGN_SYNTAX: readonly (readonly [RegExp, string])[] = [
  [/^<{7}(?: |$)/m, 'This is an unresolved merge conflict.'],
  [/^```/m, 'This is a Markdown code fence. Remove the lines with the backticks.'],
  [/^[ \t]*\/\/ /m, 'Neither JSON nor YAML has "//" comments.'],
  [/^[ -]*[\w./-]+:\u00A0/m, 'A no-break space follows this key. YAML needs a plain space there.'],
];

export function problemAt(document: SourceDocument, offset: number, message: string): InputProblem {
  const lines = document.text.slice(0, offset).split(/\r\n?|\n/);
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { message, location: { file: document.file, line: document.line + lines.length - 1, column } };
}

/** Names the cause where the parser's words would only name a symptom. */
export function explainSyntaxError(document: SourceDocument, { reason, mark }: YAMLException): InputProblem {
  const structure = withoutBlockScalars(document.text);
  for (const [pattern, message] of FOREIGN_SYNTAX) {
    const match = pattern.exec(structure);
    if (match) return problemAt(document, match.index, message);
  }
  const template = /^[^\n#"']*?(?=\{[{%])/m.exec(structure);
  if (template) return problemAt(document, template.index + template[0].length, TEMPLATE_MESSAGE);
  return (
    oddIndentation(document, /^ *(?=\t\s*[^\s#])/m, 'a tab') ??
    invisibleIndentation(document) ??
    problemAt(document, offsetOf(document.text, mark), `Not valid YAML: ${inOurWords(reason)}.`)
  );
}

/** Found by line and column, as white space may have been added to the text that was parsed. */
function offsetOf(text: string, mark: YAMLException['mark']): number {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const { line = 0, column = 0 } = mark ?? {};
  return lines.slice(0, line).join('').length + Math.min(column, lines[line]?.replace(/[\r\n]+$/, '').length ?? 0);
}

/** Mistakes that leave valid YAML of another meaning. */
export function silentMistake(document: SourceDocument): InputProblem | undefined {
  const secondOf = (key: RegExp): number | undefined => [...document.text.matchAll(key)][1]?.index;
  const kind = secondOf(/^kind:/gm);
  const version = kind && secondOf(/^apiVersion:/gm);
  if (kind && version) {
    const message = 'A second object starts here, and would replace the first. Put a line of "---" between them.';
    return problemAt(document, Math.min(kind, version), message);
  }
  return invisibleIndentation(document);
}

/** Text copied from a web page is often indented with no-break spaces, which YAML takes as part of the key. */
function invisibleIndentation(document: SourceDocument): InputProblem | undefined {
  return document.text.includes('\u00A0') ? oddIndentation(document, /^ *(?=\u00A0)/m, 'a no-break space') : undefined;
}

function oddIndentation(document: SourceDocument, pattern: RegExp, what: string): InputProblem | undefined {
  if (/^\s*\{/.test(document.text)) return undefined;
  const match = pattern.exec(withoutBlockScalars(document.text));
  const message = `This line is indented with ${what}. YAML allows only plain spaces there.`;
  return match ? problemAt(document, match.index + match[0].length, message) : undefined;
}

/** Blanks the lines under `|` and `>`, which may hold anything. Offsets stay. */
function withoutBlockScalars(text: string): string {
  let headerIndent: number | undefined;
  const lines = text.split('\n').map((line) => {
    const indent = line.search(/[^ ]|$/);
    if (headerIndent !== undefined && (indent > headerIndent || !line.trim())) return ' '.repeat(line.length);
    headerIndent = /[:-] [|>][\d+-]{0,2}\s*(?:#.*)?$/.test(line.trimEnd()) ? indent : undefined;
    return line;
  });
  return lines.join('\n');
}

/** The parser's own words quote aliases and tags, and an unquoted password may have been taken for one. */
function inOurWords(reason: string): string {
  if (/unidentified alias/.test(reason)) return 'no anchor has this name. Put text that starts with "*" in quotes';
  if (/\btag\b/.test(reason)) return 'this tag cannot be read. Put text that starts with "!" in quotes';
  return reason === 'deficient indentation' ? `${reason}. A bracket or quote above may be left open` : reason;
}
