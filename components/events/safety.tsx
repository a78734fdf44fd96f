import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type {
  EventAccountFieldsFragment,
  EventAssessment,
  EventReach,
  EventSourceFieldsFragment,
} from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { FixOffer } from '@/components/findings/finding-list';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Badge, Status } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Code, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Assessment, Destination } from './parts';

graphql(`
  fragment EventAccountFields on EventAccount {
    namespace name analysisGaps { ...GapFields }
    needs { apiGroup resource namespace granted missingVerbs }
    grants {
      binding { ...RefFields }
      namespace roleKind roleName group excesses
      rules { verbs apiGroups resources resourceNames nonResourceURLs }
    }
    leastRole { ...FixFields }
  }
`);

type Grant = EventAccountFieldsFragment['grants'][number];

const REACHES: Readonly<Record<EventReach, readonly [string, Tone]>> = {
  SAME_NAMESPACE: ['Same namespace', 'neutral'],
  OTHER_NAMESPACE: ['Another namespace', 'warning'],
  OUTSIDE_CLUSTER: ['Outside the cluster', 'warning'],
  UNKNOWN: ['Unknown', 'neutral'],
};

export function RightsCard({ rights }: Pick<EventSourceFieldsFragment, 'rights'>): ReactNode {
  return (
    <Question title="What may it do?" answer={rights}>
      {rights.accounts.map((account) => (
        <Account key={account.name} account={account} />
      ))}
    </Question>
  );
}

export function ConfinementCard({ confinement }: Pick<EventSourceFieldsFragment, 'confinement'>): ReactNode {
  return (
    <Question title="How does it run?" answer={confinement}>
      <ul className="flex flex-col gap-1 empty:hidden">
        {confinement.violations.map(({ standard, text, origin }) => (
          <li
            key={`${keyOfRef(origin.object)} ${origin.path} ${text}`}
            className="flex items-baseline justify-between gap-2"
          >
            <TextLink href={objectHref(origin.object, origin.path)} className="first-letter:uppercase">
              {text}
            </TextLink>
            <Badge tone={standard === 'BASELINE' ? 'warning' : 'neutral'}>{`Breaks ${standard.toLowerCase()}`}</Badge>
          </li>
        ))}
      </ul>
    </Question>
  );
}

export function ExposureCard({ exposure }: Pick<EventSourceFieldsFragment, 'exposure'>): ReactNode {
  return (
    <Question title="Where do its events go?" answer={exposure}>
      <ul className="flex flex-col gap-1">
        {exposure.destinations.map((to) => (
          <li
            key={to.ref ? keyOfRef(to.ref) : (to.uri ?? to.problem)}
            className="flex items-baseline justify-between gap-2"
          >
            <Destination to={to} />
            <Badge tone={REACHES[to.reach][1]}>{REACHES[to.reach][0]}</Badge>
          </li>
        ))}
      </ul>
    </Question>
  );
}

interface QuestionProps {
  readonly title: string;
  readonly answer: { readonly assessment: EventAssessment; readonly summary: string };
  /** The evidence. */
  readonly children: ReactNode;
}

function Question({ title, answer, children }: QuestionProps): ReactNode {
  return (
    <Card title={title} actions={<Assessment of={answer} />}>
      <div className="flex flex-col gap-3">
        <p className="wrap-anywhere">{answer.summary}</p>
        {children}
      </div>
    </Card>
  );
}

function Account({
  account: { name, needs, grants, analysisGaps: gaps, leastRole },
}: {
  account: EventAccountFieldsFragment;
}): ReactNode {
  // What every account has is the same for all sources, and would bury the rest.
  const common = grants.filter(({ group, excesses }) => group && excesses.length === 0);
  const own = grants.filter((grant) => !common.includes(grant));
  return (
    <>
      {needs.length > 0 && <Needs needs={needs} />}
      {leastRole && <FixOffer fix={leastRole} />}
      {own.length === 0 && gaps.length === 0 && <p className="text-muted">{`No binding names ${name}.`}</p>}
      {own.map((grant) => (
        <GrantEvidence key={keyOfRef(grant.binding)} grant={grant} />
      ))}
      {common.length > 0 && (
        <details>
          <summary className="text-muted">{`${counted(common.length, 'binding')} through its groups`}</summary>
          <div className="mt-2 flex flex-col gap-3">
            {common.map((grant) => (
              <GrantEvidence key={keyOfRef(grant.binding)} grant={grant} />
            ))}
          </div>
        </details>
      )}
      <SourceGaps isOpen gaps={gaps} />
    </>
  );
}

function Needs({ needs }: Pick<EventAccountFieldsFragment, 'needs'>): ReactNode {
  return (
    <ul aria-label="Rights that it needs" className="flex flex-col gap-1">
      {needs.map(({ apiGroup, resource, namespace, granted, missingVerbs }) => (
        <li key={`${apiGroup} ${resource} ${namespace}`} className="flex items-baseline justify-between gap-2">
          <span>
            Needs <Code>{apiGroup ? `${resource}.${apiGroup}` : resource}</Code> {describeScope(namespace)}
          </span>
          {granted === 'YES' && <Status tone="ok">Granted</Status>}
          {granted === 'NO' && <Status tone="error">{`Lacks ${missingVerbs.join(', ')}`}</Status>}
          {granted === 'UNKNOWN' && <Status>Unknown</Status>}
        </li>
      ))}
    </ul>
  );
}

function GrantEvidence({
  grant: { binding, namespace, roleKind, roleName, group, rules, excesses },
}: {
  grant: Grant;
}): ReactNode {
  const lines = (rules ?? []).map(({ verbs, apiGroups, resources, resourceNames, nonResourceURLs }) => {
    const groups = apiGroups.some(Boolean) ? ` (${apiGroups.map((each) => each || 'core').join(', ')})` : '';
    const only = resourceNames.length > 0 ? `, only ${resourceNames.join(', ')}` : '';
    return `${verbs.join(', ')} on ${[...resources, ...nonResourceURLs].join(', ')}${groups}${only}`;
  });
  return (
    <div className="flex flex-col gap-1 rounded-md border px-3 py-2">
      <p>
        <ObjectLink object={binding} />{' '}
        {`gives ${group ? `the group ${group} ` : ''}${roleKind} ${roleName} ${describeScope(namespace)}`}{' '}
        {excesses.length > 0 && <Badge tone="warning">Excessive</Badge>}
      </p>
      {[...new Set(lines)].map((line) => (
        <p key={line} className="wrap-anywhere font-mono text-muted text-xs">
          {line}
        </p>
      ))}
    </div>
  );
}

function describeScope(namespace: string | null | undefined): string {
  return namespace ? `in ${namespace}` : 'across the cluster';
}
