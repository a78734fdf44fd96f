import { formatPath } from '../../../common/field.ts';
import { keyOf, kindLabel, refOf } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { writtenOrigin } from '../routes/table/authorship.ts';
import { backingOf } from '../routes/table/backing.ts';
import type { Destination, HostTable, Row } from '../routes/table/types.ts';
import { type JudgedWay, judgedWays } from '../routes/trace/authorization.ts';
import { policyReasons } from '../routes/trace/authorization-words.ts';
import { obstaclesAtStep } from '../routes/trace/delivery.ts';
import { lastHopsOf } from '../routes/trace/last-hop.ts';
import { expectedOutcome } from '../routes/trace/provisos.ts';
import { type TraceRequest, traceRequest } from '../routes/trace/trace.ts';
import type { Ending, Trace, TraceStep } from '../routes/trace/types.ts';
import { describeEnding } from '../routes/trace/words.ts';
import { statusOfPods } from '../workloads/graph/status.ts';
import { drawAdvertising } from './advertising.ts';
import { drawBackend } from './backends.ts';
import { Drawing, type Leg, type Stop } from './drawing.ts';
import { entranceOf, gatewayObjectOf } from './entrances.ts';
import { obstacleAmong } from './obstacle.ts';

/** A request's whole way, from the routers outside to the pods. */
export interface Journey {
  readonly stops: readonly Stop[];
  /** In the order in which a request meets them. */
  readonly legs: readonly Leg[];
  readonly firstBreak: Leg | undefined;
}

const ENTRY_KINDS = {
  ISTIO_GATEWAY: 'Istio Gateway',
  GATEWAY: 'Gateway',
  INGRESS_CLASS: 'Ingress class',
  KNATIVE_CLASS: 'Knative ingress',
  MESH: 'Mesh',
};

export function journeyOf(snapshot: Snapshot, request: TraceRequest): Journey {
  return journeyAlong(snapshot, traceRequest(snapshot, request));
}

export function journeyAlong(snapshot: Snapshot, trace: Trace): Journey {
  const drawing = new Drawing();
  const [first] = trace.steps;
  if (first) {
    drawStep(
      { drawing, snapshot, trace, judged: judgedWays(snapshot, trace) },
      first,
      drawEntrance(drawing, snapshot, first.table),
    );
  } else {
    const client = drawing.add({ id: 'request', stage: 'CLIENT', kind: 'Request', name: trace.request.url });
    const state = trace.outcome === 'UNKNOWN' ? 'UNKNOWN' : 'BROKEN';
    drawing.breakOff(client, { stage: 'GATEWAY', kind: 'Gateway', name: 'None serves it' }, trace.reason ?? '', {
      state,
    });
  }
  const { stops, legs } = drawing;
  return { stops, legs, firstBreak: legs.find(({ state }) => state === 'BROKEN') };
}

export function gatewayStop(snapshot: Snapshot, table: HostTable): Stop {
  const { type, gateway } = table.entry;
  const object = gatewayObjectOf(snapshot, table);
  const name = type === 'MESH' ? 'The caller’s proxy' : gateway.replace(/^[^/:]*[/:]/, '') || 'default';
  return { id: `gateway ${gateway}`, stage: 'GATEWAY', kind: ENTRY_KINDS[type], name, object: object && refOf(object) };
}

interface Arrival {
  readonly gateway: string;
  /** Why the gateway's own pods cannot take the request. */
  readonly outage?: string | undefined;
}

export function drawEntrance(drawing: Drawing, snapshot: Snapshot, table: HostTable): Arrival {
  const { services, addresses } = entranceOf(snapshot, table);
  const backings = services.map((service) => backingOf(snapshot, service));
  const pods = [...new Set(backings.flatMap((backing) => backing.pods))];
  const isOut = backings.every(({ state }) => state === 'EMPTY' || state === 'UNREADY');
  const stop = gatewayStop(snapshot, table);
  drawAdvertising(drawing, snapshot, { services, addresses }, stop.id);
  const kind = addresses.length > 0 ? `Gateway · ${addresses.join(', ')}` : stop.kind;
  const gateway = drawing.add({ ...stop, kind, status: pods.length > 0 ? statusOfPods(pods) : undefined });
  return { gateway, outage: isOut ? backings[0]?.reason : undefined };
}

/** What all parts of one journey are drawn with. */
interface Canvas {
  readonly drawing: Drawing;
  readonly snapshot: Snapshot;
  readonly trace: Trace;
  readonly judged: readonly JudgedWay[];
}

