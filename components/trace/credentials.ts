import type { RequestForm } from './request';

const HIDDEN = 'hidden';
const CREDENTIAL_NAME =
  /authori[sz]ation|token|secret|passw(or)?d|credential|signature|session|jwt|api[-_]?key|(^|[-_.])(key|sig|sid|auth|code)$/i;
const JWT = /\beyJ[\w-]+\.[\w-]+\.[\w-]*/g;

/**
 * A pasted curl line often carries a login, which must not end up in a link, the history or a saved test. A cookie is
 * kept if one of the rules' `matches` names it, unless it too is named like a login.
 */
export function withoutCredentials({ jwt, ...form }: RequestForm, matches: readonly string[] = []): RequestForm {
  const read = new Set(matches.filter((match) => /cookie/i.test(match)).flatMap(wordsIn));
  const url = form.url
    .replace(/^(\s*[a-z]+:\/\/)?[^/?#]*@/i, '$1')
    .replace(/([?&#])([^?&#=]+)=[^&#]+/g, (whole, start, name) =>
      CREDENTIAL_NAME.test(name) ? `${start}${name}=${HIDDEN}` : whole,
    );
  const headers = form.headers.replace(/^([ \t]*([\w.-]+)[ \t]*:)(.*)$/gm, (whole, start, name, value) => {
    if (name.toLowerCase() === 'cookie') return `${start} ${cookiesAmong(value, read)}`;
    if (!CREDENTIAL_NAME.test(name)) return whole;
    return `${start} ${/^\s*((?:Basic|Bearer) )/i.exec(value)?.[1] ?? ''}${HIDDEN}`;
  });
  return { ...form, url: url.replace(JWT, HIDDEN), headers: headers.replace(JWT, HIDDEN) };
}

/** A regex escapes the dots of a name, and may have a class such as `\s` just before it. */
function wordsIn(match: string): string[] {
  return (
    match
      .replace(/\\+[a-z]/gi, ' ')
      .replaceAll('\\', '')
      .match(/\w(?:[\w.-]*\w)?/g) ?? []
  );
}

function cookiesAmong(header: string, names: ReadonlySet<string>): string {
  const kept = header.split(';').flatMap((cookie) => {
    const name = cookie.split('=')[0]?.trim() ?? '';
    if (!names.has(name)) return [];
    return CREDENTIAL_NAME.test(name) ? `${name}=${HIDDEN}` : cookie.trim();
  });
  return kept.join('; ') || HIDDEN;
}
