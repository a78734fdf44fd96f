import type { TraceRequestInput } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { readClaims } from '@/common/claims';
import { describeEndpoint, readEndpoint } from '@/common/endpoint';

/** A request as it is typed. */
export interface RequestForm {
  readonly url: string;
  readonly method: string;
  /** One `name: value` on each line. */
  readonly headers: string;
  readonly gateway: string;
  /** `NAMESPACE/[KIND/]NAME`, or an address. */
  readonly from: string;
  /** A token's claims, as JSON. They never go into a link. */
  readonly jwt?: string;
}

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

export function isCurlLine(text: string): boolean {
  return /^\s*(\$ )?curl(\.exe)?\s/.test(text);
}

export function lacksUrl({ url }: RequestForm): boolean {
  return url.trim() === '' || isCurlLine(url);
}

/** Such a request is not traced, as the answer for any caller would be taken for this one's. */
export function hasHalfACaller({ from }: RequestForm): boolean {
  return from.trim() !== '' && !readEndpoint(from.trim());
}

/** Nor is this one, as the answer for a request with no token would be taken for its own. */
export function hasHalfAToken({ jwt = '' }: RequestForm): boolean {
  return jwt.trim() !== '' && !readClaims(jwt);
}

export function formOf({ url, method, headers, gateway, from, jwt }: TraceRequestInput): RequestForm {
  const lines = Object.entries(headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  return {
    url,
    method: method ?? 'GET',
    headers: lines.join('\n'),
    gateway: gateway ?? '',
    from: describeEndpoint(from ?? {}),
    ...(jwt ? { jwt: JSON.stringify(jwt) } : {}),
  };
}

/** A line with no colon is a header that is still being typed, and is sent with no value. */
export function requestOf({ url, method, headers, gateway, from, jwt = '' }: RequestForm): TraceRequestInput {
  const claims = readClaims(jwt);
  const sent = new Map<string, string>();
  for (const line of headers.split('\n').filter((text) => text.trim())) {
    const [written = '', ...rest] = line.split(':');
    const [name, value] = [written.trim().toLowerCase(), rest.join(':').trim()];
    sent.set(name, sent.has(name) ? `${sent.get(name)},${value}` : value);
  }
  return {
    url: url.trim(),
    ...(method !== 'GET' && { method }),
    ...(sent.size > 0 && { headers: Object.fromEntries(sent) }),
    ...(gateway && { gateway }),
    ...(from.trim() && { from: readEndpoint(from.trim()) }),
    ...(claims && { jwt: claims }),
  };
}

export function paramsOf({
  url,
  method,
  headers,
  gateway,
  from,
}: RequestForm): Record<Exclude<keyof RequestForm, 'jwt'>, string> {
  return { url, method: method === 'GET' ? '' : method, headers, gateway, from };
}

export function formFromParams(params: Pick<URLSearchParams, 'get'>): RequestForm {
  const [url, method, headers, gateway, from] = ['url', 'method', 'headers', 'gateway', 'from'].map((name) =>
    params.get(name),
  );
  return { url: url ?? '', method: method ?? 'GET', headers: headers ?? '', gateway: gateway ?? '', from: from ?? '' };
}

/** For an example that the server made up from the routes themselves, which holds nobody's login. */
export function traceHref(request: TraceRequestInput): string {
  return hrefWith('/trace/', paramsOf(formOf(request)));
}
