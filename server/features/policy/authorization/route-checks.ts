// Where a gateway and the sidecars behind it disagree.
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { capitalised, listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { ABSENT, NO_GUESS } from '../../mesh/authorization/facts.ts';
import { isOfIdentity, type Policy, type TokenRule } from '../../mesh/authorization/policy.ts';
import { ruleHolds, testHolds } from '../../mesh/authorization/rules.ts';
import { hostsServedBy } from '../../routes/lookup/served-hosts.ts';
import { tablesFor } from '../../routes/lookup/tables.ts';
import { rowsOfRoute } from '../../routes/table/rows.ts';
import type { Destination, HostTable } from '../../routes/table/types.ts';
import { type Backend, resolveBackend } from '../../routes/trace/backends.ts';
import { connectionTo, gatewayAsClient } from '../../routes/trace/checkpoints.ts';
import { type GatewayPods, gatewayPodsOf } from '../../routes/trace/gateway-enforcers.ts';
import { type ServerPods, serversOf } from '../../routes/trace/sidecar-enforcers.ts';
import { arrivalAt } from '../../routes/trace/walk.ts';
import { nameOf } from '../../routes/wording.ts';
import { report } from './catalogue.ts';
import { tokenTestsOf } from './scope-checks.ts';

/** From one of Istio's gateways to a backend that has policies. */
interface Hop {
  readonly table: HostTable;
  readonly gateway: GatewayPods;
  readonly destination: Destination;
  readonly backend: Backend;
  readonly servers: readonly ServerPods[];
}

export function checkGatewayHops(snapshot: Snapshot, route: KubeObject): Finding[] {
  return hopsOf(snapshot, route).flatMap((hop) => [...shutOut(hop), ...tokensLost(hop)]);
}

function hopsOf(snapshot: Snapshot, route: KubeObject): Hop[] {
  return hostsServedBy(snapshot, route)
    .flatMap((host) => tablesFor(snapshot, host))
    .flatMap((table) => {
      const gateway = gatewayPodsOf(snapshot, table);
      if (!gateway) return [];
      return rowsOfRoute(table, route).flatMap((row) => {
        const { probe, action } = row.rule;
        const destinations = !probe && action.type === 'forward' ? action.destinations : [];
        return destinations.flatMap((destination): Hop[] => {
          const resolution = resolveBackend(snapshot, destination, arrivalAt(table, table.port ?? 80, row));
          if (resolution.state !== 'backend' || destination.weight === 0) return [];
          const { backend } = resolution;
          const servers = serversOf(snapshot, backend, table.viewpoint);
          return servers.length > 0 ? [{ table, gateway, destination, backend, servers }] : [];
        });
      });
    });
}

function shutOut({ table, gateway, destination, backend, servers }: Hop): Finding[] {
  const allowsAt = ({ enforcer }: ServerPods): Policy[] =>
    enforcer?.policies.filter(({ action }) => action === 'ALLOW') ?? [];
  const isClosed = (pods: ServerPods): boolean => {
    const { enforcer } = pods;
    if (!enforcer || enforcer.doubt || enforcer.unread || allowsAt(pods).length === 0) return false;
    const connection = connectionTo(
      { type: 'server', backend, pods, isProxied: true },
      gatewayAsClient(gateway, table),
    );
    const seen = { connection, message: undefined, claim: () => ABSENT, trustDomains: enforcer.trustDomains };
    return !allowsAt(pods)
      .flatMap(({ rules }) => rules)
      .some((rule) => ruleHolds(rule, (test) => !isOfIdentity(test) || testHolds(test, seen, NO_GUESS)));
  };
  if (!servers.every(isClosed)) return [];
  const policies = [...new Set(servers.flatMap(allowsAt).map(({ object }) => object))];
  const service = `${backend.namespace}/${backend.service}`;
  return [
    report('policy/gateway-shut-out', destination.origin, {
      subject: service,
      message: `${nameOf(destination.origin.object)} sends requests to ${service}, but no rule of ${listed(policies.map(describeObject), 'or', 3)} admits ${gateway.enforcer.name}${gateway.identity ? `, which calls as ${gateway.identity}` : ''}.`,
      related: policies.map((object) => ({ object, path: ['spec'] })),
    }),
  ];
}

function tokensLost({ gateway: { enforcer }, backend, servers }: Hop): Finding[] {
  const { tokenRules, tokenDoubt } = enforcer;
  const isFirst = (rule: TokenRule): boolean => tokenRules.find(({ issuer }) => issuer === rule.issuer) === rule;
  return (tokenDoubt ? [] : tokenRules)
    .filter((rule) => !rule.forwards && isFirst(rule))
    .flatMap(({ field, issuer = 'its issuer' }) => {
      const [needy] = servers
        .flatMap((it) => (it.enforcer?.tokenRules.some((rule) => rule.issuer === issuer) ? it.enforcer.policies : []))
        .filter((policy) => !policy.doubt && tokenTestsOf(policy).length > 0);
      if (!needy) return [];
      return report('policy/token-not-forwarded', field, {
        subject: issuer,
        message: `${capitalised(enforcer.name)} removes the tokens of ${issuer} once ${describeObject(field.object)} has checked them, but ${describeObject(needy.object)} needs them at ${backend.namespace}/${backend.service}.`,
        related: tokenTestsOf(needy)
          .slice(0, 1)
          .map((test) => test.field),
        fixes: fixBySetting('Forward the token', 'Sets forwardOriginalToken, so that backends get it too.', [
          field.at('forwardOriginalToken'),
          true,
        ]),
      });
    });
}
