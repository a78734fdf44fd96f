import { formatPath } from '../../../common/field.ts';
import { keyOf, kindLabel, refOf } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { writtenOrigin } from '../routes/table/authorship.ts';
import type { Destination, FinalAction, HostTable, Row } from '../routes/table/types.ts';
import { resolveBackend } from '../routes/trace/backends.ts';
import { backingOf } from '../routes/trace/backing.ts';
import { type TraceRequest, traceRequest } from '../routes/trace/trace.ts';
import type { Trace, TraceStep } from '../routes/trace/types.ts';
import { arrivalAt } from '../routes/trace/walk.ts';
import { statusOfPods } from '../workloads/graph/status.ts';
import { sketchAdvertising } from './advertising.ts';
import { sketchBackend } from './backends.ts';
import { entranceOf, gatewayObjectOf } from './entrances.ts';
import { type Leg, Sketch, type Stop } from './sketch.ts';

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
  const trace = traceRequest(snapshot, request);
  const sketch = new Sketch();
  const [first] = trace.steps;
  if (first) {
    new Passage(sketch, snapshot, trace).pass(first, sketchEntrance(sketch, snapshot, first.table));
  } else {
    const client = sketch.add({ id: 'request', stage: 'CLIENT', kind: 'Request', name: request.url });
    const state = trace.outcome === 'UNKNOWN' ? 'UNKNOWN' : 'BROKEN';
    sketch.breakOff(client, { stage: 'GATEWAY', kind: 'Gateway', name: 'None serves it' }, trace.reason ?? '', {
      state,
    });
  }
  const { stops, legs } = sketch;
  return { stops, legs, firstBreak: legs.find(({ state }) => state === 'BROKEN') };
}

