// Rules that do not fit the ports, the TLS modes or the addresses of the proxies that they bind.

import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { capitalised, listed, sortedUnique } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { covers, parsePrefix, parseRange } from '../../bgp/address.ts';
import {
  isOfClientAddress,
  isOfIdentity,
  needsHttp,
  policyOf,
  type Rule,
  testsOf,
} from '../../mesh/authorization/policy.ts';
import { ruleHolds } from '../../mesh/authorization/rules.ts';
import { appliedRules } from '../../mesh/destination-rules.ts';
import { clientTlsOf, tlsSentTo } from '../../mesh/mutual-tls.ts';
import { nameOfRule } from '../../routes/trace/authorization-words.ts';
import { gatewayPodsAt } from '../../routes/trace/gateway-enforcers.ts';
import { declaredPorts } from '../../workloads/templates.ts';
import { report } from './catalogue.ts';
import { describeSites, proxiesOf, type Site, type SitePort, sitesOf } from './sites.ts';

const PRIVATE_RANGES = [
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  'fc00::/7',
  'fe80::/10',
  '::1/128',
].flatMap((it) => parsePrefix(it) ?? []);

/** Whether the rule's ports leave this one open to it. */
function mayMatchOn(rule: Rule, { port }: SitePort): boolean {
  return (
    ruleHolds(
      rule,
      ({ attribute, values, negated }) => attribute !== 'port' || values.includes(`${port}`) !== negated,
    ) === true
  );
}

/** Stays the same when rules are inserted above it. */
function subjectOf(rule: Rule): string {
  return testsOf(rule)
    .flatMap(({ values }) => values)
    .join();
}

export function checkTcpPorts(snapshot: Snapshot, object: KubeObject): Finding[] {
  const { action, rules } = policyOf(object);
  const withHttp = action === 'ALLOW' || action === 'DENY' ? rules.filter((it) => testsOf(it).some(needsHttp)) : [];
  const sites = withHttp.length > 0 ? proxiesOf(snapshot, object) : [];
  const hasOnlyTcp = sites.every(({ ports }) => ports.every(({ isTcp }) => isTcp));
  return withHttp.flatMap((rule) => {
    const named = testsOf(rule).flatMap(({ attribute, negated, values }) =>
      attribute === 'port' && !negated ? values : [],
    );
    const isHit = (it: SitePort): boolean =>
      it.isTcp && (action === 'DENY' ? mayMatchOn(rule, it) : hasOnlyTcp || named.includes(`${it.port}`));
    const hit = sites.filter(({ ports }) => ports.some(isHit));
    if (hit.length === 0) return [];
    const numbers = sortedUnique(hit.flatMap(({ ports }) => ports.filter(isHit).map(({ port }) => `${port}`)));
    const start = `${capitalised(nameOfRule(rule.field))} has HTTP fields, which cannot be judged on the TCP port ${listed(numbers)} of ${describeSites(hit)}.`;
    const subject = subjectOf(rule);
    return action === 'DENY'
      ? report('policy/deny-closes-tcp', rule.field, { subject, message: `${start} There it refuses without them.` })
      : report('policy/http-rule-on-tcp', rule.field, { subject, message: `${start} There it allows nothing.` });
  });
}

export function checkRulePorts(snapshot: Snapshot, object: KubeObject): Finding[] {
  const tests = policyOf(object).rules.flatMap(testsOf);
  const fields = tests.flatMap(({ attribute, field }) => (attribute === 'port' ? field.items() : []));
  const sites = fields.length > 0 ? sitesOf(snapshot, object) : [];
  return fields.flatMap((field) =>
    servicePortFinding(sites, field, Number(field.value), (port) => [[field, `${port}`]]),
  );
}

export function checkModePorts(snapshot: Snapshot, object: KubeObject): Finding[] {
  const modes = Field.of(object, 'spec', 'portLevelMtls');
  return modes.entries().flatMap(([key, field]) =>
    servicePortFinding(sitesOf(snapshot, object), field, Number(key), (port) => [
      [field, undefined],
      [modes.at(`${port}`), field.value],
    ]),
  );
}

