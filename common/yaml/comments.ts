import { CST, Lexer } from 'yaml';

/** Each comment of a text, from its `#` on, with its offset. The text need not be valid. */
export function commentsIn(source: string): { text: string; start: number }[] {
  const comments = [];
  let start = 0;
  let isScalarNext = false;
  for (const token of new Lexer().lex(source)) {
    if (!isScalarNext && token.startsWith('#')) comments.push({ text: token, start });
    isScalarNext = token === CST.SCALAR;
    // The lexer's markers are not in the source.
    if (![CST.DOCUMENT, CST.FLOW_END, CST.SCALAR].includes(token)) start += token.length;
  }
  return comments;
}
