import { OPAQUE, type Role, sourceRangeRole, TO_HTTPS } from '../../table/interceptor.ts';

// Controllers copied each other's annotations, so these go by the part after the slash.

const OF_A_CONTROLLER =
  /ingress|nginx|traefik|haproxy|konghq|contour|gke\.io|pomerium|apisix|skipper|zalando|voyager|higress|openshift|citrix|f5\.com|tailscale|ngrok|^kubernetes\.io$/;

const CHANGES_ROUTING = anyOf(
  'use-regex|path-regex|router\\.pathmatcher|rewrite-target|rewrites?|path-rewrite|strip-path|app-root|canary',
  '(permanent|temporal)-redirect|router\\.middlewares|.*-snippets?|(actions|conditions|transforms)\\..*',
);
const REDIRECTS_TO_HTTPS = anyOf('(force-)?ssl-redirect|redirect-to-https|force-https');
const ASKS_FOR_LOGIN = anyOf('auth-(url|type)|basic-auth-secret|jwt-key|oauth');
const ASKS_FOR_CERTIFICATE = anyOf('auth-tls-secret|client-ca|mutual-authentication');
const ALLOWS_RANGES = anyOf('(allow|white)list-source-range|allow-list|whitelist|inbound-cidrs');
const DENIES_RANGES = anyOf('(deny|block)list-source-range|deny-list|blacklist');

/** Limits, timeouts, logs and the like: the request goes where it would have gone. */
const TUNING = anyOf(
  '.*(timeouts?|body-size|keepalive.*|ciphers|access-log|rewrite-log|retries|tls-acme)|.*buffer.*|.*health-?(check|probe).*',
  '(proxy|session|cors|limit|rate-limit|mirror|fastcgi|upstream-hash|opentelemetry|hsts|affinity)(-.*)?|service\\.sticky\\..*',
  'enable-(cors|opentelemetry|opentracing|websocket)|websocket-(services|routes)|load-balance|lb-method|service-upstream',
  'auth-realm|custom-headers|connection-proxy-header|http2-push-preload|tags|success-codes|(un)?healthy-threshold-count',
);

/** These decide where a host can be reached and how a guard works, but not where a request that arrives is sent. */
const PLACEMENT = anyOf(
  'scheme|subnets|security-groups|listen-ports|certificate-arn|ssl-policy|target-type|ip-address-type|group\\.(name|order)',
  'load-balancer-(name|attributes)|target-group-attributes|wafv?2?-acl-(arn|id)|backend-protocol(-version)?|ssl-services',
  'router\\.(entrypoints|tls(\\..*)?)|ingress\\.(allow-http|.*static-ip-name)|managed-certificates|pre-shared-cert|protocols',
  'auth-.*|satisfy|enable-global-auth|server-alias|from-to-www-redirect|canary-.*|.*-redirect-code|x-forwarded-prefix',
);

/** What an annotation of an Ingress does; undefined for tuning, and for what no controller reads. */
export function roleOfAnnotation(name: string, value: string): Role | undefined {
  const [prefix = '', key = ''] = name.split('/');
  const isOff = /^(0|f|false|off|none)$/i.test(value.trim());
  if (CHANGES_ROUTING.test(key)) return isOff ? undefined : OPAQUE;
  if (!OF_A_CONTROLLER.test(prefix)) return undefined;
  if (REDIRECTS_TO_HTTPS.test(key)) return isOff ? undefined : TO_HTTPS;
  if (ASKS_FOR_LOGIN.test(key)) return isOff ? undefined : { guard: 'AUTHENTICATION' };
  if (ASKS_FOR_CERTIFICATE.test(key)) return { guard: 'CLIENT_CERTIFICATE' };
  if (ALLOWS_RANGES.test(key)) return sourceRangeRole(value.split(','));
  if (DENIES_RANGES.test(key)) return { guard: 'SOURCE_RANGE' };
  if (TUNING.test(key)) return undefined;
  return PLACEMENT.test(key) || isOff ? {} : OPAQUE;
}

function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`^(${alternatives.join('|')})$`);
}
