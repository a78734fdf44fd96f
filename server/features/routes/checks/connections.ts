import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { capitalised, listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { hostsOf } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatLabels, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isExportedToAll, oldestFirst } from '../../mesh/visibility.ts';
import { type ConnectionRoute, connectionRoutesOf } from '../apis/istio/connections.ts';
import { boundGateways, MESH } from '../apis/istio/names.ts';
import { report } from '../catalogue.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { nameOfRule } from '../wording.ts';
import { moveUp } from './move-up.ts';

/**
 * Each `tcp` and `tls` rule gets some connection. Their matches turn on the caller, or are dropped before they reach a
 * table, so they are compared with each other and not searched as requests are.
 */
export function checkConnectionRules(snapshot: Snapshot, route: KubeObject): Finding[] {
  if (kindIdOf(route) !== Kind.VirtualService) return [];
  return (['tcp', 'tls'] as const).flatMap((type) => {
    const own = connectionRoutesOf(route, type);
    if (own.length === 0) return [];
    const older = objectsAhead(snapshot, route).flatMap((it) => connectionRoutesOf(it, type));
    const verdicts = own.map((match, index) => ({
      match,
      taker: [...older, ...own.slice(0, index)].find((it) => it.rule !== match.rule && takesAll(it, match)),
    }));
    return [...groupBy(verdicts, ({ match }) => match.rule)].flatMap(([rule, ofRule]) => {
      const dead = ofRule.flatMap(({ match, taker }) => (taker ? { match, taker } : []));
      const isRule = dead.length === ofRule.length;
      return (isRule ? [dead] : dead.map((it) => [it])).map((some) => {
        const takers = [...new Set(some.map(({ taker }) => taker.rule))];
        const subject = some.map(({ match }) => describe(match)).join(', or ');
        const name = nameOfRule(snapshot, rule);
        const how =
          type === 'tls' ? 'already claims one of its names, and Istio drops such a match whole' : 'takes them all';
        const origin = isRule ? rule.origin : (some[0]?.match.match.origin ?? rule.origin);
        return report(isRule ? 'route/shadowed-rule' : 'route/shadowed-match', origin, {
          subject: `${type} ${subject}`,
          message: `${isRule ? capitalised(name) : `A match of ${name}`} never gets a connection (\`${subject}\`): ${listed(
            takers.map((it) => nameOfRule(snapshot, it, rule)),
            'or',
          )} ${how}.`,
          related: takers.map((it) => it.origin),
          fixes: isRule
            ? moveUp(
                snapshot,
                rule,
                takers.map((taker) => [taker]),
              )
            : [],
        });
      });
    });
  });
}

/** The VirtualServices that come first wherever this one applies. */
function objectsAhead(snapshot: Snapshot, route: KubeObject): KubeObject[] {
  const hosts = hostsOf(route);
  const rivals = oldestFirst(objectsNaming(snapshot, hosts[0] ?? '')).filter(
    (it) => kindIdOf(it) === Kind.VirtualService && isExportedToAll(snapshot, it),
  );
  return rivals
    .slice(0, Math.max(0, rivals.indexOf(route)))
    .filter((it) => hosts.every((host) => hostsOf(it).includes(host)));
}

/** An exact name beats a wildcard in any order, so only an equal one takes a `tls` match's connections. */
function takesAll(earlier: ConnectionRoute, later: ConnectionRoute): boolean {
  const gateways = gatewaysOf(later);
  const coversCallers =
    selects(selectorOfLabels(earlier.sourceLabels), later.sourceLabels) &&
    (!earlier.sourceNamespace || earlier.sourceNamespace === later.sourceNamespace);
  return (
    earlier.match.conditions.length === 0 &&
    (!earlier.port || earlier.port === later.port) &&
    gateways.length > 0 &&
    gateways.every((name) => gatewaysOf(earlier).includes(name)) &&
    // A gateway does not test a connection's source.
    (coversCallers || !gateways.includes(MESH)) &&
    (later.rule.origin.path[1] === 'tcp' || later.sniHosts.some((name) => earlier.sniHosts.includes(name)))
  );
}

function gatewaysOf({ rule, gateways }: ConnectionRoute): string[] {
  return boundGateways(rule.origin.object).filter((name) => gateways.length === 0 || gateways.includes(name));
}

function describe({ sniHosts, port, sourceLabels, sourceNamespace, match }: ConnectionRoute): string {
  const subnets = Field.of(match.origin.object, ...match.origin.path, 'destinationSubnets').texts();
  const terms = {
    SNI: sniHosts.join(', '),
    port,
    to: subnets.join(', '),
    from: [sourceNamespace, formatLabels(sourceLabels)].filter(Boolean).join(' '),
  };
  return (
    Object.entries(terms)
      .flatMap(([name, value]) => (value ? `${name} ${value}` : []))
      .join(' and ') || 'any'
  );
}
