import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { capitalised, listed } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { hostsOf } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { exportFieldOf, exportsOf, isExportedTo, type Viewpoint } from '../../mesh/visibility.ts';
import { istioGatewayNamed } from '../../routes/apis/istio/gateways.ts';
import { boundGateways, MESH } from '../../routes/apis/istio/names.ts';
import { resolveName } from '../../routes/apis/istio/registry.ts';
import {
  callersOfRule,
  describeRequestsOf,
  faultFor,
  RULE_TYPES,
  serversMeeting,
  takesRules,
} from '../../routes/checks/rule-callers.ts';
import { objectsNaming } from '../../routes/lookup/route-index.ts';
import { rulesOf } from '../../routes/lookup/route-objects.ts';
import { serviceEntryFor } from '../../routes/table/services.ts';
import { hostOfTarget } from '../../routes/table/targets.ts';
import type { Destination, Rule } from '../../routes/table/types.ts';
import { nameOf, nameOfRule } from '../../routes/wording.ts';
import { report } from '../catalogue.ts';
import { claimMatchesOf } from '../jwt-claims.ts';

/** Some server, or some port of its hosts, takes the type of rule that a VirtualService has. */
export function checkRuleProtocols(snapshot: Snapshot, route: KubeObject): Finding[] {
  const types = RULE_TYPES.filter((type) => Field.of(route, 'spec', type).items().length > 0);
  const [names, hosts, [first]] = [boundGateways(route), hostsOf(route), types];
  if (!first || hosts.length === 0) return [];
  const mismatch = (why: string, related: readonly Field[]): Finding[] => [
    report('istio/protocol-mismatch', Field.of(route, 'spec', first), {
      message: `The \`${first}\` rules of ${nameOf(route)} get no request for ${listed(hosts)}: ${why}.`,
      related,
    }),
  ];
  if (names.includes(MESH)) {
    const targets =
      names.length === 1 && first === 'http' ? hosts.map((it) => resolveName(snapshot, it, undefined)) : [];
    const ports = targets.flatMap((it) => it.ports ?? []);
    const isOpaque = ports.every(({ protocol }) => protocol === 'TCP' || protocol === 'TLS');
    return ports.length > 0 && isOpaque && targets.every((it) => it.ports?.length)
      ? mismatch(
          'the name or appProtocol of each port says TCP or TLS, so sidecars do not read HTTP there',
          ports.map(({ field }) => field),
        )
      : [];
  }
  const gateways = names.map((name) => istioGatewayNamed(snapshot, name));
  if (gateways.some((it) => it?.source !== 'read')) return [];
  const servers = gateways.flatMap((it) => (it ? serversMeeting(it, route) : []));
  if (servers.length === 0 || servers.some((server) => types.some((type) => takesRules(server, type)))) return [];
  const offers = servers.map((server) => {
    const type = RULE_TYPES.find((it) => takesRules(server, it));
    return `the server on port ${server.port} ${type ? `takes \`${type}\` rules` : 'only redirects'}`;
  });
  return mismatch(
    listed([...new Set(offers)]),
    servers.flatMap(({ origin }) => origin ?? []),
  );
}

/** Each proxy that uses a rule can see its destinations. */
export function checkBackendExports(snapshot: Snapshot, route: KubeObject): Finding[] {
  return rulesOf(route).flatMap((rule) =>
    rule.backendRefs.flatMap((ref) => {
      const host = hostOfTarget(ref.target);
      return callersOfRule(snapshot, rule).flatMap(({ viewpoint }) => {
        const fault = viewpoint && faultFor(snapshot, ref, viewpoint);
        if (!viewpoint || fault?.fault !== 'not-exported') return [];
        const target = resolveName(snapshot, host, undefined).object ?? serviceEntryFor(snapshot, host);
        const isHidden = target && !isExportedTo(snapshot, target, viewpoint.namespace);
        return report('istio/backend-not-exported', ref.origin, {
          subject: `${host} ${viewpoint.namespace}`,
          message: `${capitalised(nameOfRule(snapshot, rule))} sends ${describeRequestsOf(snapshot, rule)} to a backend that its proxy cannot see. ${fault.reason}`,
          related: isHidden ? [exportFieldOf(target)] : [],
          fixes: isHidden ? exportFurther(snapshot, target, viewpoint.namespace) : [],
        });
      });
    }),
  );
}

/** A gateway that matches on a token's claims is told to read tokens. */
export function checkClaims(snapshot: Snapshot, route: KubeObject): Finding[] {
  return claimMatchesOf(route).flatMap((match) => {
    const rule = rulesOf(route)[Number(match.path[2])];
    const caller = (rule ? callersOfRule(snapshot, rule) : []).find(
      ({ viewpoint }) => viewpoint?.type === 'GATEWAY' && !mayReadTokens(snapshot, viewpoint, route),
    );
    if (!rule || !caller) return [];
    const claim = `${match.path.at(-1)}`;
    return report('istio/claim-never-set', match, {
      subject: claim,
      message: `${capitalised(nameOfRule(snapshot, rule))} matches on \`${claim}\`, but no RequestAuthentication selects the pods of Istio Gateway ${caller.gateway}, so no request for ${listed(hostsOf(route)) || 'its hosts'} has that claim.`,
    });
  });
}

