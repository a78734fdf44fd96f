import { Field, withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../../knative/catalogue.ts';
import { knativeGateways, knativeServiceNamed } from '../../knative/implied.ts';
import { type IngressPath, type IngressRule, ingressClassOf, readIngressSpec } from '../../knative/ingress.ts';
import { childName, expandHosts, ISTIO_CLASS, KOURIER_CLASS, PROBE_PATH } from '../../knative/names.ts';
import { chooseGateways, type KnativeGateway, VISIBILITIES } from '../../knative/net-istio/gateways.ts';
import { podSelectorOf } from '../../knative/net-istio/own-gateway.ts';
import { ISTIO_ROOT_NAMESPACE } from '../../routes/apis/istio/names.ts';
import { designBehind, openDesign } from '../open.ts';
import { readDesign } from '../read.ts';

const TITLE = `Add a ${PROBE_PATH} path`;
const USUAL_PORTS = { ExternalIP: 80, ClusterLocal: 8081 };

/** net-istio probes only the first host of each visibility. */
export function* checkProbe(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  if (ingressClassOf(ingress) === KOURIER_CLASS) yield* checkKourierProbe(snapshot, ingress);
  if (ingressClassOf(ingress) !== ISTIO_CLASS) return;
  for (const visibility of VISIBILITIES) {
    const rules = readIngressSpec(ingress).rules.filter((rule) => rule.visibility === visibility);
    const [host] = expandHosts(rules.flatMap(({ hosts }) => hosts));
    const serving = rules.filter(({ hosts }) => host && expandHosts(hosts).includes(host));
    const [rule] = serving;
    if (!host || !rule || serving.some(({ paths }) => paths.length === 0 || paths.some(takesProbe))) continue;
    const gateways = chooseGateways(knativeGateways(snapshot), visibility, ingress.metadata.labels);
    const unanswered = gateways.filter((gateway) => !isAnsweredByFilter(snapshot, gateway, host));
    if (gateways.length > 0 && unanswered.length === 0) continue;
    yield report('knative/probe-unroutable', rule.field.at('http', 'paths'), {
      message: `net-istio's probe, GET ${host}${PROBE_PATH}, fits no path and gets 404, so the Ingress never becomes Ready although traffic flows. Add a path that takes it, with no header conditions, or let an EnvoyFilter answer it.`,
      subject: host,
      fixes: [...extraPathFix(snapshot, ingress, rule, host), ...envoyFilterFix(snapshot, ingress, unanswered, host)],
    });
  }
}

/** Kourier probes every host. */
function* checkKourierProbe(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  const { rules } = readIngressSpec(ingress);
  const isProbed = (host: string): boolean =>
    rules.some(({ hosts, paths }) => hosts.includes(host) && (paths.length === 0 || paths.some(takesProbe)));
  for (const rule of rules) {
    const host = rule.hosts.find((it) => !isProbed(it));
    if (!host) continue;
    yield report('knative/probe-unroutable', rule.field.at('http', 'paths'), {
      message: `Kourier's probe, GET ${host}${PROBE_PATH}, fits no path and gets 404, so the Ingress never becomes Ready although traffic flows. Add a path that takes it, with no header conditions.`,
      subject: host,
      fixes: extraPathFix(snapshot, ingress, rule, host),
    });
  }
}

function takesProbe({ path, headers }: IngressPath): boolean {
  return Object.keys(headers).length === 0 && PROBE_PATH.startsWith(path);
}

function extraPathFix(snapshot: Snapshot, ingress: KubeObject, rule: IngressRule, host: string): Fix[] {
  const isKnative = ({ splits }: IngressPath): boolean =>
    splits.every(({ serviceName }) => knativeServiceNamed(snapshot, namespaceOf(ingress), serviceName));
  // Knative answers the probe itself, whereas any other backend must really serve that path.
  const model = rule.paths.findLast(isKnative) ?? rule.paths.at(-1);
  if (!model) return [];
  const names = model.splits.map(({ serviceName }) => serviceName).join(' and ');
  const description = `Sends ${PROBE_PATH} to ${names}, ${isKnative(model) ? 'where Knative answers the probe' : 'which must not answer it with 404 or 503'}. That path becomes reachable for everyone who can reach ${host}.`;

  const opened = openDesign(snapshot, ingress);
  const isDesigned =
    opened && opened.source !== 'GENERATED' && (opened.source === 'AS_WRITTEN' || designBehind(ingress));
  const read = isDesigned ? readDesign(opened.design) : undefined;
  if (!isDesigned || !read || !('spec' in read)) {
    const { path, headers, ...action } = model.field.record() ?? {};
    return fixBySetting(TITLE, description, [
      rule.field.at('http', 'paths', rule.paths.length),
      { path: PROBE_PATH, ...action },
    ]);
  }
  const { rules } = read.spec;
  const forHost = rules.filter(({ hosts }) => !hosts || expandHosts(hosts).includes(host));
  const source = forHost.findLast(({ to }) => to?.every(({ service }) => !service)) ?? forHost.at(-1);
  const { name, path, when, ...action } = source ?? {};
  const added = { name: 'readiness-probe', path: { prefix: PROBE_PATH }, ...action };
  const design = withValueAt(opened.design, ['spec', 'rules', rules.length], added);
  return [{ title: TITLE, description, objects: [design], deletions: [] }];
}

function envoyFilterFix(
  snapshot: Snapshot,
  ingress: KubeObject,
  gateways: readonly KnativeGateway[],
  host: string,
): Fix[] {
  const objects = gateways.map((gateway) => {
    const labels = podSelectorOf(snapshot, gateway);
    const route = { name: 'knative-probe', match: { path: PROBE_PATH }, direct_response: { status: 200 } };
    const patch = {
      applyTo: 'HTTP_ROUTE',
      match: { context: 'GATEWAY', routeConfiguration: { vhost: { name: virtualHostOf(snapshot, gateway, host) } } },
      patch: { operation: 'INSERT_FIRST', value: route },
    };
    const name = `${namespaceOf(ingress)}-${ingress.metadata.name}-${gateway.name}`;
    return {
      apiVersion: 'networking.istio.io/v1alpha3',
      kind: 'EnvoyFilter',
      metadata: { name: childName(name.replaceAll('.', '-'), '-probe'), namespace: gateway.service.namespace },
      spec: { ...(labels && { workloadSelector: { labels } }), configPatches: [patch] },
    };
  });
  const description = `The gateway answers ${host}${PROBE_PATH} with 200 by itself. No backend is exposed, but Ready then no longer proves that the routes have arrived. It needs the right to write in the gateway's namespace.`;
  return objects.length > 0 ? [{ title: 'Add an EnvoyFilter', description, objects, deletions: [] }] : [];
}

/** Istio names a virtual host after the port of the Gateway's server. */
function virtualHostOf(snapshot: Snapshot, { namespace, name, visibility }: KnativeGateway, host: string): string {
  const gateway = snapshot.get(Kind.IstioGateway, namespace, name);
  const ports = gateway ? Field.of(gateway, 'spec', 'servers').items() : [];
  const plain = ports.find((server) => server.at('port', 'protocol').text()?.toUpperCase() === 'HTTP');
  return `${host}:${plain?.at('port', 'number').number() ?? USUAL_PORTS[visibility]}`;
}

function isAnsweredByFilter(snapshot: Snapshot, gateway: KnativeGateway, host: string): boolean {
  const virtualHost = virtualHostOf(snapshot, gateway, host);
  return [gateway.service.namespace, ISTIO_ROOT_NAMESPACE]
    .flatMap((namespace) => snapshot.list(Kind.EnvoyFilter, namespace))
    .flatMap((filter) => Field.of(filter, 'spec', 'configPatches').items())
    .some((patch) => {
      const route = patch.at('patch', 'value');
      const isForHost =
        (patch.at('match', 'routeConfiguration', 'vhost', 'name').text() ?? virtualHost) === virtualHost;
      const isForProbe = ['path', 'prefix'].some((key) => route.at('match', key).text() === PROBE_PATH);
      const answers = ['direct_response', 'directResponse'].some((key) => route.at(key, 'status').number() === 200);
      return isForHost && isForProbe && answers;
    });
}
