import type { TraceFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import type { ViewOptions } from '@/client/view';
import { sameJson } from '@/common/json';
import { withoutCredentials } from './credentials';
import { TraceQuery } from './query';
import { type RequestForm, requestOf } from './request';
import { type RouteTest, testOf } from './route-test';

/** A request as it may be passed on. */
export interface SharedRequest {
  readonly form: RequestForm;
  readonly hidesSome: boolean;
  readonly changesAnswer: boolean;
  /** Undefined until it is known that the test would pass. */
  readonly test: RouteTest | undefined;
}

/** Hides a request's credentials, and traces it again to learn whether they decided its way. */
export function useSharedRequest(
  typed: RequestForm,
  trace: TraceFieldsFragment | undefined,
  options: ViewOptions = {},
): SharedRequest {
  const rules = trace?.steps.flatMap(({ rule, rivals }) => [rule, ...rivals]) ?? [];
  const form = withoutCredentials(
    typed,
    rules.map((rule) => rule?.match ?? ''),
  );
  const hidesSome = trace !== undefined && !sameJson(requestOf(form), requestOf(typed));
  const again = useViewQuery(TraceQuery, { request: requestOf(form) }, { ...options, pause: !hidesSome });
  if (!hidesSome) return { form, hidesSome, changesAnswer: false, test: trace && testOf(trace) };

  const hidden = again.isCurrent ? again.data?.state.trace : undefined;
  const changesAnswer = hidden !== undefined && !sameJson(wayOf(hidden), wayOf(trace));
  return { form, hidesSome, changesAnswer, test: hidden && !changesAnswer ? testOf(hidden) : undefined };
}

function wayOf({ outcome, status, backends, steps, delivery }: TraceFieldsFragment): unknown {
  return [
    outcome,
    delivery?.status,
    status,
    backends.map(({ service, subset, percent }) => [service, subset, percent]),
    steps.map(({ rule }) => rule?.number ?? 0),
  ];
}
