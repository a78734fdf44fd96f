import { type ReactNode, useEffect, useState } from 'react';
import type { ReviewQuery } from '@/client/generated/graphql';
import type { QueryResult } from '@/client/use-query';
import { Card } from '@/components/ui/page';
import { Answer, Loading } from '@/components/ui/states';
import { PlanDetails } from './plan-details';

/** A busy cluster is planned again all the time, and an answer that comes this soon should not make the page blink. */
const PATIENCE_MS = 500;

interface Props {
  readonly result: QueryResult<ReviewQuery>;
  /** In the place of the verdict's own line. */
  readonly summary?: string;
  readonly offersFixes?: boolean;
}

/** A plan. While a newer one is on its way, it does not pass for current. */
export function PlanAnswer({ result, summary, offersFixes }: Props): ReactNode {
  const isBehind = useIsBehind(result);
  if (!result.isCurrent) {
    return (
      <Card>
        <Loading>Working out what this would do…</Loading>
      </Card>
    );
  }
  return (
    <Answer of={result}>
      {({ plan }) => (
        <PlanDetails
          plan={summary ? { ...plan, verdict: { ...plan.verdict, summary } } : plan}
          offersFixes={offersFixes}
          isBehind={isBehind}
        />
      )}
    </Answer>
  );
}

function useIsBehind({ data, isRefreshing }: QueryResult<ReviewQuery>): boolean {
  const [overdue, setOverdue] = useState<ReviewQuery>();
  useEffect(() => {
    if (!isRefreshing) return;
    const timer = window.setTimeout(() => setOverdue(data), PATIENCE_MS);
    return () => window.clearTimeout(timer);
  }, [isRefreshing, data]);
  return isRefreshing && overdue === data;
}
