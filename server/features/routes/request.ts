import { readClaims } from '../../../common/claims.ts';
import { describeEndpoint, type Endpoint } from '../../../common/endpoint.ts';
import { UserError } from '../../../common/errors.ts';
import type { JsonRecord } from '../../../common/object.ts';
import { ANY_TEXT, withPlaceholdersMarked } from '../../model/kube/placeholders.ts';

/** `tls` is a connection with the host as its SNI, and `tcp` a plain one. */
export type Scheme = 'http' | 'https' | 'tls' | 'tcp';

/** A request as the API takes it. */
export interface TraceRequest {
  readonly url: string;
  readonly method?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** The entry point: `namespace/name` of a Gateway, `mesh`, `ingress:CLASS` or `knative:CLASS`. */
  readonly gateway?: string | undefined;
  /** A pod or workload calls from inside the cluster, through its sidecar if it has one. */
  readonly from?: Endpoint | undefined;
  /** The claims of a valid token that it carries. */
  readonly jwt?: JsonRecord | undefined;
}

/** A request as a proxy sees it. */
export interface HttpRequest {
  readonly scheme: Scheme;
  /** The port connected to, whatever the Host header says. */
  readonly port: number;
  /** The Host header, with any port. */
  readonly authority: string;
  readonly method: string;
  readonly path: string;
  /** With its `?`, or empty. */
  readonly search: string;
  /** Names in lower case, and no `host`. */
  readonly headers: ReadonlyMap<string, string>;
}

export const USUAL_PORT: Readonly<Record<Scheme, number>> = { http: 80, https: 443, tls: 443, tcp: 80 };

/** What the `content-type` of a gRPC call starts with. */
export const GRPC_CONTENT_TYPE = 'application/grpc';