function servicePortFinding(
  sites: readonly Site[],
  field: Field,
  number: number,
  editsFor: (port: number) => [Field, unknown][],
): Finding[] {
  const ports = sites.flatMap((site) => site.ports);
  const declared = sites.flatMap(({ pod }) => (pod ? declaredPorts(pod.template) : []));
  const meant = uniqueBy(
    ports.filter(({ servicePort }) => servicePort === number),
    ({ port }) => port,
  );
  const [first] = meant;
  if (!first || [...ports, ...declared].some(({ port }) => port === number)) return [];
  const fixes = fixBySetting(`Use port ${first.port}`, "Names the pod's port.", ...editsFor(first.port));
  return [
    report('policy/service-port', field, {
      subject: `${number}`,
      message: `${describeObject(field.object)} names ${number}, a port of ${describeObject(first.service)}. Policies see the pod's port, which is ${first.port}.`,
      fixes: meant.length === 1 ? fixes : [],
    }),
  ];
}

export function checkIdentities(snapshot: Snapshot, object: KubeObject): Finding[] {
  const rules = policyOf(object).rules.filter((rule) => testsOf(rule).some(isOfIdentity));
  const sidecars = rules.length > 0 ? proxiesOf(snapshot, object).filter(({ proxy }) => proxy !== 'GATEWAY') : [];
  const isMutual = ({ pod }: Site, { service, servicePort, port }: SitePort): boolean => {
    const { trafficPolicy, subsets } = appliedRules(snapshot, undefined, hostOfService(service), pod?.namespace ?? '');
    const clients = [undefined, ...subsets].map((subset) => clientTlsOf(subset, trafficPolicy, servicePort));
    return !pod || clients.some((client) => tlsSentTo(snapshot, client, pod, port) === 'ISTIO_MUTUAL');
  };
  return rules.flatMap((rule) => {
    const met = sidecars.flatMap((site) =>
      site.ports.filter((it) => mayMatchOn(rule, it)).map((port) => ({ site, port })),
    );
    if (met.length === 0 || met.some(({ site, port }) => isMutual(site, port))) return [];
    return report('policy/identity-without-mtls', testsOf(rule).find(isOfIdentity)?.field ?? rule.field, {
      subject: subjectOf(rule),
      message: `${capitalised(nameOfRule(rule.field))} goes by the caller's identity, but all callers send plain text to ${describeSites(met.map(({ site }) => site))}, and so have none.`,
    });
  });
}

export function checkSourceAddresses(snapshot: Snapshot, object: KubeObject): Finding[] {
  const isPublic = (value: string): boolean => {
    const range = parseRange(value);
    return !!range && range.length > 0 && !PRIVATE_RANGES.some((it) => covers(it, range));
  };
  const tests = policyOf(object)
    .rules.flatMap(testsOf)
    .filter((it) => isOfClientAddress(it) && it.values.some(isPublic));
  const gateways = (tests.length > 0 ? proxiesOf(snapshot, object) : [])
    .filter(({ proxy }) => proxy === 'GATEWAY')
    .map(({ enforcer: { name, namespace, labels } }) => gatewayPodsAt(snapshot, name, { namespace, labels }));
  return tests.flatMap(({ attribute, field, values }) => {
    const service = gateways.find(
      (it) => it.hidesClient && (attribute === 'peer' || (it.trustedProxies === 0 && !it.takesProxyProtocol)),
    )?.hidesClient;
    if (!service) return [];
    const ranges = listed(values.filter(isPublic), 'and', 3);
    return report('policy/source-address-lost', field, {
      subject: ranges,
      message: `${capitalised(nameOfRule(field))} goes by ${ranges}, but ${describeObject(service)} does not have \`externalTrafficPolicy: Local\`, so the gateway sees a node's address in place of the client's.`,
      related: [Field.of(service, 'spec', 'externalTrafficPolicy')],
    });
  });
}
