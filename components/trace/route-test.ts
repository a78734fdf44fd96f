import type { TraceFieldsFragment } from '@/client/generated/graphql';
import { formOf, requestOf } from './request';

/** An entry of a RouteDesign's `tests`. */
export interface RouteTest {
  readonly request: { url: string; method?: string; headers?: Record<string, string>; gateway?: string; from?: string };
  readonly expect: {
    service?: string;
    subset?: string;
    percent?: number;
    outcome?: 'REDIRECT' | 'RESPOND' | 'NO_ROUTE';
    status?: number;
    location?: string;
  };
}

/** A test that holds for as long as the request ends as it does now. What is not known cannot be expected. */
export function testOf({ request, outcome, backends, status, location }: TraceFieldsFragment): RouteTest | undefined {
  if (outcome === 'UNKNOWN') return undefined;
  const form = formOf(request);
  const sent = { ...requestOf({ ...form, from: '' }), ...(form.from && { from: form.from }) } as RouteTest['request'];
  if (outcome !== 'FORWARD')
    return { request: sent, expect: { outcome, ...(status && { status }), ...(location && { location }) } };
  const [main] = backends.toSorted((a, b) => b.percent - a.percent);
  if (!main) return undefined;
  const { service, subset, percent } = main;
  return {
    request: sent,
    expect: { service, ...(subset && { subset }), ...(percent < 100 && { percent: Number(percent.toFixed(2)) }) },
  };
}
