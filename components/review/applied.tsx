import type { ReactNode } from 'react';
import { counted } from '@/client/format';
import { graphql } from '@/client/generated';
import type { AppliedFieldsFragment } from '@/client/generated/graphql';
import { refKey } from '@/client/refs';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { ActionBadge } from './change-card';

graphql(`
  fragment AppliedFields on AppliedChange { changeId changes { action object { ...RefFields } } }
`);

export function Applied({ applied }: { applied: AppliedFieldsFragment }): ReactNode {
  const written = applied.changes.filter(({ action }) => action !== 'NONE');
  return (
    <>
      <Notice tone="ok" title={`Applied: ${counted(written.length, 'object')} written`} />
      <Card flush>
        <ul className="divide-y">
          {written.map(({ action, object }) => (
            <li key={refKey(object)} className="flex items-center gap-3 px-4 py-2">
              <ActionBadge action={action} />
              <ObjectLink object={object} />
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
