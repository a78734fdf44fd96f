// Who could call from inside the cluster: the workloads in view, and then those that policies could tell from them.

import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { ABSENT, isDoubt, known, NO_GUESS, open } from '../../mesh/authorization/facts.ts';
import { identityOf } from '../../mesh/authorization/message.ts';
import { isOfClientAddress, isOfIdentity, type Test } from '../../mesh/authorization/policy.ts';
import { inOwnDomain, type Seen, testHolds } from '../../mesh/authorization/rules.ts';
import { callingPod, identityOfPod } from '../../mesh/callers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { usesOfService } from '../lookup/backend-uses.ts';
import { possibleCallers } from '../lookup/callers.ts';
import { formerCallerOf } from '../lookup/former-callers.ts';
import { podAsClient } from '../trace/authorization.ts';
import type { Client, Way } from '../trace/checkpoints.ts';
import { allGatewayPods } from '../trace/gateway-enforcers.ts';
import type { Sides } from './addresses.ts';
import { testsOn } from './telling-parts.ts';

export interface TellingCaller {
  /** Undefined for one that is not in view. */
  readonly object?: KubeObject;
  /** It and the others in view that the policies take alike. */
  readonly alike?: readonly KubeObject[];
  /** For one that is not in view: its identity, if it has any. */
  readonly identity?: string | undefined;
  /** For one that is not: whether a policy names it, so that it is likely to exist. */
  readonly isNamed?: boolean;
  readonly clients: Sides<Client>;
}

const OTHER = 'other';

export function tellingCallers(
  sides: Sides<Snapshot>,
  members: readonly KubeObject[],
  ways: readonly Way[],
): TellingCaller[] {
  const asked = testsOn(ways).filter((test) => isOfIdentity(test) || isOfClientAddress(test));
  const answersOf = (client: Client): string => {
    const seen = seenOf(sides[1], client);
    const truths = [client.hasIdentity(), ...asked.map((test) => testHolds(test, seen, NO_GUESS))];
    return truths.map((truth) => (isDoubt(truth) ? '?' : Number(truth))).join('');
  };
  const each = members.flatMap((object) => {
    const clients = clientsBetween(sides[0])(sides[1])(object);
    return clients ? { object, clients } : [];
  });
  // Of thousands of workloads, policies tell only a few sorts apart.
  const inView = [...groupBy(each, ({ clients }) => clients.map(answersOf).join()).values()].flatMap((alike) =>
    alike.slice(0, 1).map((first): TellingCaller => ({ ...first, alike: alike.map(({ object }) => object) })),
  );
  const tests = asked.filter(isOfIdentity);
  if (tests.length === 0 && inView.length > 0) return inView;
  const taken = identitiesIn(sides[0]);
  // What gateways send is compared with the routes by which they send it.
  const isRouted = ways.some(
    ({ ending: { backend } }) => backend && usesOfService(sides[0], { ...backend, name: backend.service }).length > 0,
  );
  const gateways = isRouted ? allGatewayPods(sides[0]).map(({ identity }) => identity) : [];
  const strangers = identitiesFor(sides[0], tests).filter(
    ({ identity }) => !taken.has(identity) && !gateways.includes(identity),
  );
  const takesPlainText = ways.some(({ legs }) => legs.some((leg) => leg.type === 'server' && leg.pods.takesPlainText));
  const unseen = [...strangers, ...(takesPlainText ? [{ identity: undefined }] : [])].map((caller): TellingCaller => {
    const client = clientNamed(caller.identity);
    return { ...caller, clients: [client, client] };
  });
  return [...inView, ...unseen];
}

/** A caller of whom only the identity is known, or that it has none. */
export function clientNamed(identity: string | undefined): Client {
  const address = open({ status: 'UNKNOWN', about: 'the caller’s address' });
  return { hasIdentity: () => identity !== undefined, identity: known(identity), address };
}

/** What a proxy sees of a caller, whatever it sends. */
export function seenOf(snapshot: Snapshot, client: Client): Seen {
  const { trustDomain, trustDomainAliases } = meshConfigOf(snapshot);
  const connection = { ...client, peer: client.address, remote: client.address, port: ABSENT, sni: ABSENT };
  return { connection, message: undefined, claim: () => ABSENT, trustDomains: [trustDomain, ...trustDomainAliases] };
}

const clientsBetween = perObject((before: Snapshot) =>
  perObject((after: Snapshot) =>
    perObject((object: KubeObject): Sides<Client> | undefined => {
      const was = callingPod(before, formerCallerOf([before, after], object) ?? object);
      const is = callingPod(after, after.find(refOf(object)) ?? object);
      return was && is && [podAsClient(before, was), podAsClient(after, is)];
    }),
  ),
);

export const identitiesIn = perObject(
  (snapshot: Snapshot): ReadonlySet<string> =>
    new Set(
      possibleCallers(snapshot)
        .flatMap((object) => callingPod(snapshot, object) ?? [])
        .map((pod) => identityOfPod(snapshot, pod)),
    ),
);

/** Each that is named, and each namespace that is named or fits a pattern with each account that fits one. */
function identitiesFor(snapshot: Snapshot, tests: readonly Test[]): { identity: string; isNamed: boolean }[] {
  const { trustDomain, trustDomainAliases } = meshConfigOf(snapshot);
  const valuesOf = (wanted: Test['attribute']): string[] =>
    tests.flatMap(({ attribute, values }) => (attribute === wanted ? values.filter((it) => it !== '*') : []));
  const filled = (pattern: string): string => pattern.replaceAll('*', 'x');
  const principals = valuesOf('principal').map((it) => inOwnDomain(it, [trustDomain, ...trustDomainAliases]));
  const patterns = principals.filter((it) => it.includes('*')).map(filled);
  const named = [
    ...principals.filter((it) => /^[^*/]+\/ns\/[^*/]+\/sa\/[^*/]+$/.test(it)),
    ...valuesOf('account').map((it) => `${trustDomain}/ns/${it.replace('/', '/sa/')}`),
  ];
  const domains = [
    ...valuesOf('trustDomain').map(filled),
    ...patterns.flatMap((it) => /^([^/]{2,})\//.exec(it)?.[1] ?? []),
  ];
  const namespaces = [
    ...valuesOf('namespace').map(filled),
    ...patterns.flatMap((it) => /\/ns\/([^/]+)/.exec(it)?.[1] ?? []),
  ];
  const accounts = patterns.flatMap((it) => /(?:^|\/sa\/)([^/]+)$/.exec(it)?.[1] ?? []);
  const inView = [...identitiesIn(snapshot)].join();
  const others = [...new Set([trustDomain, ...domains])].flatMap((domain) =>
    [...new Set([...namespaces, OTHER])].flatMap((namespace) =>
      [...new Set([OTHER, ...accounts])].map((account) => ({
        identity: identityOf(domain, namespace, account),
        isNamed: namespace !== OTHER && !inView.includes(`/ns/${namespace}/`),
      })),
    ),
  );
  const all = [...named.map((identity) => ({ identity, isNamed: true })), ...others];
  return uniqueBy(all, ({ identity }) => identity).sort((a, b) => Number(b.isNamed) - Number(a.isNamed));
}
