// Every annotation that ingress-nginx 1.15 reads, by its name after the prefix.
import type { AnnotationRole } from '../../../table/extension-points.ts';
import {
  BOOLEAN,
  charactersAnd,
  INTEGER,
  listOf,
  matching,
  NAME,
  ON_OR_OFF,
  oneOf,
  PATTERN,
  PLAIN_URL,
  RANGES,
  SIZE,
  TARGET,
  URL_WITH_VARIABLES,
  type ValueRule,
} from './values.ts';

export const USUAL_PREFIX = 'nginx.ingress.kubernetes.io';

/** `REFUSED` costs the whole Ingress, and `DENIED` makes its paths answer 503. */
type OnBadValue = 'IGNORED' | 'REFUSED' | 'DENIED' | 'NO_LOGIN';

export interface AnnotationType {
  readonly role: AnnotationRole;
  readonly explanation: string;
  readonly rule: ValueRule | undefined;
  readonly onBadValue: OnBadValue;
}

type Entries = Readonly<Record<string, readonly [explanation: string, rule?: ValueRule, onBadValue?: OnBadValue]>>;

const MODELLED: Entries = {
  'app-root': ['Redirects the path / of the whole host to this path.', TARGET],
  canary: ['Serves no path itself, but takes a share of the Service behind the same path of another Ingress.', BOOLEAN],
  'canary-by-cookie': ['The cookie whose value `always` or `never` decides for the canary.', NAME],
  'canary-by-header': ['The header that decides for the canary, by default with `always` or `never`.', NAME],
  'canary-by-header-pattern': ['A regex. If it is found in that header, the canary gets the request.', PATTERN],
  'canary-by-header-value': ['If that header has this value, the canary gets the request.', NAME],
  'canary-weight': ['The canary’s share of the requests that no header or cookie decides.', INTEGER],
  'canary-weight-total': ['What the weight is a share of. Less than 100 counts as 100.', INTEGER],
  'cors-allow-origin': ['The origins whose preflights are answered. One with a path or a final slash allows all.'],
  'default-backend': [
    'The Service that stands in while a backend has no endpoints.',
    matching(/^[a-z]([a-z\d-]*[a-z\d])?$/, 'the bare name of a Service'),
    'REFUSED',
  ],
  'enable-cors': ['Answers OPTIONS requests with 204, before any login, and adds CORS headers.', BOOLEAN],
  'force-ssl-redirect': ['Redirects plain HTTP to HTTPS, even if the host has no certificate.', BOOLEAN],
  'from-to-www-redirect': ['Redirects the same name with www. added or removed to this host.', BOOLEAN, 'REFUSED'],
  'permanent-redirect': ['Answers with a redirect to this URL, without the path or query.', PLAIN_URL, 'REFUSED'],
  'permanent-redirect-code': ['The status of that redirect, from 300 to 308. It is 301 otherwise.', INTEGER, 'REFUSED'],
  'preserve-trailing-slash': ['Keeps a final slash in the redirect to HTTPS.', BOOLEAN],
  'relative-redirects': ['Leaves the scheme and host out of a redirect to a path.', BOOLEAN, 'REFUSED'],
  'rewrite-target': [
    'Replaces the whole path; $1 to $9 are the groups of the path’s regex. Every path of the host becomes a regex.',
    TARGET,
  ],
  'server-alias': ['Further names for the host, with the paths of all its Ingresses.', listOf(PATTERN), 'REFUSED'],
  'ssl-redirect': ['Whether plain HTTP is redirected where the host has a certificate. It is by default.', BOOLEAN],
  'temporal-redirect': ['Answers with a temporary redirect to this http or https URL.', PLAIN_URL, 'REFUSED'],
  'temporal-redirect-code': ['The status of that redirect, from 300 to 307. It is 302 otherwise.', INTEGER, 'REFUSED'],
  'upstream-vhost': ['The Host header that the backend receives.', PATTERN, 'REFUSED'],
  'use-port-in-redirects': ['Spells out :443 in the redirect to HTTPS.', BOOLEAN],
  'use-regex': ['Makes every path of the host, in any Ingress, a case-insensitive regex with no end.', BOOLEAN],
  'x-forwarded-prefix': ['Sets the header X-Forwarded-Prefix, but only beside a rewrite.', TARGET, 'REFUSED'],
};

