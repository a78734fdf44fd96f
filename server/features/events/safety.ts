// Knative defines no test of whether a source is safe. Ours is three questions, each answered apart, with its evidence.
import { uniqueBy } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import type { Fix } from '../../model/findings.ts';
import { Kind } from '../../model/kinds.ts';
import { type KubeObject, kindIdOf } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { listed } from '../../model/text.ts';
import { type Account, type Adapter, accountsOf, templatesOf } from './adapter.ts';
import { type Destination, describeDestination, destinationKey, type Reach } from './destination.ts';
import { emissionsOf } from './emissions.ts';
import { type Violation, violationsOf } from './pod-security.ts';
import { excessesOf } from './rbac/excess.ts';
import { type Grant, gapsIn, grantsOf } from './rbac/grants.ts';
import { leastRoleFor } from './rbac/least-role.ts';
import { type Need, needsOf } from './rbac/needs.ts';
import { sinkOf } from './relays.ts';
import { traceFrom } from './trace.ts';

/** A concern that was found outweighs what could not be read. */
export type Assessment = 'FINE' | 'CONCERN' | 'UNKNOWN';

interface Answered {
  readonly assessment: Assessment;
  readonly summary: string;
}

export interface AccountRights {
  readonly account: Account;
  readonly isMissing: boolean;
  readonly grants: readonly (Grant & { readonly excesses: readonly string[] })[];
  readonly needs: readonly Need[];
  readonly gaps: readonly string[];
  readonly leastRole: Fix | undefined;
}

export interface Rights extends Answered {
  readonly accounts: readonly AccountRights[];
}

export interface Confinement extends Answered {
  /** The strictest Pod Security Standard that it meets. */
  readonly level: 'PRIVILEGED' | 'BASELINE' | 'RESTRICTED' | undefined;
  readonly violations: readonly Violation[];
}

export interface Exposure extends Answered {
  /** The sink, and all that its events may get to from there. `reach` is as seen from the source. */
  readonly destinations: readonly Destination[];
}

/** What may it do? */
export function rightsOf(snapshot: Snapshot, source: KubeObject, adapter: Adapter): Rights {
  const accounts = accountsOf(source, adapter).map((account) => rightsOfAccount(snapshot, source, account));
  const answer = (assessment: Assessment, summary: string): Rights => ({ assessment, summary, accounts });
  if (accounts.length === 0) return answer('UNKNOWN', 'Nothing says which service account it runs as.');

  const runsAs = `It runs as ${listed(accounts.map(({ account }) => `${account.namespace}/${account.name}`))}`;
  const excesses = accounts.flatMap(({ grants }) => grants.flatMap((grant) => grant.excesses));
  const concerns = [
    accounts.some(({ isMissing }) => isMissing) && 'does not exist',
    accounts.some(({ needs }) => needs.some(({ granted }) => granted === 'NO')) && 'lacks rights that it needs',
    excesses[0] && `may ${excesses[0]}`,
  ].filter((concern) => typeof concern === 'string');
  if (concerns.length > 0) return answer('CONCERN', `${runsAs}, which ${listed(concerns)}.`);
  if (accounts.some(({ gaps }) => gaps.length > 0))
    return answer('UNKNOWN', `${runsAs}, whose rights are not all known.`);
  return answer('FINE', `${runsAs}, which has no excessive rights.`);
}

function rightsOfAccount(snapshot: Snapshot, source: KubeObject, account: Account): AccountRights {
  const { namespace, name, field } = account;
  const grants = grantsOf(snapshot, namespace, name);
  const { needs, gaps } = needsOf(snapshot, source, grants);
  const onlyWatches = kindIdOf(source) === Kind.ApiServerSource;
  // The account of a shared adapter is installed with Knative, so a view without it lacks its bindings too.
  const isForeign = namespace !== source.metadata.namespace && !snapshot.get(Kind.ServiceAccount, namespace, name);
  return {
    account,
    isMissing: !!field && name !== 'default' && snapshot.lacks(Kind.ServiceAccount, namespace, name),
    grants: grants.map((grant) => ({ ...grant, excesses: excessesOf(grant, onlyWatches) })),
    needs,
    gaps: [
      ...(isForeign ? ['The account comes with Knative, and is not here.'] : []),
      ...gapsIn(snapshot, grants),
      ...gaps,
    ],
    leastRole: leastRoleFor(snapshot, source, account, needs),
  };
}