function gatewayStop(snapshot: Snapshot, table: HostTable): Stop {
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

function sketchEntrance(sketch: Sketch, snapshot: Snapshot, table: HostTable): Arrival {
  const { services, addresses } = entranceOf(snapshot, table);
  const backings = services.map((service) => backingOf(snapshot, service));
  const pods = [...new Set(backings.flatMap((backing) => backing.pods))];
  const isOut = backings.every(({ state }) => state === 'EMPTY' || state === 'UNREADY');
  const stop = gatewayStop(snapshot, table);
  sketchAdvertising(sketch, snapshot, addresses, stop.id);
  const kind = addresses.length > 0 ? `Gateway · ${addresses.join(', ')}` : stop.kind;
  const gateway = sketch.add({ ...stop, kind, status: pods.length > 0 ? statusOfPods(pods) : undefined });
  return { gateway, outage: isOut ? backings[0]?.reason : undefined };
}

/** Draws the steps of a trace: gateway → rule → whatever each share of the requests comes to. */
class Passage {
  readonly #sketch: Sketch;
  readonly #snapshot: Snapshot;
  readonly #trace: Trace;
  /** The tracer lists its steps depth first, which is the order in which they are drawn. */
  #nextStep = 1;

  constructor(sketch: Sketch, snapshot: Snapshot, trace: Trace) {
    this.#sketch = sketch;
    this.#snapshot = snapshot;
    this.#trace = trace;
  }

  pass(step: TraceStep, { gateway, outage }: Arrival): void {
    const { table, request, winner } = step;
    const doubt = this.#trace.unless.map(({ reason }) => reason).join(' ') || undefined;
    if (!winner) {
      const isKnown = this.#trace.outcome !== 'UNKNOWN';
      const reason = outage ?? doubt ?? `No rule at ${table.entry.label} fits ${request.authority}${request.path}.`;
      const stop = { stage: 'RULE', kind: 'Rule', name: isKnown ? 'None fits: 404' : 'Not known' } as const;
      this.#sketch.breakOff(gateway, stop, reason, { state: isKnown || outage ? 'BROKEN' : 'UNKNOWN' });
      return;
    }
    const rule = this.#addRule(winner, gateway);
    const reason = outage ?? doubt ?? `It is the first rule to fit ${request.authority}${request.path}.`;
    this.#sketch.join(gateway, rule, reason, { state: outage ? 'BROKEN' : (doubt && 'UNKNOWN') || 'OK' });
    const { action } = winner.rule;
    if (action.type !== 'forward') {
      this.#answer(rule, action, step.percent);
      return;
    }
    const total = action.destinations.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0) this.#fail(rule, 'No backend', 'The rule has no backend with any weight.', 'BROKEN', step.percent);
    for (const destination of action.destinations.filter(({ weight }) => weight > 0)) {
      this.#send(step, winner, rule, destination, (step.percent * destination.weight) / total);
    }
  }

  #addRule({ rule }: Row, gateway: string): string {
    const { object, path } = writtenOrigin(this.#snapshot, rule.origin);
    const position = path.findLast((step) => typeof step === 'number');
    const written = position === undefined ? rule.name : `rule ${position + 1}${rule.name ? `: ${rule.name}` : ''}`;
    return this.#sketch.add({
      id: `rule ${gateway} ${keyOf(rule.origin.object)} ${formatPath(rule.origin.path)}`,
      stage: 'RULE',
      kind: kindLabel(object),
      name: object.metadata.name,
      detail: rule.implicit ? 'no rule: by default' : written,
      object: refOf(object),
      path: formatPath(path),
    });
  }

  #send(step: TraceStep, { rule: { api } }: Row, rule: string, destination: Destination, percent: number): void {
    if (destination.instead) {
      this.#answer(rule, destination.instead, percent);
      return;
    }
    const resolution = resolveBackend(this.#snapshot, api, destination, arrivalAt(step.table, step.request.port));
    const { target } = destination;
    const name = target.type === 'host' ? (target.host.split('.svc.')[0] ?? '') : target.name;
    if (resolution.state === 'backend') sketchBackend(this.#sketch, this.#snapshot, rule, resolution.backend, percent);
    else if (resolution.state === 'hop') this.#hop(rule, resolution.through, percent);
    else this.#fail(rule, name, resolution.reason, resolution.state === 'unusable' ? 'BROKEN' : 'UNKNOWN', percent);
  }

  #hop(rule: string, through: { readonly namespace: string; readonly name: string }, percent: number): void {
    const next = this.#trace.steps[this.#nextStep];
    const service = `Service ${through.namespace}/${through.name}`;
    if (next?.through?.name !== through.name || next.through.namespace !== through.namespace) {
      const loop = this.#trace.endings.find(({ loops }) => loops);
      const reason = loop?.reason ?? `${service} leads back to a gateway that has no route for the request.`;
      this.#fail(rule, through.name, reason, 'BROKEN', percent);
      return;
    }
    this.#nextStep += 1;
    const gateway = this.#sketch.add(gatewayStop(this.#snapshot, next.table));
    this.#sketch.join(rule, gateway, `${service} leads back to ${next.table.entry.label}.`, { percent });
    this.pass(next, { gateway });
  }

  #answer(rule: string, action: FinalAction, percent: number): void {
    if (action.type === 'unknown') {
      this.#fail(rule, 'Not known', action.reason, 'UNKNOWN', percent);
      return;
    }
    const isRedirect = action.type === 'redirect';
    const name = isRedirect ? `Redirect ${action.redirect.status}` : `Status ${action.status}`;
    const stop = this.#sketch.add({ id: `${rule} ${name}`, stage: 'ANSWER', kind: 'The gateway answers', name });
    const reason = isRedirect ? 'The rule redirects, so no pod is asked.' : action.reason;
    this.#sketch.join(rule, stop, reason, { percent, state: !isRedirect && action.status >= 500 ? 'BROKEN' : 'OK' });
  }

  #fail(rule: string, name: string, reason: string, state: Leg['state'], percent: number): void {
    this.#sketch.breakOff(rule, { stage: 'SERVICE', kind: 'Backend', name }, reason, { state, percent });
  }
}
