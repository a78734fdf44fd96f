import { type ParseEntry, parse } from 'shell-quote';
import { UserError } from '../../../common/errors.ts';
import { addHeader, parseRequest, type TraceRequest } from './request.ts';

const MAX_LINE_LENGTH = 100_000;

const SHORT_OPTIONS: Readonly<Record<string, string>> = {
  A: 'user-agent',
  b: 'cookie',
  d: 'data',
  e: 'referer',
  F: 'form',
  G: 'get',
  H: 'header',
  I: 'head',
  T: 'upload-file',
  u: 'user',
  X: 'request',
};
const SHORT_WITH_VALUE = 'AbcCdDeEFHKmoPQrtTuUwxXyYz';
const LONG_WITH_VALUE =
  /^(data(-.*)?|form(-string)?|header|request|url(-query)?|user(-agent)?|cookie(-jar)?|referer|json|upload-file|oauth2-bearer|output(-dir)?|dump-header|write-out|resolve|connect-(to|timeout)|max-(time|redirs|filesize)|retry(-delay|-max-time)?|ca(cert|path)|(cert|key)(-type)?|pass|ciphers|proxy(-user|-header)?|noproxy|interface|limit-rate|range|config|trace(-ascii)?|stderr|unix-socket|tls-max)$/;
const HEADER_OPTIONS = ['user-agent', 'cookie', 'referer'];

interface Option {
  readonly name: string;
  readonly value: string;
}

/** The request that a curl line would send. Nothing in it is run or expanded, and no file is read. */
export function readCurl(line: string): TraceRequest {
  if (line.length > MAX_LINE_LENGTH)
    throw new UserError('TOO_LARGE', 'The curl line is longer than 100,000 characters.');
  const options = optionsOf(wordsOf(line));
  const valuesOf = (pattern: RegExp): string[] =>
    options.filter(({ name }) => pattern.test(name)).map((it) => it.value);
  const [url, another] = valuesOf(/^url$/);
  if (!url) throw badCurl('it has no URL');
  if (another) throw badCurl(`it has two URLs, "${url}" and "${another}"; is a quote missing?`);

  const data = valuesOf(/^(data.*|form.*|json)$/);
  const dataInQuery = valuesOf(/^get$/).length > 0;
  const query = [...(dataInQuery ? data : []), ...valuesOf(/^url-query$/)].join('&');
  const implied = [
    valuesOf(/^head$/).length > 0 && 'HEAD',
    valuesOf(/^upload-file$/).length > 0 && 'PUT',
    data.length > 0 && !dataInQuery && 'POST',
  ];
  const request = {
    url: query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url,
    method: valuesOf(/^request$/).at(-1) ?? (implied.find(Boolean) || 'GET'),
    headers: headersOf(options),
  };
  parseRequest(request);
  return request;
}

/** `name: value`, as `-H` takes it. */
export function readHeaderLines(lines: readonly string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const colon = line.indexOf(':');
    // curl sends `name;` as a header with no value.
    if (colon < 1 && !line.endsWith(';'))
      throw new UserError('BAD_INPUT', `Write the header "${line}" as name: value.`);
    const [name, value] = colon < 1 ? [line.slice(0, -1), ''] : [line.slice(0, colon), line.slice(colon + 1)];
    addHeader(headers, name.trim().toLowerCase(), value.trim());
  }
  return Object.fromEntries(headers);
}

function headersOf(options: readonly Option[]): Record<string, string> {
  const implied = options.flatMap(({ name, value }): [string, string][] => {
    if (HEADER_OPTIONS.includes(name)) return [[name, value]];
    if (name === 'user') return [['authorization', `Basic ${Buffer.from(value).toString('base64')}`]];
    if (name === 'oauth2-bearer') return [['authorization', `Bearer ${value}`]];
    if (name === 'json') return ['content-type', 'accept'].map((header) => [header, 'application/json']);
    return [];
  });
  // To curl, `name:` with nothing after it means that the header is not sent.
  const written = options.filter(({ name, value }) => name === 'header' && !/^[^:]+:\s*$/.test(value));
  return { ...Object.fromEntries(implied), ...readHeaderLines(written.map(({ value }) => value)) };
}

function optionsOf(words: readonly string[]): Option[] {
  const options: Option[] = [];
  const rest = [...words];
  const valueFor = (flag: string): string => {
    const value = rest.shift();
    if (value === undefined) throw badCurl(`${flag} has no value`);
    return value;
  };
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word.startsWith('--')) {
      const [name = '', ...joined] = word.slice(2).split('=');
      options.push({ name, value: joined.join('=') || (LONG_WITH_VALUE.test(name) ? valueFor(word) : '') });
    } else if (word.startsWith('-')) {
      const letters = [...word.slice(1)];
      const valued = letters.findIndex((letter) => SHORT_WITH_VALUE.includes(letter));
      for (const [index, letter] of (valued < 0 ? letters : letters.slice(0, valued + 1)).entries()) {
        const value = index === valued ? letters.slice(index + 1).join('') || valueFor(`-${letter}`) : '';
        options.push({ name: SHORT_OPTIONS[letter] ?? letter, value });
      }
    } else options.push({ name: 'url', value: word });
  }
  return options;
}

function wordsOf(line: string): string[] {
  const joined = fromCmd(line)
    .replace(/\\\r?\n/g, ' ')
    .replace(/^\s*\$ /, '');
  if (/['"]/.test(joined.replace(/\\.|\$'(?:\\.|[^'\\])*'|'[^']*'|"(?:\\.|[^"\\])*"/gs, ''))) {
    throw badCurl('a quote is not closed');
  }
  const entries = parseShell(joined);
  const end = entries.findIndex((entry) => typeof entry !== 'string' && !('pattern' in entry));
  const words = (end < 0 ? entries : entries.slice(0, end)).map((it) => (typeof it === 'string' ? it : wordOf(it)));
  const operator = entries[end];
  if (typeof operator === 'object' && 'op' in operator && operator.op === '&' && end < entries.length - 1) {
    throw badCurl('a shell would end it at the &, so put the URL in quotes');
  }
  if (!/(^|\/)curl(\.exe)?$/.test(words[0] ?? '')) throw badCurl('it does not start with curl');
  // The 2 of `2>&1` is no argument.
  return words.slice(1, end > 0 && /^\d$/.test(words.at(-1) ?? '') && /\d>/.test(joined) ? -1 : undefined);
}

/** Restates what browsers copy for Windows' cmd, where `^` escapes the next character and `$` means nothing. */
function fromCmd(line: string): string {
  if (!/\s\^("|\r?\n)/.test(line)) return line;
  return line
    .replace(/\^\r?\n/g, ' ')
    .replace(/\^(.)/g, '$1')
    .replace(/\\.|\$/g, (found) => (found === '$' ? '\\$' : found));
}

function parseShell(line: string): ParseEntry[] {
  try {
    // Variables stay as they are written.
    return parse(line, (name) => `$${name}`);
  } catch (error) {
    throw badCurl((error as Error).message);
  }
}

function wordOf(entry: Exclude<ParseEntry, string>): string {
  return 'pattern' in entry ? entry.pattern : '';
}

function badCurl(cause: string): UserError {
  return new UserError('BAD_INPUT', `The curl line cannot be read: ${cause}.`);
}
