import { expect, it } from 'vitest';
import { formatPath } from '../../../../common/field.ts';
import { objectsOf } from '../../../model/testing.ts';
import { refusalsOfWebhook } from './admission.ts';

const istio = (kind: string, spec: string) =>
  `{apiVersion: networking.istio.io/v1, kind: ${kind}, metadata: {name: a, namespace: app}, spec: {${spec}}}`;
const ROUTE = 'route: [{destination: {host: web}}]';
const server = (protocol: string, more = '', hosts = 'a.test') =>
  istio('Gateway', `servers: [{port: {number: 443, name: p, protocol: ${protocol}}, hosts: ['${hosts}'], ${more}}]`);
const site = (spec: string) => istio('VirtualService', `http: [{${ROUTE}}], ${spec}`);
const rule = (settings: string) => istio('VirtualService', `hosts: [a.test], gateways: [edge], http: [{${settings}}]`);
const routed = (settings: string) => rule(`${ROUTE}, ${settings}`);
const policy = (settings: string) => istio('DestinationRule', `host: web, trafficPolicy: {${settings}}`);
const entry = (spec: string, hosts = 'a.test') =>
  istio('ServiceEntry', `hosts: [${hosts}], ports: [{number: 1, name: db}], ${spec}`);
const sidecar = (spec: string) => istio('Sidecar', spec);

const refusalsOf = (yaml: string) => objectsOf(yaml).flatMap(refusalsOfWebhook);

const REFUSED: [field: string, yaml: string][] = [
  ['servers', istio('Gateway', 'selector: {a: b}')],
  ['protocol', server('WS')],
  ['hosts[0]', server('HTTP', '', 'shop')],
  ['hosts[0]', server('HTTP', '', '*-a.test')],
  ['bind', server('HTTP', 'bind: eth0')],
  ['tls', server('HTTPS')],
  ['tls', server('TCP', 'tls: {mode: PASSTHROUGH}')],
  ['tls', server('HTTP', 'tls: {mode: SIMPLE, credentialName: a}')],
  ['tls', server('HTTPS', 'tls: {mode: SIMPLE, credentialName: a, privateKey: b}')],
  ['caCertificates', server('HTTPS', 'tls: {mode: MUTUAL, serverCertificate: a, privateKey: b}')],
  ['credentialName', server('HTTPS', 'tls: {mode: ISTIO_MUTUAL, credentialName: a}')],
  ['mode', server('HTTPS', 'tls: {mode: simple, credentialName: a}')],
  ['spec', istio('VirtualService', 'hosts: [a.test]')],
  ['hosts[0]', site(`hosts: ['*']`)],
  ['hosts[1]', site(`hosts: [a.test, '*.test']`)],
  ['gateways', site('gateways: [edge]')],
  ['gateways[0]', site('hosts: [a.test], gateways: [./edge]')],
  ['exportTo[1]', site('hosts: [a.test], exportTo: [., app]')],
  ['exportTo[0]', site(`hosts: [a.test], exportTo: ['~']`)],
  ['sniHosts[0]', site(`hosts: [a.test], tls: [{match: [{sniHosts: [b.test]}], ${ROUTE}}]`)],
  ['route', site('hosts: [a.test], tcp: [{match: [{port: 1}]}]')],
  [
    'claims.a"]',
    istio('VirtualService', `hosts: [a.test], http: [{match: [{headers: {'@request.auth.claims.a': {}}}], ${ROUTE}}]`),
  ],
  ['http[0]', routed('redirect: {uri: /}')],
  ['http[0]', routed('mirror: {host: a}, mirrors: [{destination: {host: b}}]')],
  ['rewrite', rule('redirect: {uri: /}, rewrite: {uri: /}')],
  ['redirect', rule('redirect: {redirectCode: 302}')],
  ['redirectCode', rule('redirect: {uri: /, redirectCode: 200}')],
  ['prefixRewrite', rule('match: [{uri: {exact: /a}}], redirect: {prefixRewrite: /b}')],
  ['status', rule('directResponse: {status: 199}')],
  ['weight', rule('route: [{destination: {host: web}, weight: -1}]')],
  ['number', rule(`route: [{destination: {host: web, port: {number: '80'}}}]`)],
  ['subset', rule('route: [{destination: {host: web, subset: v1.2}}]')],
  ['headers.a', routed(`match: [{headers: {a: {prefix: ''}}}]`)],
  ['exact', routed('match: [{headers: {a: {exact: true}}}]')],
  ['fault', routed('fault: {}')],
  ['value', routed('mirrorPercentage: {value: 101}')],
  ['timeout', routed('timeout: 1500us')],
  ['retries', routed('retries: {retryOn: 5xx}')],
  ['retryOn', routed(`retries: {attempts: 1, retryOn: '5xx, reset'}`)],
  ['set.host', routed('rewrite: {authority: a}, headers: {request: {set: {host: b}}}')],
  ['remove[0]', routed('headers: {request: {remove: [host]}}')],
  ['set.a', routed(`headers: {response: {set: {a: '10% of %REQ(b)%'}}}`)],
  ['allowMethods[0]', routed('corsPolicy: {allowMethods: [get]}')],
  ['trafficPolicy', policy('')],
  ['connectionPool', policy('connectionPool: {}')],
  ['portLevelSettings[0]', policy('portLevelSettings: [{port: {number: 80}}]')],
  ['tls', policy('tls: {mode: MUTUAL, clientCertificate: a}')],
  ['tls', policy('tls: {mode: SIMPLE, credentialName: a, insecureSkipVerify: true}')],
  ['to', policy('loadBalancer: {localityLbSetting: {distribute: [{from: a, to: {b: 60, c: 30}}]}}')],
  ['tableSize', policy('loadBalancer: {consistentHash: {maglev: {tableSize: 49}}}')],
  ['exportTo', istio('DestinationRule', `host: web, workloadSelector: {matchLabels: {a: b}}, exportTo: ['*']`)],
  ['subsets[1].name', istio('DestinationRule', 'host: web, subsets: [{name: a}, {name: a}]')],
  ['hosts[0]', entry('', '192.0.2.1')],
  ['hosts[0]', entry('resolution: DNS', `'*.test'`)],
  ['ports[0]', entry('resolution: DNS', 'a.test, b.test')],
  ['ports[0]', entry('resolution: DYNAMIC_DNS', `'*.test'`)],
  ['address', entry('resolution: STATIC, endpoints: [{address: vm.test}]')],
  ['endpoints', entry('endpoints: [{address: 192.0.2.1}]')],
  ['ports.web', entry('resolution: STATIC, endpoints: [{address: 192.0.2.1, ports: {web: 1}}]')],
  ['addresses[0]', entry('resolution: DNS, addresses: [192.0.2.0/24]')],
  ['spec', sidecar('workloadSelector: {labels: {a: b}}')],
  ['hosts[0]', sidecar('egress: [{hosts: [app/web]}]')],
  ['egress', sidecar('egress: [{hosts: [./*]}, {port: {number: 1}, hosts: [./*]}]')],
  ['defaultEndpoint', sidecar(`ingress: [{port: {number: 1}, defaultEndpoint: 'localhost:1'}]`)],
];