/** Draws gateway → rule → whatever each share of the requests comes to. */
function drawStep(canvas: Canvas, step: TraceStep, { gateway, outage }: Arrival): void {
  const { table, request, winner, branches } = step;
  const { drawing, snapshot, trace } = canvas;
  const policies = canvas.judged.flatMap((way) =>
    policyReasons(way, (leg) => leg.type === 'gateway' && leg.step === step),
  );
  const doubt = trace.unless.map(({ reason }) => reason).join(' ') || undefined;
  if (!winner) {
    const isKnown = trace.outcome !== 'UNKNOWN';
    const reason = outage ?? doubt ?? `No rule at ${table.entry.label} fits ${request.authority}${request.path}.`;
    const stop = { stage: 'RULE', kind: 'Rule', name: isKnown ? 'None fits: 404' : 'Not known' } as const;
    drawing.breakOff(gateway, stop, reason, { state: isKnown || outage ? 'BROKEN' : 'UNKNOWN' });
    return;
  }
  const rule = drawing.add(ruleStop(snapshot, winner, gateway));
  const obstacle = outage
    ? ({ state: 'BROKEN', reason: outage } as const)
    : obstacleAmong([obstaclesAtStep(snapshot, step), policies]);
  const reason = obstacle?.reason ?? doubt ?? `It is the first rule to fit ${request.authority}${request.path}.`;
  drawing.join(gateway, rule, reason, { state: obstacle?.state ?? (doubt ? 'UNKNOWN' : 'OK') });
  for (const branch of branches) {
    if ('next' in branch) drawHop(canvas, rule, branch.next);
    else drawEnding(canvas, rule, table, branch.ending, branch.destination);
  }
}

function ruleStop(snapshot: Snapshot, { rule }: Row, gateway: string): Stop {
  const { object, path } = writtenOrigin(snapshot, rule.origin);
  const position = path.findLast((step) => typeof step === 'number');
  const written = position === undefined ? rule.name : `rule ${position + 1}${rule.name ? `: ${rule.name}` : ''}`;
  return {
    id: `rule ${gateway} ${keyOf(rule.origin.object)} ${formatPath(rule.origin.path)}`,
    stage: 'RULE',
    kind: kindLabel(object),
    name: object.metadata.name,
    detail: rule.implicit ? 'no rule: by default' : written,
    object: refOf(object),
    path: formatPath(path),
  };
}

function drawHop(canvas: Canvas, rule: string, next: TraceStep): void {
  const { table, through, percent } = next;
  const gateway = canvas.drawing.add(gatewayStop(canvas.snapshot, table));
  const reason = `Service ${through?.namespace}/${through?.name} leads back to ${table.entry.label}.`;
  canvas.drawing.join(rule, gateway, reason, { percent });
  drawStep(canvas, next, { gateway });
}

function drawEnding(
  { drawing, snapshot, judged }: Canvas,
  rule: string,
  table: HostTable,
  ending: Ending,
  destination: Destination | undefined,
): void {
  const { backend, percent, status, loops, reason = '' } = ending;
  const outcome = expectedOutcome(ending);
  const target = destination?.target;
  if (backend) {
    const hops = destination ? lastHopsOf(snapshot, table, destination, backend) : [];
    // Missing pods are drawn where they would stand.
    const obstacle = obstacleAmong([
      ...hops.map((reasons) => reasons.filter(({ cause }) => cause !== 'PODS')),
      ...judged
        .filter((way) => way.ending === ending)
        .map((way) => policyReasons(way, ({ type }) => type === 'server')),
    ]);
    drawBackend(drawing, snapshot, rule, { backend, percent, viewpoint: table.viewpoint, obstacle });
  } else if (target || status === undefined) {
    const name = target?.type === 'host' ? target.host.split('.svc.')[0] : target?.name;
    const stop = {
      stage: 'SERVICE',
      kind: 'Backend',
      name: name ?? (loops ? 'A loop' : describeEnding(ending)),
    } as const;
    drawing.breakOff(rule, stop, reason, { state: outcome === 'UNKNOWN' && !loops ? 'UNKNOWN' : 'BROKEN', percent });
  } else {
    const isRedirect = outcome === 'REDIRECT';
    const name = `${isRedirect ? 'Redirect' : 'Status'} ${status}`;
    const stop = drawing.add({ id: `${rule} ${name}`, stage: 'ANSWER', kind: 'The gateway answers', name });
    const why = isRedirect ? 'The rule redirects, so no pod is asked.' : reason;
    drawing.join(rule, stop, why, { percent, state: status >= 500 ? 'BROKEN' : 'OK' });
  }
}