/** A gateway does not send to a whole Service that the mesh splits by subset. */
export function checkSubsetsUsed(snapshot: Snapshot, route: KubeObject): Finding[] {
  if (boundGateways(route).includes(MESH)) return [];
  return rulesOf(route).flatMap((rule) =>
    destinationsOf(rule).flatMap(({ origin, subset, target }) => {
      const host = hostOfTarget(target);
      const splits = (other: KubeObject): boolean =>
        kindIdOf(other) === Kind.VirtualService &&
        boundGateways(other).every((name) => name === MESH) &&
        rulesOf(other)
          .flatMap(destinationsOf)
          .some((it) => it.subset && hostOfTarget(it.target) === host);
      const inMesh = subset ? undefined : objectsNaming(snapshot, host).find(splits);
      if (!inMesh) return [];
      return report('istio/subsets-bypassed', origin, {
        subject: host,
        message: `${capitalised(nameOfRule(snapshot, rule))} spreads ${describeRequestsOf(snapshot, rule)} over all the pods of ${host}. The subsets that ${nameOf(inMesh)} chooses hold only in the mesh.`,
        related: [Field.of(inMesh, 'spec', 'hosts')],
      });
    }),
  );
}

function destinationsOf({ action }: Rule): readonly Destination[] {
  return action.type === 'forward' ? action.destinations.filter(({ weight }) => weight > 0) : [];
}

function mayReadTokens(snapshot: Snapshot, { namespace, labels }: Viewpoint, route: KubeObject): boolean {
  const selectsProxy = (policy: KubeObject): boolean => {
    const spec = Field.of(policy, 'spec');
    const isAttached = spec.at('targetRef').exists || spec.at('targetRefs').exists;
    return !isAttached && selects(selectorOfLabels(spec.at('selector', 'matchLabels').textMap()), labels);
  };
  return [namespace, meshConfigOf(snapshot).rootNamespace].some(
    (it) =>
      snapshot.list(Kind.RequestAuthentication, it).some(selectsProxy) ||
      whyMayExist(snapshot, Kind.RequestAuthentication, it, route.metadata.name),
  );
}

function exportFurther(snapshot: Snapshot, host: KubeObject, namespace: string): Fix[] {
  const field = exportFieldOf(host);
  const written = field.text()?.split(',') ?? (field.exists ? field.texts() : exportsOf(snapshot, host));
  const names = [...written.map((it) => it.trim()).filter((it) => it && it !== '~'), namespace];
  return fixBySetting(`Export it to ${namespace}`, `Lets the proxies of ${namespace} see ${describeObject(host)}.`, [
    field,
    kindIdOf(host) === Kind.Service ? names.join(',') : names,
  ]);
}
