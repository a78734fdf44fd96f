import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { AppliedFieldsFragment } from '@/client/generated/graphql';
import { counted } from '@/common/text';
import { changeHref } from '@/components/changes/links';
import { ProgressCard } from '@/components/changes/progress-card';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { reasonsBySubject } from './verdict';

graphql(`
  fragment AppliedFields on AppliedChange { changeId changes { action } verdict { accepted { concern subject message } } }
`);

export function Applied({ applied: { changeId, changes, verdict } }: { applied: AppliedFieldsFragment }): ReactNode {
  const written = changes.filter(({ action }) => action !== 'NONE');
  const accepted = reasonsBySubject(verdict.accepted, 'OUTAGE');
  const actions = (
    <>
      <ButtonLink small href={changeHref(changeId)}>
        See the record
      </ButtonLink>
      <ButtonLink small icon={Undo2} href={changeHref(changeId, 'undo')}>
        Undo
      </ButtonLink>
    </>
  );
  return (
    <>
      <Notice tone="ok" title={`Applied: ${counted(written.length, 'object')} written`} action={actions}>
        {accepted.length > 0 &&
          `The record says that you accepted ${accepted.length === 1 ? `the outage of ${accepted[0]?.subject}` : counted(accepted.length, 'outage')}.`}
      </Notice>
      <ProgressCard id={changeId} />
    </>
  );
}
