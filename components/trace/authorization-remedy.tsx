import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { TraceFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { FixOffer } from '@/components/findings/finding-list';
import { Notice } from '@/components/ui/states';
import { Sentence } from '@/components/ui/text';
import { formOf, requestOf } from './request';

const RemedyQuery = graphql(`
  query AuthorizationRemedy($view: ViewInput!, $request: TraceRequestInput!) {
    state(view: $view) { authorizationRemedy(request: $request) { advice fix { ...FixFields } } }
  }
`);

/** The rule that would let a refused request through, or else what must change. */
export function AuthorizationRemedy({ trace: { request, delivery } }: { trace: TraceFieldsFragment }): ReactNode {
  const isRefused = delivery?.reasons.some(({ cause, status }) => cause === 'AUTHORIZATION' && status === 'BLOCKED');
  const result = useViewQuery(RemedyQuery, { request: requestOf(formOf(request)) }, { pause: !isRefused });
  // The rule for the request that was typed before must not be offered for this one.
  const remedy = isRefused && result.isCurrent ? result.data?.state.authorizationRemedy : undefined;
  if (remedy?.fix) return <FixOffer fix={remedy.fix} />;
  return (
    remedy?.advice && (
      <Notice>
        <Sentence>{remedy.advice}</Sentence>
      </Notice>
    )
  );
}
