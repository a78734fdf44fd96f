import { type Endpoint, readEndpoint } from '../../../common/endpoint.ts';
import { UserError } from '../../../common/errors.ts';
import type { Origin } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../knative/implied.ts';
import { Label } from '../knative/names.ts';
import { findPodAt, parseEndpoint } from '../mesh/callers.ts';
import { movedRequests } from '../routes/compare/moved-requests.ts';
import { hostsNamedBy, ROUTE_KINDS } from '../routes/lookup/route-objects.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { describeRequest } from '../routes/request.ts';
import { describeRow } from '../routes/table/numbering.ts';
import { signatureOf } from '../routes/table/signature.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import type { Trace } from '../routes/trace/types.ts';
import { describeOutcome, describePercent } from '../routes/trace/words.ts';
import { carriedTests, TESTS_ANNOTATION } from './annotations.ts';
import { designBehind, objectOfDesign } from './open.ts';
import type { DesignTest } from './schema.ts';

/** Shares are rounded, as for weights of 1:2. */
const TOLERANCE = 0.5;

export interface TestResult {
  readonly origin: Origin;
  readonly index: number;
  readonly test: DesignTest;
  /** Its own, or its request in words. */
  readonly name: string;
  /** Undefined where the trace is UNKNOWN. */
  readonly passed: boolean | undefined;
  readonly message: string;
}

/** Traces the tests that a route object carries. */
export function runTests(snapshot: Snapshot, object: KubeObject): TestResult[] {
  return (carriedTests(object) ?? []).map((test, index) => ({
    origin: { object, path: ['metadata', 'annotations', TESTS_ANNOTATION, index] },
    index,
    test,
    name: test.name ?? describeTest(test),
    ...judge(snapshot, test),
  }));
}

/** The tests of a RouteDesign or route object. A design that does not compile has none to run. */
export function testsOfRef(snapshot: Snapshot, ref: ObjectRef): TestResult[] {
  const stored = snapshot.find(ref);
  if (kindIdOf(ref) !== Kind.RouteDesign) return stored ? runTests(snapshot, stored) : [];
  const object = objectOfDesign(snapshot, ref);
  return object && (!stored || designBehind(object)) ? runTests(snapshot, object) : [];
}

function describeTest({ request: { from, ...request } }: DesignTest): string {
  return describeRequest({ ...request, from: from ? readEndpoint(from) : undefined });
}

function judge(snapshot: Snapshot, test: DesignTest): Pick<TestResult, 'passed' | 'message'> {
  const { request, expect } = test;
  let trace: Trace;
  try {
    const from = request.from ? parseEndpoint(request.from) : undefined;
    const absence = from && whyNoCaller(snapshot, from);
    if (absence) return { passed: undefined, message: `The test's caller was not found. ${absence}` };
    trace = traceRequest(snapshot, { ...request, from });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { passed: false, message: error.message };
  }
  const sent = describeTest(test);
  const unknown = trace.endings.find(({ outcome }) => outcome === 'UNKNOWN');
  if (unknown) return { passed: undefined, message: `Where ${sent} ends is not known. ${unknown.reason}` };
  const passed =
    (['outcome', 'status', 'location'] as const).every(
      (key) => expect[key] === undefined || expect[key] === trace[key],
    ) &&
    (!expect.service || Math.abs(shareOf(snapshot, trace, expect) - (expect.percent ?? 100)) <= TOLERANCE);
  const ending = `${sent} ends at ${describeOutcome(trace)}`;
  return { passed, message: passed ? `${ending}.` : `${ending}, and the test expects ${describeExpectation(expect)}.` };
}

/** Pods come and go, and a caller that is gone says nothing against the route. */
function whyNoCaller(snapshot: Snapshot, from: Endpoint): string | undefined {
  try {
    findPodAt(snapshot, from);
    return undefined;
  } catch (error) {
    if (error instanceof UserError && error.code !== 'BAD_INPUT') return error.message;
    throw error;
  }
}

/** A Knative Service gets what its Revisions get. */
function shareOf(snapshot: Snapshot, { backends }: Trace, { service, subset }: DesignTest['expect']): number {
  const isMeant = (backend: Trace['backends'][number]): boolean => {
    if (backend.service === service) return subset === undefined || backend.subset === subset;
    const revision = knativeServiceNamed(snapshot, backend.namespace ?? '', backend.service)?.object;
    if (!revision) return false;
    const { name, labels } = revision.metadata;
    return service === (kindIdOf(revision) === Kind.KnativeRevision ? labels?.[Label.service] : name);
  };
  return backends.filter(isMeant).reduce((sum, { percent }) => sum + percent, 0);
}

function describeExpectation({ service, subset, percent, outcome, status, location }: DesignTest['expect']): string {
  const share = percent === undefined ? '' : `${describePercent(percent)} `;
  const parts = [service && `${share}${service}${subset ? ` (${subset})` : ''}`, outcome, status, location];
  return parts.filter((part) => part !== undefined).join(', ');
}

/** The tests that a change may bear on, as they stand after it: those whose host or outcome it touches. */
export function testsTouched(before: Snapshot, after: Snapshot): TestResult[] {
  return ROUTE_KINDS.flatMap((kind) => after.list(kind).filter(carriedTests)).flatMap((object) => {
    const results = runTests(after, object);
    if (isChangedByDraft(after, object)) return results;
    const hosts = hostsNamedBy(object).filter((host) => !host.includes('*'));
    if (hosts.some((host) => isTouched(before, after, host))) return results;
    return results.filter(({ test, message }) => judge(before, test).message !== message);
  });
}

/** Whether a host's rules change, or its requests move because of something else, such as a backend. */
function isTouched(before: Snapshot, after: Snapshot, host: string): boolean {
  return (
    !sameJson(routingOf(before, host), routingOf(after, host)) ||
    movedRequests(before, after).moves.some((move) => move.host === host)
  );
}

function routingOf(snapshot: Snapshot, host: string): unknown {
  return tablesFor(snapshot, host).map(({ entry, port, rows }) => [
    entry.id,
    port,
    rows.map((row) => [describeRow(row), signatureOf(row)]),
  ]);
}
