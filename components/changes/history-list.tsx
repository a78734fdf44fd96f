import { History, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ageOf } from '@/client/format';
import { graphql } from '@/client/generated';
import type { ChangeSummaryFragment } from '@/client/generated/graphql';
import { useTab } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import { ChangeStatus, objectsOf, timeOf, titleOf } from './change-summary';
import { changeHref } from './links';

const HistoryQuery = graphql(`
  query History($context: String, $first: Int!, $after: String) {
    history(context: $context, first: $first, after: $after) { totalCount nextCursor items { ...ChangeSummary } }
  }
`);

const POLL_MS = 5_000;

const COLUMNS: readonly Column<ChangeSummaryFragment>[] = [
  {
    title: 'Change',
    className: 'w-2/5 max-w-0 truncate',
    cell: (change) => (
      <TextLink href={changeHref(change.id)} title={titleOf(change)}>
        {titleOf(change)}
      </TextLink>
    ),
  },
  {
    title: 'Objects',
    className: 'w-1/3 max-w-0 truncate',
    cell: (change) => <span title={objectsOf(change)}>{objectsOf(change)}</span>,
  },
  { title: 'State', cell: ({ state }) => <ChangeStatus state={state} /> },
  { title: 'By', className: 'max-w-48 truncate', cell: ({ author }) => <span title={author}>{author}</span> },
  {
    title: 'Age',
    className: 'text-right tabular-nums',
    cell: (change) => (
      <time dateTime={change.startedAt} title={timeOf(change)}>
        {ageOf(change.startedAt)}
      </time>
    ),
  },
  {
    title: 'Actions',
    untitled: true,
    className: 'h-9 py-0! text-right align-middle!',
    cell: (change) =>
      change.canUndo && (
        <ButtonLink
          small
          variant="quiet"
          icon={Undo2}
          href={changeHref(change.id, 'undo')}
          aria-label={`Undo ${titleOf(change)}`}
        >
          Undo
        </ButtonLink>
      ),
  },
];

export function HistoryList(): ReactNode {
  const context = useTab((tab) => tab.context);
  const paging = usePaging(context, 25);
  const result = useQuery(HistoryQuery, { context, ...paging.variables }, { everyMs: POLL_MS });
  const empty = (
    <Empty icon={History} title="Nothing has been applied yet">
      Each draft that is applied is listed here with its effects and its diff, and can be undone.
    </Empty>
  );
  return (
    <Page title="Changes" description="What was applied through Signalbox, by whom and why.">
      <Answer of={result}>
        {({ history }) => (
          <Card flush>
            <Table label="Changes" columns={COLUMNS} rows={history.items} keyOf={({ id }) => id} empty={empty} />
            <Pager paging={paging} page={history} />
          </Card>
        )}
      </Answer>
    </Page>
  );
}