const MAX_URL_LENGTH = 8192;
const MAX_HEADERS = 100;
const MAX_HEADER_LENGTH = 16_384;
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/)?([^/?#]*)([^?#]*)(\?[^#]*)?/i;
const AUTHORITY = /^(\[[\da-f:.]+\]|[\w-]+(?:\.[\w-]+)*\.?)(?::(\d{1,5}))?$/i;

/** Not `new URL`, which resolves `..` and drops `:80`: a route sees both as they were sent. */
export function parseRequest({ url, method, headers = {}, jwt }: TraceRequest): HttpRequest {
  if (jwt && JSON.stringify(jwt).length > MAX_HEADER_LENGTH)
    throw new UserError('TOO_LARGE', `A token's claims may have ${MAX_HEADER_LENGTH} characters.`);
  if (url.length > MAX_URL_LENGTH) throw new UserError('TOO_LARGE', `A URL may have ${MAX_URL_LENGTH} characters.`);
  const text = url.trim();
  if (/[\s\p{Cc}]/u.test(text)) throw badUrl(url, 'it holds a space or a control character; write a space as %20');
  const [, givenScheme = 'http', address = '', path, search = ''] = URL_PARTS.exec(text) ?? [];
  const scheme = givenScheme.toLowerCase();
  if (!isScheme(scheme)) throw badUrl(url, `its scheme is ${scheme}, not http, https, tls or tcp`);
  const authority = address.slice(address.lastIndexOf('@') + 1);
  const fault = authorityFault(authority);
  if (fault) throw badUrl(url, fault);
  if (scheme === 'tcp' && !portIn(authority)) throw badUrl(url, 'a TCP connection needs a port');
  if (method && !TOKEN.test(method)) throw new UserError('BAD_INPUT', `"${method}" is not an HTTP method.`);

  const sent = parseHeaders(headers);
  const host = sent.get('host') ?? authority;
  const hostFault = authorityFault(host);
  if (hostFault) throw new UserError('BAD_INPUT', `The Host header cannot be used: ${hostFault}.`);
  sent.delete('host');
  return {
    scheme,
    port: portIn(authority) ?? USUAL_PORT[scheme],
    authority: host.toLowerCase(),
    method: method?.toUpperCase() || 'GET',
    path: path || '/',
    search,
    headers: sent,
  };
}

/** Those that are given or, as in a pasted curl line, those of the JWT in `Authorization`. No signature is checked. */
export function claimsOf(request: TraceRequest): JsonRecord | undefined {
  const payload = /^Bearer [\w-]+\.([\w-]+)\.[\w-]*$/.exec(
    parseRequest(request).headers.get('authorization') ?? '',
  )?.[1];
  return request.jwt ?? (payload ? readClaims(Buffer.from(payload, 'base64url').toString()) : undefined);
}

/** False for a request made up from a route whose host, or a header's name, is one that nobody can send. */
export function isSendable(request: TraceRequest): boolean {
  try {
    parseRequest(request);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** A host or a wildcard, as a user typed it. */
export function parseHostPattern(text: string): string {
  const pattern = text.trim().toLowerCase();
  if (authorityFault(pattern.replace(/^\*(?=\.|$)/, 'any')) || portIn(pattern) !== undefined) {
    throw new UserError(
      'BAD_INPUT',
      `"${text}" is not a host or a wildcard, such as shop.example.com or *.example.com.`,
    );
  }
  return pattern;
}

/** The name that chooses a virtual host. */
export function hostIn(authority: string): string {
  return authority.replace(/:\d+$/, '').toLowerCase();
}

export function portIn(authority: string): number | undefined {
  const digits = /:(\d+)$/.exec(authority)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `host:port`, or the host alone on the scheme's usual port. */
export function authorityOf(scheme: string, host: string, port: number | undefined): string {
  return port === undefined || (port === USUAL_PORT[scheme as Scheme] && scheme !== 'tcp') ? host : `${host}:${port}`;
}

/** Every value of a query parameter, as sent. */
export function queryValues(search: string, name: string): string[] {
  return search
    .slice(1)
    .split('&')
    .filter((pair) => pair === name || pair.startsWith(`${name}=`))
    .map((pair) => pair.slice(name.length + 1));
}

/** `POST shop.example.com/cart with x-beta: 1`. */
export function describeRequest({ url, method = 'GET', headers = {}, from, jwt }: TraceRequest): string {
  const sent = [
    ...Object.entries(headers).map(([name, value]) => `\`${name}: ${value}\``),
    ...(jwt ? [`the token \`${JSON.stringify(jwt)}\``] : []),
  ];
  const line = `${method === 'GET' ? '' : `${method} `}${url.replace(/^http:\/\//, '').replace(/^((tcp|tls):.*)\/$/, '$1')}${from ? ` from ${describeEndpoint(from)}` : ''}`;
  return sent.length > 0 ? `${line} with ${sent.join(' and ')}` : line;
}

function isScheme(text: string): text is Scheme {
  return Object.hasOwn(USUAL_PORT, text);
}

export function isConnection(scheme: Scheme): boolean {
  return scheme === 'tcp' || scheme === 'tls';
}

function parseHeaders(headers: Readonly<Record<string, string>>): Map<string, string> {
  const entries = Object.entries(headers);
  if (entries.length > MAX_HEADERS) throw new UserError('TOO_LARGE', `A request may have ${MAX_HEADERS} headers.`);
  const sent = new Map<string, string>();
  for (const [name, value] of entries) {
    if (!TOKEN.test(name)) throw new UserError('BAD_INPUT', `"${name}" is not a header name.`);
    if (value.length > MAX_HEADER_LENGTH) {
      throw new UserError('TOO_LARGE', `The header ${name} is longer than ${MAX_HEADER_LENGTH} characters.`);
    }
    if (/[\r\n]/.test(value)) throw new UserError('BAD_INPUT', `The header ${name} holds a line break.`);
    addHeader(sent, name.toLowerCase(), value.trim());
  }
  return sent;
}

export function addHeader(headers: Map<string, string>, name: string, value: string): void {
  headers.set(name, headers.has(name) ? `${headers.get(name)},${value}` : value);
}

function authorityFault(authority: string): string | undefined {
  if (authority === '') return 'it names no host';
  if (authority.includes('*')) return 'a request goes to one host, so put a name in place of the *';
  // A route's host may hold a variable that is yet to be filled in, and is then asked for as it is written.
  const filledIn = withPlaceholdersMarked(authority).replaceAll(ANY_TEXT, 'x');
  if (authority.length > 260 || !AUTHORITY.test(filledIn)) return `"${authority}" is not a host with an optional port`;
  const port = portIn(authority);
  return port !== undefined && (port < 1 || port > 65_535) ? `${port} is not a port from 1 to 65535` : undefined;
}

function badUrl(url: string, cause: string): UserError {
  return new UserError('BAD_INPUT', `The URL "${url}" cannot be traced: ${cause}.`);
}
