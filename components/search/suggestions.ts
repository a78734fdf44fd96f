import { hrefWith } from '@/client/refs';

export interface Suggestion {
  readonly kind: string;
  readonly label: string;
  readonly href: string;
}

const ADDRESS = /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(\/\d{1,3})?$/i;
const HOST_AND_PATH = /^(?<host>[\w*${}-]+(\.[\w${}-]+)+)(:\d+)?([/?].*)?$/;

/** What else than an object's name the text could be: a URL to trace, a host, or a prefix. */
export function questionsFor(text: string): Suggestion[] {
  if (ADDRESS.test(text)) {
    const prefix = text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`;
    return [{ kind: 'BGP', label: `Who advertises or accepts ${prefix}?`, href: hrefWith('/bgp/', { prefix }) }];
  }
  const scheme = /^https?:\/\//i.exec(text)?.[0] ?? '';
  const host = HOST_AND_PATH.exec(text.slice(scheme.length))?.groups?.host;
  const url = scheme ? text : `http://${text}`;
  const trace = { kind: 'Trace', label: `Where does ${url} go?`, href: hrefWith('/trace/', { url }) };
  if (!host) return scheme && text !== scheme ? [trace] : [];
  const routes = { kind: 'Routes', label: `Hosts like ${host}`, href: hrefWith('/routes/', { q: host }) };
  return text === host ? [routes, trace] : [trace, routes];
}