/** How does it run? */
export function confinementOf(source: KubeObject, adapter: Adapter): Confinement {
  const templates = templatesOf(source, adapter);
  if (templates.length === 0) {
    return { assessment: 'UNKNOWN', summary: 'There is no pod template to look at.', level: undefined, violations: [] };
  }
  const violations = templates.flatMap(violationsOf);
  const grave = violations.filter(({ standard }) => standard === 'BASELINE').map(({ text }) => text);
  if (grave.length > 0) {
    const summary = `It breaks the baseline Pod Security Standard: ${listed(grave)}.`;
    return { assessment: 'CONCERN', summary, level: 'PRIVILEGED', violations };
  }
  return violations.length > 0
    ? {
        assessment: 'FINE',
        summary: 'It meets the baseline Pod Security Standard, but not the restricted one.',
        level: 'BASELINE',
        violations,
      }
    : {
        assessment: 'FINE',
        summary: 'It meets the restricted Pod Security Standard.',
        level: 'RESTRICTED',
        violations,
      };
}

/** Where do its events go? */
export function exposureOf(snapshot: Snapshot, source: KubeObject): Exposure {
  const { namespace } = source.metadata;
  const traces = emissionsOf(snapshot, source).map(({ event }) => traceFrom(snapshot, source, event));
  const passed = traces
    .flatMap(({ hops }) => hops.flatMap(({ steps }) => steps))
    .filter(({ verdict }) => verdict !== 'FAIL');
  const reached = [
    sinkOf(snapshot, source),
    ...passed.flatMap(({ relay }) => [relay.subscriber, relay.deadLetter ?? []].flat()),
  ];
  const destinations = uniqueBy(reached, destinationKey).map((each) => ({
    ...each,
    reach: reachFrom(namespace, each),
  }));

  const named = (reach: Reach): string =>
    listed(destinations.filter((each) => each.reach === reach).map(describeDestination));
  const leaks = [
    named('OUTSIDE_CLUSTER') && `out of the cluster, to ${named('OUTSIDE_CLUSTER')}`,
    named('OTHER_NAMESPACE') && `out of its namespace, to ${named('OTHER_NAMESPACE')}`,
  ].filter(Boolean);
  const payload = describePayload(source);
  const answer = (assessment: Assessment, text: string): Exposure => ({
    assessment,
    summary: `${text}${payload}`,
    destinations,
  });
  if (leaks.length > 0) return answer('CONCERN', `Its events can go ${leaks.join(', and ')}.`);
  if (named('UNKNOWN')) return answer('UNKNOWN', `It is not known where ${named('UNKNOWN')} leads.`);
  const isCutShort = traces.some((trace) => trace.isCutShort) || destinations.some(({ state }) => state === 'UNKNOWN');
  if (isCutShort) return answer('UNKNOWN', 'Its events may go further than can be read here.');
  return answer(sendsSecrets(source) ? 'CONCERN' : 'FINE', `Its events stay in ${namespace}.`);
}

function reachFrom(namespace: string | undefined, { reach, ref, field }: Destination): Reach {
  if (reach === 'OUTSIDE_CLUSTER' || reach === 'UNKNOWN' || field.object.metadata.namespace === namespace) return reach;
  return ref?.namespace === namespace ? 'SAME_NAMESPACE' : 'OTHER_NAMESPACE';
}

function describePayload(source: KubeObject): string {
  if (!sendsWholeObjects(source)) return '';
  return ` In mode Resource they hold whole objects${sendsSecrets(source) ? ', with the data of Secrets' : ''}.`;
}

function sendsWholeObjects(source: KubeObject): boolean {
  return kindIdOf(source) === Kind.ApiServerSource && Field.of(source, 'spec', 'mode').text() === 'Resource';
}

function sendsSecrets(source: KubeObject): boolean {
  const resources = Field.of(source, 'spec', 'resources').items();
  return sendsWholeObjects(source) && resources.some((resource) => resource.at('kind').text() === 'Secret');
}
