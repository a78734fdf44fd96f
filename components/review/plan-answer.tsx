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
  readonly offersFixes?: boolean;
}

/** A plan. While a newer one is on its way, it does not pass for current. */
export function PlanAnswer({ result, offersFixes }: Props): ReactNode {
  const isBehind = useLasting(result.isRefreshing, PATIENCE_MS);
  if (!result.isCurrent) {
    return (
      <Card>
        <Loading>Working out what this would do…</Loading>
      </Card>
    );
  }
  return (
    <Answer of={result}>
      {({ plan }) => <PlanDetails plan={plan} offersFixes={offersFixes} isBehind={isBehind} />}
    </Answer>
  );
}

/** True once `condition` has held for this long. */
function useLasting(condition: boolean, ms: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    if (!condition) return setLasted(false);
    const timer = window.setTimeout(() => setLasted(true), ms);
    return () => window.clearTimeout(timer);
  }, [condition, ms]);
  return condition && hasLasted;
}
