import { type Catalogue, reporterFor } from '../../../../model/findings.ts';

export const nginxCatalogue = {
  'nginx/invalid-path': {
    severity: 'ERROR',
    title: 'ingress-nginx refuses the path',
    explanation:
      'Its webhook allows only letters, digits and `._-/` in an Exact or Prefix path, so a regex needs the type ImplementationSpecific. No path may name files such as `/etc/nginx`. It is only a note where the controller’s ConfigMap is not in view.',
  },
  'nginx/annotation-not-allowed': {
    severity: 'ERROR',
    title: 'ingress-nginx does not allow the annotation',
    explanation:
      'A snippet needs both `allow-snippet-annotations` and `annotations-risk-level: Critical` in the controller’s ConfigMap. The webhook refuses the Ingress, and without a webhook the controller drops it. It is only a note where that ConfigMap is not in view.',
  },
  'nginx/invalid-annotation': {
    severity: 'ERROR',
    title: 'ingress-nginx refuses the value',
    explanation: 'The webhook refuses the Ingress, and without a webhook the controller drops all of it.',
  },
  'nginx/duplicate-path': {
    severity: 'ERROR',
    title: 'Another Ingress has the path',
    explanation:
      'The webhook refuses a path that an older Ingress has on the same host, in any namespace and of any type. Without a webhook, the older one wins.',
  },
  'nginx/reload-fails': {
    severity: 'ERROR',
    title: 'nginx cannot load its table',
    explanation:
      'The webhook does not run nginx’s own test, so it accepts this. Then nothing loads any more: every host of the controller keeps its old rules and its old pods’ addresses, and a new replica cannot start.',
  },
  'nginx/location-denied': {
    severity: 'ERROR',
    title: 'ingress-nginx answers with an error',
    explanation:
      'A login, range or header that cannot be set up makes the Ingress’s paths answer 503. A faulty `auth-tls-secret` makes the whole host answer 403.',
  },
  'nginx/guard-ignored': {
    severity: 'ERROR',
    title: 'A guard is not in force',
    explanation:
      'The Ingress asks for a login, a source range or a client certificate, and requests get through without it.',
  },
  'nginx/path-lost-to-canary': {
    severity: 'ERROR',
    title: 'Path is lost to a canary',
    explanation:
      'An older canary names the same Service and port, and the controller makes no path for a canary’s backend. Give one of the two a Service of its own, or name the port in the other way: by number and by name, they count as two.',
  },
  'nginx/ignored-annotation': {
    severity: 'WARNING',
    title: 'Annotation has no effect',
    explanation:
      'The webhook accepts it, and the controller then ignores it for its name, its value or a missing companion.',
  },
  'nginx/regex-spreads': {
    severity: 'WARNING',
    title: 'Another Ingress makes these paths regexes',
    explanation:
      'One `use-regex` or `rewrite-target` turns every path of the host into a case-insensitive regex with no end, whatever its type. Exact `/status` then takes `/STATUS/x`.',
  },
  'nginx/regex-not-enabled': {
    severity: 'WARNING',
    title: 'Regex is matched literally',
    explanation:
      'Without `use-regex` or a rewrite on the host, a path is plain text, even of type ImplementationSpecific.',
  },
  'nginx/missing-capture': {
    severity: 'WARNING',
    title: 'Rewrite names a missing group',
    explanation: 'A group that the path does not have is empty, so the backend gets a shorter path than was meant.',
  },
  'nginx/rewrite-drops-path': {
    severity: 'WARNING',
    title: 'Rewrite drops the rest of the path',
    explanation:
      '`rewrite-target` replaces the whole path, not the part that matched. With no group in it, every request arrives at the same path.',
  },
  'nginx/canary-ignored': {
    severity: 'WARNING',
    title: 'Canary gets no request',
    explanation:
      'Each path of a canary needs an ordinary Ingress with the same host, path and type, and a Service has at most one canary. One path with no match costs the canary all of its paths.',
  },
  'nginx/canary-leaks': {
    severity: 'WARNING',
    title: 'Canary reaches other paths',
    explanation:
      'A canary joins a Service and port, not a path, so it takes its share on every host and path that uses them. To keep it from one, name the port there in the other way, by number or by name.',
  },
  'nginx/redirect-takes-host': {
    severity: 'WARNING',
    title: 'Redirect takes the whole host',
    explanation:
      'A host with no Prefix `/` gets one with the annotations of its oldest Ingress. That Ingress’s redirect then answers every path that no rule takes. Give the host a path `/` in another Ingress.',
  },
  'nginx/default-certificate': {
    severity: 'WARNING',
    title: 'Host gets the default certificate',
    explanation:
      'The oldest Ingress with a `tls` block picks the certificate for all of its hosts. One that the block leaves out is still redirected to HTTPS, and gets the controller’s default certificate there.',
  },
} satisfies Catalogue;

export const report = reporterFor(nginxCatalogue);
