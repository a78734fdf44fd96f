import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/client/format';
import { graphql } from '@/client/generated';
import type { AppliedFieldsFragment } from '@/client/generated/graphql';
import { changeHref } from '@/components/changes/links';
import { ProgressCard } from '@/components/changes/progress-card';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';

graphql(`
  fragment AppliedFields on AppliedChange { changeId changes { action } }
`);

export function Applied({ applied: { changeId, changes } }: { applied: AppliedFieldsFragment }): ReactNode {
  const written = changes.filter(({ action }) => action !== 'NONE');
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
      <Notice tone="ok" title={`Applied: ${counted(written.length, 'object')} written`} action={actions} />
      <ProgressCard id={changeId} />
    </>
  );
}
