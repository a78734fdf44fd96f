// Knative defines no test of whether a source is safe. Ours is three questions, each answered apart, with its evidence.
// The third is in exposure.ts.

import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { Fix } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Account, type Adapter, accountsOf, templatesOf } from './adapter.ts';
import { type Violation, violationsOf } from './pod-security.ts';
import { excessesOf } from './rbac/excess.ts';
import { type Grant, gapsIn, grantsOf } from './rbac/grants.ts';
import { leastRoleFor } from './rbac/least-role.ts';
import { type Need, needsOf } from './rbac/needs.ts';

/** A concern that was found outweighs what could not be read. */
export const ASSESSMENTS = ['FINE', 'CONCERN', 'UNKNOWN'] as const;
export type Assessment = (typeof ASSESSMENTS)[number];

export interface Answered {
  readonly assessment: Assessment;
  readonly summary: string;
}

export interface AccountRights {
  readonly account: Account;
  readonly isMissing: boolean;
  readonly grants: readonly (Grant & { readonly excesses: readonly string[] })[];
  readonly needs: readonly Need[];
  readonly gaps: readonly Gap[];
  readonly leastRole: Fix | undefined;
}

export interface Rights extends Answered {
  readonly accounts: readonly AccountRights[];
}

export const SECURITY_LEVELS = ['PRIVILEGED', 'BASELINE', 'RESTRICTED'] as const;

export interface Confinement extends Answered {
  /** The strictest Pod Security Standard that it meets. */
  readonly level: (typeof SECURITY_LEVELS)[number] | undefined;
  readonly violations: readonly Violation[];
}

/** Assesses the RBAC rights of the accounts that a source runs as. */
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
      ...(isForeign
        ? [{ cause: 'NOT_READ', reason: 'The account comes with Knative, and is not here.' } as const]
        : []),
      ...gapsIn(snapshot, grants),
      ...gaps,
    ],
    leastRole: leastRoleFor(snapshot, source, account, needs),
  };
}

/** Assesses a source's pods against the Pod Security Standards. */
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