it.each(REFUSED)('refuses the %s of %s', (field, yaml) => {
  expect(refusalsOf(yaml).map(({ origin }) => formatPath(origin.path).slice(-field.length))).toEqual([field]);
});

it('offers only cures that are admitted', () => {
  const cured = REFUSED.flatMap(([, yaml]) => refusalsOf(yaml)).flatMap(({ fixes }) =>
    fixes.flatMap(({ objects }) => objects),
  );
  expect(cured).toHaveLength(11);
  expect(cured.flatMap(refusalsOfWebhook)).toEqual([]);
});

it.each([
  server('http', 'tls: {httpsRedirect: true}', './*.test'),
  server('HTTP', '', '192.0.2.1'),
  server('HTTP', '', `shop.\${DOMAIN}`),
  server('HTTPS', 'tls: {mode: TLS_MODE}', 'INGRESS_HOST'),
  site(`hosts: ['*.a.test', a.test, 192.0.2.1], gateways: [edge, ./unchecked], exportTo: [., far]`),
  site('exportTo: null'),
  routed(`match: [{uri: {prefix: ''}, headers: {':authority': {}}}], timeout: 0.5s`),
  routed(
    `retries: {attempts: 2, retryOn: '429,reset'}, headers: {request: {set: {host: b, a: '%% %START_TIME(%s)%'}}}`,
  ),
  rule(`route: [{destination: {host: '{{ .Values.host }}', port: {number: $(PORT)}}}]`),
  policy('connectionPool: {tcp: {idleTimeout: 0s}}, loadBalancer: {consistentHash: {maglev: {tableSize: 65537}}}'),
  entry(`exportTo: ['~']`, 'a.test, b.test'),
  sidecar(`egress: [{hosts: ['~/*', '~far/*.test', '*/*']}]`),
])('admits %s', (yaml) => {
  expect(refusalsOf(yaml).map(({ message }) => message)).toEqual([]);
});
