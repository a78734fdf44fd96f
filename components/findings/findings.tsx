import { CircleCheck, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { FindingFilter } from '@/client/generated/graphql';
import { useSource } from '@/client/session';
import { useViewQuery } from '@/client/use-query';
import { Answer, Empty } from '@/components/ui/states';
import { Pager, usePaging } from '@/components/ui/table';
import { FindingLines } from './finding-lines';
import { FindingList } from './finding-list';

export const FindingsQuery = graphql(`
  query Findings($view: ViewInput!, $filter: FindingFilter!, $first: Int!, $after: String) {
    state(view: $view) {
      findings(filter: $filter, first: $first, after: $after) { totalCount nextCursor items { ...FindingFields } }
    }
  }
`);

const PAGE_SIZE = 25;

interface Props {
  readonly filter: FindingFilter;
  readonly empty?: string;
  /** One line for each until it is opened. */
  readonly brief?: boolean;
}

/** The live findings that pass a filter, paged. For a flush Card. */
export function Findings({ filter, empty = 'No findings', brief }: Props): ReactNode {
  const isPartlyHidden = useSource().kinds.some(({ coverage }) => coverage === 'FORBIDDEN');
  const List = brief ? FindingLines : FindingList;
  const paging = usePaging(filter, PAGE_SIZE);
  const result = useViewQuery(FindingsQuery, { filter: { folded: true, ...filter }, ...paging.variables });
  return (
    <Answer of={result}>
      {({ state: { findings } }) => (
        <>
          {findings.totalCount === 0 ? (
            <Empty icon={isPartlyHidden ? EyeOff : CircleCheck} title={empty} />
          ) : (
            <List findings={findings.items} />
          )}
          <Pager paging={paging} page={findings} />
        </>
      )}
    </Answer>
  );
}
