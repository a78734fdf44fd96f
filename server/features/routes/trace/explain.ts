import type { Origin } from '../../../../common/field.ts';
import { type ObjectRef, refOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { steeringNotes } from '../../rollouts/steered-routes.ts';
import type { HttpRequest, Scheme } from '../request.ts';
import { writtenOrigin } from '../table/authorship.ts';
import { describeFailure, failedCondition, valueIn } from '../table/conditions.ts';
import { conditionsOf, describeEffects, describeRow, type NumberedRule, numberedRules } from '../table/numbering.ts';
import { areUnranked, decidingCriterion } from '../table/ranking.ts';
import { serviceEntryFor, serviceObjectNamed } from '../table/services.ts';
import type { Condition, EntryPoint, HostTable, Influence, Row } from '../table/types.ts';
import type { Backend } from './backends.ts';
import { type CallerOutcome, callersLeftOut, outcomesByCaller } from './caller-groups.ts';
import { type Delivery, deliveryOf, describeDelivery } from './delivery.ts';
import { type BackendPods, podsOf } from './pods.ts';
import type { Ending, Trace, TraceStep } from './types.ts';
import { describeEnding, describeOutcome } from './words.ts';

/** A trace as people read it: rules numbered and in words, rivals with their reasons, backends with their pods. */
export interface ExplainedTrace extends Omit<Trace, 'steps' | 'backends' | 'endings'> {
  readonly summary: string;
  readonly headline: string;
  readonly delivery: Delivery | undefined;
  readonly callers: readonly CallerOutcome[];
  readonly endings: readonly (Ending & { readonly summary: string })[];
  readonly backends: readonly ExplainedBackend[];
  readonly steps: readonly ExplainedStep[];
}

export interface ExplainedBackend extends Backend {
  readonly percent: number;
  readonly object: ObjectRef | undefined;
  readonly pods: BackendPods | undefined;
}

export interface ExplainedStep {
  readonly entry: EntryPoint;
  readonly listener: Origin | undefined;
  readonly scheme: Scheme;
  readonly port: number;
  readonly virtualHost: string;
  readonly host: string;
  readonly path: string;
  readonly percent: number;
  readonly through: string | undefined;
  readonly rule: WinningRule | undefined;
  /** The settings outside the winning rule's own object that shape the answer. */
  readonly influences: readonly Influence[];
  readonly rivals: readonly Rival[];
  readonly rivalCount: number;
}

export interface WinningRule {
  readonly number: number;
  readonly name: string | undefined;
  readonly origin: Origin;
  readonly match: string;
  readonly conditions: readonly Condition[];
  readonly effects: readonly string[];
}

export interface Rival {
  /** Undefined for something that names the host but is not in its table. */
  readonly number: number | undefined;
  readonly name: string | undefined;
  readonly origin: Origin;
  readonly match: string | undefined;
  /** The request meets its conditions: it lost on order alone. */
  readonly fits: boolean;
  readonly reason: string;
}

const MAX_RIVALS = 50;

export function explainTrace(snapshot: Snapshot, trace: Trace): ExplainedTrace {
  const delivery = deliveryOf(snapshot, trace);
  return {
    ...trace,
    summary: describeOutcome(trace),
    headline: `${describeOutcome(trace)}${describeDelivery(delivery, trace.unless.length > 0)}`,
    delivery,
    callers: outcomesByCaller(snapshot, trace),
    assumptions: [...trace.assumptions, ...(delivery?.assumptions ?? []), ...callersLeftOut(snapshot, trace)],
    endings: trace.endings.map((ending) => ({ ...ending, summary: describeEnding(ending) })),
    backends: trace.backends.map((backend) => ({
      ...backend,
      object: backendObject(snapshot, backend),
      pods: podsOf(snapshot, backend),
    })),
    steps: trace.steps.map((step) => explainStep(snapshot, step)),
  };
}

export function backendObject(snapshot: Snapshot, { namespace, service }: Backend): ObjectRef | undefined {
  const object = serviceObjectNamed(snapshot, { namespace, name: service }) ?? serviceEntryFor(snapshot, service);
  return object && refOf(object);
}

function explainStep(snapshot: Snapshot, { table, request, percent, through, winner }: TraceStep): ExplainedStep {
  const lines = numberedRules(snapshot, table, winner?.rule.probe ? [...table.rows] : undefined);
  const won = lines.find(({ rows }) => winner && rows.includes(winner));
  const losers = lines.filter((line) => line !== won).map((line) => rivalOf(table, request, winner, line));
  const leftOut = table.leftOut.map(({ origin, reason }): Rival => {
    return {
      number: undefined,
      name: undefined,
      origin: writtenOrigin(snapshot, origin),
      match: undefined,
      fits: false,
      reason,
    };
  });
  const rivals = [...losers, ...leftOut];
  // In a long table, those that nearly won matter most.
  const kept = new Set(
    [...new Set([...losers.filter(({ fits }) => fits), ...leftOut, ...losers])].slice(0, MAX_RIVALS),
  );
  return {
    entry: table.entry,
    listener: table.listener && writtenOrigin(snapshot, table.listener),
    scheme: table.scheme,
    port: request.port,
    virtualHost: table.virtualHost,
    host: request.authority,
    path: request.path + request.search,
    percent,
    through: through && `${through.namespace}/${through.name}`,
    rule: won &&
      winner && {
        number: won.number,
        name: won.name,
        origin: won.origin,
        match: describeRow(winner),
        conditions: conditionsOf(winner),
        effects: describeEffects(winner.rule),
      },
    influences: [
      ...((winner ?? table).influences ?? []).filter(
        ({ origin }) => origin.object !== winner?.rule.origin.object || winner.rule.implicit,
      ),
      ...steeringNotes(
        snapshot,
        winner ? [winner.rule, ...winner.rule.backendRefs].map(({ origin }) => origin.object) : [],
      ),
    ].map(({ origin, reason }) => ({ origin: writtenOrigin(snapshot, origin), reason })),
    rivals: rivals.filter((rival) => kept.has(rival)),
    rivalCount: rivals.length,
  };
}

function rivalOf(table: HostTable, request: HttpRequest, winner: Row | undefined, line: NumberedRule): Rival {
  const { number, name, origin, rows } = line;
  const fitting = rows.find(({ match }) => !failedCondition(match, request));
  const reason = fitting && winner ? whyOutranked(table, winner, fitting) : whyNoFit(rows, request);
  return {
    number,
    name,
    origin,
    match: [...new Set(rows.map(describeRow))].join(', or '),
    fits: fitting !== undefined,
    reason,
  };
}

function whyOutranked(table: HostTable, winner: Row, loser: Row): string {
  if (areUnranked(winner, loser)) return 'It fits too, and nothing settles which of the two comes first.';
  return `It fits too, but the winner ${decidingCriterion(table, winner, loser).reason}.`;
}

function whyNoFit(rows: readonly Row[], request: HttpRequest): string {
  const failed = rows.flatMap(({ match }) => failedCondition(match, request) ?? []);
  const faults = new Set(failed.map((condition) => `The ${describeFailure(condition, valueIn(request, condition))}.`));
  return [...faults].slice(0, 4).join(' Or: ');
}
