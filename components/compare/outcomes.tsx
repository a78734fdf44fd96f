import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RepositoryComparisonFieldsFragment } from '@/client/generated/graphql';
import type { QueryResult } from '@/client/use-query';
import { listed } from '@/common/text';
import { PlanDetails } from '@/components/review/plan-details';
import { VerdictFrame } from '@/components/review/verdict-card';
import { Card } from '@/components/ui/page';
import { Answer, Loading, Notice } from '@/components/ui/states';

graphql(`
  fragment RepositoryComparisonFields on RepositoryComparison {
    verdict { summary }
    unreached
    outcomes {
      environments
      verdict { ...VerdictFields }
      comparison { plan { ...ReviewedPlan } problemPage { items { message location { file line } } } }
    }
  }
`);

interface Props<Data> {
  readonly result: QueryResult<Data>;
  readonly pick: (data: Data) => RepositoryComparisonFieldsFragment | null | undefined;
}

/** One report for each set of environments in which the change does the same. */
export function Outcomes<Data>({ result, pick }: Props<Data>): ReactNode {
  if (!result.isCurrent) {
    return (
      <Card>
        <Loading>Rendering both sides…</Loading>
      </Card>
    );
  }
  return (
    <Answer of={result}>
      {(data) => {
        const comparison = pick(data);
        return comparison && <Reports comparison={comparison} isBehind={result.isRefreshing} />;
      }}
    </Answer>
  );
}

function Reports({
  comparison,
  isBehind,
}: {
  comparison: RepositoryComparisonFieldsFragment;
  isBehind: boolean;
}): ReactNode {
  const { verdict, outcomes, unreached } = comparison;
  return (
    <>
      {outcomes.length !== 1 && <VerdictFrame summary={verdict.summary} isBehind={isBehind} />}
      {outcomes.map(({ environments, verdict: own, comparison: { plan, problemPage } }) => {
        const title = listed(environments, 'and', 8) || 'Outside the environments';
        const problems = problemPage.items.map(({ message, location }) =>
          location ? `${location.file}:${location.line}: ${message}` : message,
        );
        return (
          <section key={environments.join()} aria-label={title} className="flex flex-col gap-4">
            <h2 className="wrap-anywhere border-b pt-2 pb-1 font-semibold text-base">{title}</h2>
            {problems.length > 0 && (
              <Notice tone="error" title="Files that cannot be read">
                {problems.join('\n')}
              </Notice>
            )}
            <PlanDetails plan={{ ...plan, verdict: own }} isBehind={isBehind} offersFixes={false} />
          </section>
        );
      })}
      {unreached.length > 0 && <p className="text-muted">The change does not reach {listed(unreached, 'and', 8)}.</p>}
    </>
  );
}
