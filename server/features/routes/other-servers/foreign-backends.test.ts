import { expect, it } from 'vitest';
import { listHosts } from '../overview/hosts.ts';
import { ruleTablesOf } from '../overview/rule-tables.ts';
import { object, stateWith } from '../testing/objects.ts';
import { traced } from '../testing/proxies.ts';

const one = { name: 'one', port: 80 };
const byServiceName = { serviceName: 'one', servicePort: 80 };

it.each([
  [
    object('projectcontour.io/v1', 'HTTPProxy', 'root', {
      virtualhost: { fqdn: 'a.test' },
      includes: [{ name: 'leaf' }],
    }),
    object('projectcontour.io/v1', 'HTTPProxy', 'leaf', {
      routes: [{ services: [one] }],
      includes: [{ name: 'root' }],
    }),
  ],
  [
    object('configuration.konghq.com/v1beta1', 'TCPIngress', 'r', {
      rules: [{ host: 'a.test', backend: byServiceName }],
    }),
  ],
  [
    object('gateway.solo.io/v1', 'VirtualService', 'r', {
      virtualHost: { domains: ['a.test'], routes: [{ routeAction: { single: { upstream: { name: 'up' } } } }] },
    }),
    object('gloo.solo.io/v1', 'Upstream', 'up', { kube: byServiceName }),
  ],
  [object('k8s.nginx.org/v1', 'VirtualServer', 'r', { host: 'a.test', upstreams: [{ service: 'one', port: 80 }] })],
  [object('getambassador.io/v3alpha1', 'Mapping', 'r', { hostname: 'a.test', service: 'http://one.app:80' })],
  [
    object('apisix.apache.org/v2', 'ApisixRoute', 'r', {
      http: [{ match: { hosts: ['a.test'] }, backends: [byServiceName] }],
    }),
  ],
  [
    object('traefik.io/v1alpha1', 'IngressRouteTCP', 'r', {
      routes: [{ match: 'HostSNI(`a.test`)', services: [one] }],
    }),
  ],
])('shows the host and backend of a $kind, as unknown', (...objects) => {
  const state = stateWith(...objects);
  expect(listHosts(state, {})).toEqual(['a.test']);
  expect(ruleTablesOf(state, 'a.test').flatMap(({ rules }) => rules(0, 1))).toMatchObject([
    { answer: 'Among its backends: one:80' },
  ]);
  expect(traced(objects)).toMatchObject({
    outcome: 'UNKNOWN',
    reason: expect.stringContaining('has one:80 behind it'),
  });
});
