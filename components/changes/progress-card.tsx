import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { ProgressFieldsFragment, StepReadiness, StepStanding } from '@/client/generated/graphql';
import { useTab } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { ActionBadge } from '@/components/review/change-card';
import { Status } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Answer } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment ProgressFields on ChangeProgress { action standing readiness message object { ...RefFields } }
`);

const ProgressQuery = graphql(`
  query ChangeProgress($context: String, $id: ID!) { change(context: $context, id: $id) { progress { ...ProgressFields } } }
`);

const POLL_MS = 2_000;

const WORDS: Readonly<Record<StepReadiness | StepStanding, readonly [Tone, string]>> = {
  READY: ['ok', 'Ready'],
  STORED: ['ok', 'Done'],
  WAITING: ['warning', 'Waiting'],
  FAILING: ['error', 'Failing'],
  WRITTEN: ['ok', 'Done'],
  NOT_WRITTEN: ['neutral', 'As it was before'],
  EDITED_SINCE: ['neutral', 'Changed since'],
};

const COLUMNS: readonly Column<ProgressFieldsFragment>[] = [
  { title: 'Action', className: 'w-24', cell: ({ action }) => <ActionBadge action={action} /> },
  { title: 'Object', className: 'w-2/5 max-w-0', cell: ({ object }) => <ObjectLink object={object} /> },
  { title: 'Now', cell: (progress) => <Now progress={progress} /> },
];

/** Follows a change's objects, and shows the condition that holds any of them back. */
export function ProgressCard({ id }: { id: string }): ReactNode {
  const context = useTab((tab) => tab.context);
  const result = useQuery(ProgressQuery, { context, id }, { everyMs: POLL_MS });
  return (
    <Answer of={result}>
      {({ change }) =>
        change &&
        change.progress.length > 0 && (
          <Card flush title="Objects" description="in the order of writing">
            <Table label="Objects" columns={COLUMNS} rows={change.progress} keyOf={({ object }) => keyOfRef(object)} />
          </Card>
        )
      }
    </Answer>
  );
}

function Now({ progress: { standing, readiness, message } }: { progress: ProgressFieldsFragment }): ReactNode {
  const [tone, words] = WORDS[readiness ?? standing];
  return (
    <span className="flex flex-wrap gap-x-3">
      <Status tone={tone}>{words}</Status>
      {message && <span className="wrap-anywhere text-muted">{message}</span>}
    </span>
  );
}
