// A cookie match, as a regex over the whole `cookie` header.
import { RE2JS } from 're2js';
import type { Field } from '../../../../../common/field.ts';
import { withoutAnchors } from '../../regex.ts';
import type { Condition } from '../../table/types.ts';

export function isRegexCookie(cookie: Field): boolean {
  return cookie.at('type').text() === 'RegularExpression';
}

/** Of several cookies with one name, the first counts. */
export function cookieCondition(cookie: Field): Condition {
  const [name, text] = [cookie.at('name').text() ?? '', cookie.at('value').text() ?? ''];
  const wanted = isRegexCookie(cookie) ? withinOneCookie(withoutAnchors(text)) : RE2JS.quote(text);
  const value = `(?: *${notStartingWith(`${name}=`)};)* *${RE2JS.quote(name)}=(?:${wanted})(?:;.*)?`;
  return { part: 'header', name: 'cookie', test: { type: 'regex', value, written: `${name}=${text}` } };
}

/** RE2 cannot look ahead, so this spells out each place at which a cookie may stop or depart from the text. */
function notStartingWith(text: string): string {
  return [...text].reduceRight((deeper, character, index) => {
    const quoted = `\\x{${character.codePointAt(0)?.toString(16)}}`;
    return `(?:[^;${index === 0 ? ' ' : ''}${quoted}][^;]*${deeper && `|${quoted}${deeper}`})?`;
  }, '');
}

/** Keeps whatever stands for "anything but" from running on past the `;` into the next cookie. */
function withinOneCookie(pattern: string): string {
  return pattern.replace(/\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\./g, (token) => {
    if (token === '.') return '[^;]';
    if (/^\\[SDW]$/.test(token)) return `[^;${token.toLowerCase()}]`;
    return token.startsWith('[^') ? `${token.slice(0, -1).replace(/(?<!\\)-$/, '\\-')};]` : token;
  });
}
