// The VirtualService and DestinationRules of a Canary between two rollouts.
import { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { type Made, madeFor, testMatchesOf } from './children.ts';

const API_VERSION = 'networking.istio.io/v1beta1';
const COPIED = ['timeout', 'retries', 'corsPolicy', 'headers'];
const SOURCES = Object.fromEntries([
  ...['hosts', 'gateways', 'match', 'rewrite', 'trafficPolicy', ...COPIED].map((key) => [key, key]),
  ['route', 'port'],
]);

export function istioObjects(canary: KubeObject): Made {
  const service = Field.of(canary, 'spec', 'service');
  const names = flaggerNamesOf(canary);
  const [hosts, gateways] = [service.at('hosts').texts(), service.at('gateways').texts()];
  const isDelegate = service.at('delegation').boolean() === true;
  if (isDelegate && hosts.length + gateways.length > 0)
    return { unknown: 'Flagger refuses hosts and gateways beside delegation' };
  const binding = {
    hosts: hosts.includes(names.apex) || hosts.includes('*') ? hosts : [...hosts, names.apex],
    gateways: gateways.length > 0 ? gateways : ['mesh'],
  };
  const namesPort = service.at('portDiscovery').boolean() && (isDelegate || binding.gateways[0] !== 'mesh');
  const to = (host: string, weight: number): unknown => ({
    destination: { host, port: namesPort ? { number: service.at('port').value } : undefined },
    weight,
  });
  const made = { apiVersion: API_VERSION, sources: SOURCES };
  const virtualService = madeFor(canary, {
    ...made,
    kind: 'VirtualService',
    name: names.apex,
    role: 'apex',
    spec: { ...(!isDelegate && binding), ...rulesOf(service, to(names.primary, 100), to(names.canary, 0)) },
  });
  const destinationRules = [names.primary, names.canary].map((name) =>
    madeFor(canary, {
      ...made,
      kind: 'DestinationRule',
      name,
      spec: { host: name, trafficPolicy: service.at('trafficPolicy').record() },
    }),
  );
  return { objects: [virtualService, ...destinationRules] };
}

function rulesOf(service: Field, primary: unknown, canary: unknown): object {
  const matches = service.at('match').items();
  if (service.at('appProtocol').text()?.toLowerCase() === 'tcp') {
    const match = matches.map((it) => ({ port: it.at('port').value }));
    return { tcp: [compact({ match, route: [primary, canary] })] };
  }
  const rewrite = service.at('rewrite');
  const rule = (match: readonly unknown[], ...route: unknown[]): unknown =>
    compact({
      match,
      rewrite: compact({ uri: rewrite.at('uri').text(), authority: rewrite.at('authority').text() }),
      ...Object.fromEntries(COPIED.map((key) => [key, service.at(key).value ?? undefined])),
      route,
    });
  const own = matches.map(({ value }) => value);
  const tests = testMatchesOf(service.object);
  if (tests.length === 0) return { http: [rule(own, primary, canary)] };
  // Beside matches of the service's own, only these two conditions of a test count.
  const narrowed = (test: Field): unknown[] =>
    matches.map((it) => ({
      ...it.record(),
      ...compact({ headers: test.at('headers').record(), sourceLabels: test.at('sourceLabels').record() }),
    }));
  const tested = tests.flatMap((test) => (matches.length > 0 ? narrowed(test) : [test.value]));
  return { http: [rule(tested, primary, canary), rule(own, primary)] };
}