const GUARDS: Entries = {
  'allowlist-source-range': ['Refuses every address outside these ranges.', RANGES, 'DENIED'],
  'denylist-source-range': ['Refuses the addresses in these ranges.', RANGES, 'DENIED'],
  'whitelist-source-range': ['The older name of allowlist-source-range.', RANGES, 'DENIED'],
  'enable-global-auth': ['Whether the controller’s global-auth-url applies here. It does by default.', BOOLEAN],
  satisfy: ['With `any`, an allowed address or a login is enough. With `all`, both are needed.', oneOf('any', 'all')],
  'auth-url': ['Asks this URL whether to let each request in.', URL_WITH_VARIABLES, 'REFUSED'],
  'auth-type': ['Asks for a name and password from auth-secret.', oneOf('basic', 'digest'), 'REFUSED'],
  'auth-secret': ['The Secret with the names and passwords. It needs auth-type.'],
  'auth-secret-type': ['How that Secret is laid out.', oneOf('auth-file', 'auth-map'), 'REFUSED'],
  'auth-method': [
    'The method of the request to auth-url.',
    oneOf('GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE'),
    'DENIED',
  ],
  'auth-signin': ['Where a caller is sent whom auth-url answers with 401.'],
  'auth-signin-redirect-param': ['The parameter that tells the sign-in page where to return to.'],
  'auth-request-redirect': ['The X-Auth-Request-Redirect header sent to auth-url.', URL_WITH_VARIABLES, 'NO_LOGIN'],
  'auth-response-headers': [
    'The headers of auth-url’s answer that are passed to the backend.',
    listOf(matching(/^[\w-]+$/, 'the name of a header')),
    'DENIED',
  ],
  'auth-proxy-set-headers': ['A ConfigMap of headers that are sent to auth-url.'],
  'auth-always-set-cookie': ['Passes on auth-url’s cookie whatever the backend answers.', BOOLEAN, 'NO_LOGIN'],
  'auth-cache-key': ['The key under which auth-url’s answers are cached.'],
  'auth-cache-duration': ['How long they are cached, such as `200 202 10m`.', charactersAnd(', '), 'NO_LOGIN'],
  'auth-tls-secret': [
    'Asks for a client certificate on the whole host, over HTTPS. It names the CA’s Secret as NAMESPACE/NAME.',
    NAME,
    'REFUSED',
  ],
  'auth-tls-verify-client': [
    'Whether that certificate is required. Only `on` keeps callers out.',
    oneOf('on', 'off', 'optional', 'optional_no_ca'),
  ],
  'auth-tls-verify-depth': ['How long a client’s chain of certificates may be.', INTEGER],
  'auth-tls-match-cn': [
    'Refuses certificates with another subject, and all plain HTTP.',
    matching(/^CN=/, '`CN=` and a regex'),
    'REFUSED',
  ],
  'auth-tls-error-page': [
    'Where a caller without a good certificate is sent.',
    matching(/^[^\s"';{}]+$/, 'a URL'),
    'REFUSED',
  ],
  'auth-tls-pass-certificate-to-upstream': ['Passes the client’s certificate to the backend.', BOOLEAN, 'REFUSED'],
};

const TUNING: Entries = {
  affinity: ['With `cookie`, keeps a client on one pod.', oneOf('cookie')],
  'affinity-mode': ['Whether sessions are spread anew when pods are added.', oneOf('balanced', 'persistent')],
  'affinity-canary-behavior': ['Whether a session stays with the canary.', oneOf('sticky', 'legacy')],
  'auth-realm': ['The text of the password prompt.', NAME, 'REFUSED'],
  'auth-keepalive': ['How many idle connections to auth-url are kept.', INTEGER],
  'auth-keepalive-requests': ['How many requests one connection to auth-url serves.', INTEGER],
  'auth-keepalive-share-vars': ['Shares nginx’s variables with the request to auth-url.', BOOLEAN],
  'auth-keepalive-timeout': ['Seconds for which an idle connection to auth-url is kept.', INTEGER],
  'backend-protocol': [
    'How nginx speaks to the backend.',
    matching(/^(auto_http|https?|grpcs?|fcgi)$/i, 'one of HTTP, HTTPS, AUTO_HTTP, GRPC, GRPCS, FCGI'),
  ],
  'client-body-buffer-size': ['How much of a request’s body is held in memory.', SIZE, 'REFUSED'],
  'connection-proxy-header': ['The Connection header sent to the backend.', oneOf('close', 'keep-alive'), 'REFUSED'],
  'cors-allow-credentials': ['Whether other origins may send credentials.', BOOLEAN],
  'cors-allow-headers': ['The headers that other origins may send.'],
  'cors-allow-methods': ['The methods that other origins may use.'],
  'cors-expose-headers': ['The response headers that other origins may read.'],
  'cors-max-age': ['Seconds for which a preflight may be cached.', INTEGER],
  'custom-headers': ['A ConfigMap of response headers. The controller must allow each of them.'],
  'disable-proxy-intercept-errors': ['Passes the backend’s own errors on, despite custom-http-errors.', BOOLEAN],
  'enable-access-log': ['Whether its requests are logged.', BOOLEAN],
  'enable-rewrite-log': ['Whether its rewrites are logged.', BOOLEAN],
  'enable-opentelemetry': ['Whether its requests are traced.', BOOLEAN],
  'fastcgi-index': ['The file that FastCGI serves for a folder.', charactersAnd(''), 'REFUSED'],
  'fastcgi-params-configmap': ['A ConfigMap of FastCGI parameters.', NAME, 'REFUSED'],
  'http2-push-preload': ['Pushes the resources that a Link header preloads.', BOOLEAN, 'REFUSED'],
  'limit-allowlist': ['The ranges that no rate limit applies to.', RANGES, 'REFUSED'],
  'limit-whitelist': ['The older name of limit-allowlist.'],
  'limit-burst-multiplier': ['By what factor a burst may exceed the rate limit.', INTEGER],
  'limit-connections': ['How many connections one address may hold.', INTEGER, 'REFUSED'],
  'limit-rate': ['Kilobytes a second for one response.', INTEGER],
  'limit-rate-after': ['Kilobytes of a response that are sent before limit-rate applies.', INTEGER],
  'limit-rpm': ['Requests a minute from one address.', INTEGER, 'REFUSED'],
  'limit-rps': ['Requests a second from one address.', INTEGER, 'REFUSED'],
  'load-balance': ['How a pod is chosen.', oneOf('round_robin', 'ewma'), 'REFUSED'],
  'mirror-host': ['The Host header of mirrored requests.'],
  'mirror-request-body': ['Whether bodies are mirrored too.', ON_OR_OFF],
  'mirror-target': ['A URL that gets a copy of each request.'],
  'modsecurity-transaction-id': ['The variable that names a request in ModSecurity’s log.'],
  'opentelemetry-operation-name': ['The name of a request’s span.'],
  'opentelemetry-trust-incoming-span': ['Whether a caller’s span becomes the parent.', BOOLEAN],
  'proxy-body-size': ['The largest request body. It is 1m by default, and 0 means no limit.', SIZE],
  'proxy-buffer-size': ['The buffer for the head of a response.', SIZE],
  'proxy-buffering': ['Whether responses are buffered.', ON_OR_OFF],
  'proxy-buffers-number': ['How many buffers one response gets.', INTEGER],
  'proxy-busy-buffers-size': ['How much of those buffers may be busy sending.', SIZE],
  'proxy-cookie-domain': ['Replaces the domain of the backend’s cookies.'],
  'proxy-cookie-path': ['Replaces the path of the backend’s cookies.'],
  'proxy-http-version': ['The version of HTTP spoken to the backend.', oneOf('1.0', '1.1')],
  'proxy-max-temp-file-size': ['How much of a response may be buffered on disk.', SIZE],
  'proxy-next-upstream': ['The failures after which another pod is tried.'],
  'proxy-next-upstream-timeout': ['Seconds for which other pods are tried.', INTEGER],
  'proxy-next-upstream-tries': ['How many pods are tried.', INTEGER],
  'proxy-redirect-from': ['The text to replace in the backend’s Location header.'],
  'proxy-redirect-to': ['What replaces that text.'],
  'proxy-request-buffering': ['Whether a request’s body is read whole before it is passed on.', ON_OR_OFF],
  'proxy-connect-timeout': ['Seconds to wait for a connection to the backend.', INTEGER],
  'proxy-read-timeout': ['Seconds to wait between two reads from the backend.', INTEGER],
  'proxy-send-timeout': ['Seconds to wait between two writes to the backend.', INTEGER],
  'proxy-ssl-ciphers': ['The ciphers offered to the backend.'],
  'proxy-ssl-name': ['The name that the backend’s certificate must have.'],
  'proxy-ssl-protocols': ['The versions of TLS offered to the backend.'],
  'proxy-ssl-secret': ['The Secret with the CA and client certificate for the backend.', NAME, 'REFUSED'],
  'proxy-ssl-server-name': ['Whether SNI is sent to the backend.', ON_OR_OFF],
  'proxy-ssl-verify': ['Whether the backend’s certificate is verified.', ON_OR_OFF],
  'proxy-ssl-verify-depth': ['How long the backend’s chain of certificates may be.', INTEGER],
  'service-upstream': ['Sends to the Service’s own address instead of its pods.', BOOLEAN],
  'session-cookie-change-on-failure': ['Moves a session to another pod after a failure.', BOOLEAN],
  'session-cookie-conditional-samesite-none': ['Leaves SameSite=None out for browsers that refuse it.', BOOLEAN],
  'session-cookie-domain': ['The domain of the affinity cookie.'],
  'session-cookie-expires': ['Seconds until the affinity cookie expires, for old browsers.', INTEGER],
  'session-cookie-max-age': ['Seconds until the affinity cookie expires.', INTEGER],
  'session-cookie-name': ['The name of the affinity cookie. It is INGRESSCOOKIE by default.'],
  'session-cookie-path': ['The path of the affinity cookie.'],
  'session-cookie-samesite': ['The SameSite attribute of the affinity cookie.'],
  'session-cookie-secure': ['Marks the affinity cookie Secure.', BOOLEAN],
  'ssl-ciphers': ['The ciphers of the whole host.', charactersAnd('!+@= '), 'REFUSED'],
  'ssl-prefer-server-ciphers': ['Whether the server’s order of ciphers counts.', BOOLEAN],
  'upstream-hash-by': ['The variables or text whose hash chooses a pod.', charactersAnd('{}$ '), 'REFUSED'],
  'upstream-hash-by-subset': ['Hashes to a group of pods instead of one.', BOOLEAN, 'REFUSED'],
  'upstream-hash-by-subset-size': ['How many pods such a group has.', INTEGER, 'REFUSED'],
};

const UNKNOWN: Entries = {
  'auth-snippet': ['nginx configuration for the request to auth-url.'],
  'configuration-snippet': ['nginx configuration for each of its paths.'],
  'modsecurity-snippet': ['ModSecurity rules for each of its paths.'],
  'server-snippet': ['nginx configuration for the whole host.'],
  'stream-snippet': ['nginx configuration for TCP and UDP.'],
  'custom-http-errors': ['The statuses that the default backend answers instead.', listOf(INTEGER), 'REFUSED'],
  'enable-modsecurity': ['Puts the ModSecurity firewall before its paths.', BOOLEAN],
  'enable-owasp-core-rules': ['Gives that firewall the OWASP core rules.', BOOLEAN],
  'ssl-passthrough': [
    'Passes the whole host’s TLS to the backend unopened. It needs --enable-ssl-passthrough.',
    BOOLEAN,
    'REFUSED',
  ],
};

function typesOf(role: AnnotationRole, entries: Entries): [string, AnnotationType][] {
  return Object.entries(entries).map(([name, [explanation, rule, onBadValue = 'IGNORED']]) => [
    name,
    { role, explanation, rule, onBadValue },
  ]);
}

export const ANNOTATION_TYPES: ReadonlyMap<string, AnnotationType> = new Map([
  ...typesOf('MODELLED', MODELLED),
  ...typesOf('GUARD', GUARDS),
  ...typesOf('TUNING', TUNING),
  ...typesOf('UNKNOWN', UNKNOWN),
]);

/** The lowest first. */
export const RISKS = ['Low', 'Medium', 'High', 'Critical'] as const;

export type Risk = (typeof RISKS)[number];

const HIGH_RISK =
  /^(server-alias|auth-(url|signin|tls-error-page|tls-match-cn)|mirror-(host|target)|modsecurity-transaction-id|proxy-ssl-name|upstream-hash-by)$/;

export function isSnippet(name: string): boolean {
  return name.endsWith('-snippet');
}

/** Those of low and of medium risk are not told apart. */
export function riskOf(name: string): Risk {
  if (isSnippet(name) && ANNOTATION_TYPES.has(name)) return 'Critical';
  return HIGH_RISK.test(name) ? 'High' : 'Low';
}
