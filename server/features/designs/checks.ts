import { uniqueBy } from '../../../common/collections.ts';
import { Field, formatPath } from '../../../common/field.ts';
import { describeObject, type KubeObject, refOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { Check } from '../../model/checks.ts';
import type { Finding } from '../../model/findings.ts';
import { fixBySetting } from '../../model/fixes.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { isObstacle } from '../knative/generation.ts';
import { isLocalHost, Label } from '../knative/names.ts';
import { isControllerGenerated, onEachAuthored } from '../knative/ownership.ts';
import { revisionOf, trafficOf } from '../knative/serving/traffic.ts';
import { backendUsesOf } from '../routes/lookup/backend-uses.ts';
import { hostsNamedBy, ROUTE_KINDS } from '../routes/lookup/route-objects.ts';
import { carriedDesign } from './annotations.ts';
import { report } from './catalogue.ts';
import { checkHeaderAnd } from './checks/knative-header-and.ts';
import { checkProbe } from './checks/knative-probe.ts';
import { checkAgainstProxy } from './checks/proxy-table.ts';
import { overriddenBy } from './expand.ts';
import { designBehind } from './open.ts';
import { readRoute } from './opening/read-route.ts';
import { checkCompiles } from './problem-findings.ts';
import { TARGET_NAMES, TARGETS } from './targets/targets.ts';
import { runTests } from './tests.ts';

const NO_GC = 'serving.knative.dev/no-gc';

function* checkTests(snapshot: Snapshot, object: KubeObject): Generator<Finding> {
  for (const { origin, test, name, passed, message } of runTests(snapshot, object)) {
    if (passed) continue;
    const code = passed === false ? 'design/test-failed' : 'design/test-undecided';
    yield report(code, origin, { message: test.name ? `Test "${name}": ${message}` : message, subject: name });
  }
}

function* checkRevisionsKept(snapshot: Snapshot, object: KubeObject): Generator<Finding> {
  if (!carriedDesign(object)) return;
  for (const { namespace, name, origin } of uniqueBy(backendUsesOf(object), (use) => `${use.namespace}/${use.name}`)) {
    const revision = snapshot.get(Kind.KnativeRevision, namespace, name);
    if (!revision || revision.metadata.annotations?.[NO_GC] === 'true' || isRouted(snapshot, namespace, name)) continue;
    const service = snapshot.get(Kind.KnativeService, namespace, revision.metadata.labels?.[Label.service] ?? '');
    const traffic = service && Field.of(service, 'spec', 'traffic');
    const written = traffic?.items().map(({ value }) => value) ?? [];
    const targets = [
      ...(written.length > 0 ? written : [{ latestRevision: true, percent: 100 }]),
      { revisionName: name, percent: 0 },
    ];
    yield report('design/revision-not-kept', origin, {
      message: `No Knative Route names Revision ${name}, so it ignores min-scale and may be garbage-collected while this rule still sends to it.`,
      subject: name,
      fixes: traffic
        ? fixBySetting('Keep the Revision', "Lists it in its Service's traffic at 0%.", [traffic, targets])
        : [],
    });
  }
}

function isRouted(snapshot: Snapshot, namespace: string, name: string): boolean {
  const routes = snapshot.list(Kind.KnativeRoute, namespace).filter((route) => !isControllerGenerated(route));
  return [...snapshot.list(Kind.KnativeService, namespace), ...routes].some((owner) =>
    trafficOf(owner).some((target) => {
      const revision = revisionOf(snapshot, owner, target);
      return isObstacle(revision) ? revision.type === 'UNKNOWN' : revision.name === name;
    }),
  );
}

function* checkHasGateway(_: Snapshot, object: KubeObject): Generator<Finding> {
  const carried = carriedDesign(object);
  if (!carried?.isCurrent || carried.spec.target !== 'istio' || carried.spec.gateways?.length) return;
  const host = hostsNamedBy(object).find((name) => !isLocalHost(name));
  if (!host) return;
  yield report('design/no-gateway', Field.of(object, 'spec', 'gateways'), {
    message: `With no gateways, only callers inside the mesh get these routes for ${host}. Name a Gateway, or write gateways: [mesh] if that is meant.`,
  });
}

/** A design that is new on its target, and shares its name and a host with a hand-written object of another. */
function* checkConversion(snapshot: Snapshot, object: KubeObject): Generator<Finding> {
  if (!(designBehind(object) || carriedDesign(object)) || snapshot.findBeforeDraft(refOf(object))) return;
  for (const target of TARGET_NAMES) {
    const { apiVersion, kind } = TARGETS[target];
    const original = snapshot.findBeforeDraft({ ...refOf(object), apiVersion, kind });
    if (!original || isControllerGenerated(original) || carriedDesign(original)?.isCurrent) continue;
    if (!hostsNamedBy(original).some((host) => hostsNamedBy(object).includes(host))) continue;
    const [subject, origin] = [describeObject(original), Field.of(object, 'metadata', 'name')];
    const { kept } = readRoute(snapshot, original, target);
    if (kept.length > 0) {
      const names = kept.map(({ path }) => formatPath(path));
      const message = `The new route may behave differently from ${subject}. Not carried over: ${listed(names, 'and', names.length)}.`;
      yield report('design/not-carried-over', origin, { message, subject, related: kept });
    }
    if (!snapshot.find(refOf(original))) continue;
    const removal = {
      title: 'Delete the original',
      description: `Deletes ${subject}.`,
      objects: [],
      deletions: [refOf(original)],
    };
    yield report('design/original-remains', origin, {
      message: `${subject} stays, and serves the same host.`,
      subject,
      fixes: [removal],
    });
  }
}

function* checkOverridden(_: Snapshot, object: KubeObject): Generator<Finding> {
  const written = overriddenBy(object);
  if (!written) return;
  yield report('design/object-overridden', Field.of(written, 'spec'), {
    message: `The RouteDesign of this name says otherwise, and is what counts here. Edit the design, or remove one of the two.`,
    related: [Field.of(object, 'spec')],
  });
}

/** These raise `knative/` findings, but live here because their fixes are RouteDesigns. */
export const netIstioChecks: Check = onEachAuthored([Kind.KnativeIngress], [checkProbe, checkHeaderAnd]);

export const designChecks: readonly Check[] = [
  onEachAuthored([Kind.RouteDesign], [checkCompiles]),
  netIstioChecks,
  onEachAuthored(ROUTE_KINDS, [
    checkTests,
    checkAgainstProxy,
    checkRevisionsKept,
    checkHasGateway,
    checkConversion,
    checkOverridden,
  ]),
];
