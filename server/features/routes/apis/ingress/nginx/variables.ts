import { withPlaceholdersMarked } from '../../../../../model/kube/placeholders.ts';

/** Whole families, such as a variable for each header, and those of modules that may be loaded. */
const FAMILIES =
  /^(http2?|arg|cookie|sent|upstream|ssl|proxy|geoip2?|request|remote|server|realip|document|fastcgi|tcpinfo|time|date|limit|connections?|opentelemetry|otel|service|pass|location|auth|uid|gzip|brotli|cache|force|balancer|global|allowlist|whitelist)(_|$)/;

/** nginx's own, and those that the controller's template sets. */
const SINGLES: readonly string[] = `
  args binary_remote_addr body_bytes_sent bytes_sent content_length content_type host hostname https is_args msec
  nginx_version pid pipe query_string realpath_root scheme status uri invalid_referer ancient_browser modern_browser msie
  best_http_host escaped_request_uri full_x_forwarded_for ingress_name literal_dollar loggable namespace req_id
  subdomain target cors no_ssl_redirect preserve_trailing_slash use_port_in_redirects`
  .trim()
  .split(/\s+/);

/** The names after each `$`, other than the groups `$1` to `$9`. A `$` with no name gives the empty one. */
export function variablesIn(value: string): string[] {
  return [...withPlaceholdersMarked(value).matchAll(/\$(?![1-9])(\w*)/g)].map(([, name = '']) => name);
}

/** It errs towards yes, since a no means that nginx cannot start. */
export function mayBeDefined(variable: string): boolean {
  const name = variable.toLowerCase();
  return FAMILIES.test(name) || SINGLES.includes(name);
}
