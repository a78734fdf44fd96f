import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { plainRef } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { uniqueBy } from '@/common/collections';
import { FixOffer } from '@/components/findings/finding-list';
import { type DeliveryReason, findingsBehind } from './causes';

const FindingsQuery = graphql(`
  query TraceCauseFindings($view: ViewInput!, $object: ObjectRefInput!) {
    state(view: $view) { findings(filter: { object: $object }) { items { ...FindingFields } } }
  }
`);

/** The fixes of the findings about what stops a request. */
export function Cures({ reason }: { reason: DeliveryReason }): ReactNode {
  const { data } = useViewQuery(FindingsQuery, { object: plainRef((reason.origin ?? reason).object) });
  const fixes = findingsBehind(reason, data?.state.findings.items ?? []).flatMap((finding) => finding.fixes);
  return uniqueBy(fixes, ({ title }) => title).map((fix) => (
    <div key={fix.title} className="mt-1">
      <FixOffer fix={fix} />
    </div>
  ));
}
