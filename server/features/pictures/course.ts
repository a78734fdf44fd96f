// One request in one state, as entry point → host → rule → backend → workload. It is the request's journey without the
// routers, the pods and the hops between gateways, so the two cannot disagree on what is broken.

import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Leg, Stop } from '../journey/drawing.ts';
import { gatewayStop, type Journey, journeyAlong } from '../journey/journey.ts';
import type { Obstacle } from '../journey/obstacle.ts';
import type { HostTable } from '../routes/table/types.ts';
import { deliveryOf } from '../routes/trace/delivery.ts';
import { isServing } from '../routes/trace/entry.ts';
import type { Trace } from '../routes/trace/types.ts';
import { type Card, type Column, type Figure, type Link, NO_FIGURE } from './picture.ts';
import { exampleOf, type PlacedRule, ruleCard, ruleTakenBy } from './rules.ts';

export function courseOf(snapshot: Snapshot, host: string, trace: Trace): Figure {
  const rule = ruleTakenBy(snapshot, host, trace);
  if (!rule) return NO_FIGURE;
  const journey = journeyAlong(snapshot, trace);
  const gateway = gatewayStop(snapshot, rule.table).id;
  const toRule = journey.legs.find(({ from }) => from === gateway) as Leg;
  const outside = journey.legs.slice(0, journey.legs.indexOf(toRule)).find(({ state }) => state === 'BROKEN');
  const card = ruleCard(rule);
  const ends = endsAfter(journey, toRule.to, new Set([toRule])).map(({ stop, leg }) => {
    const id = stop.object ? stop.id : `end ${rule.key} ${stop.name}`;
    const behind = workloadsBehind(journey, stop, id);
    return {
      cards: [cardOf(stop, 'BACKEND', id), ...behind.cards],
      links: [{ ...leg, from: card.id, to: id }, ...behind.links],
    };
  });
  // A guard, such as a list of addresses, is no stop of a journey.
  const delivery = journey.firstBreak ? undefined : deliveryOf(snapshot, trace);
  const refusal = delivery?.status === 'BLOCKED' && delivery.reasons.find(({ status }) => status === 'BLOCKED');
  const arrival = refusal ? ({ state: 'BROKEN', reason: refusal.message } as const) : toRule;
  return together([entranceOf(snapshot, host, rule.table, outside), after(host, card, arrival), ...ends]);
}

/** The course of some request that the rule takes. */
export function courseOfRule(snapshot: Snapshot, rule: PlacedRule): Figure {
  const example = exampleOf(snapshot, rule);
  if (typeof example !== 'string') return courseOf(snapshot, rule.host, example);
  const isShadowed = example === 'NONE';
  const status = { health: 'WARNING', text: isShadowed ? 'Never reached' : 'Not followed' } as const;
  const reason = isShadowed ? 'Rules further up take all of its requests.' : 'No request for it was found.';
  return together([
    entranceOf(snapshot, rule.host, rule.table),
    after(rule.host, { ...ruleCard(rule), status }, { state: isShadowed ? 'OK' : 'UNKNOWN', reason, percent: 0 }),
  ]);
}

/** For a request that no rule takes any more. `formerly` is the table that served it. */
export function deadEndOf(snapshot: Snapshot, host: string, trace: Trace, formerly: HostTable): Figure {
  const [step] = trace.steps;
  const isKnown = trace.outcome !== 'UNKNOWN';
  const reason = trace.unless[0]?.reason ?? (step && isKnown ? 'The gateway answers 404.' : (trace.reason ?? ''));
  const obstacle = { state: isKnown ? 'BROKEN' : 'UNKNOWN', reason } as const;
  if (!step || !isServing(step.table)) return entranceOf(snapshot, host, formerly, obstacle);
  const name = isKnown ? 'No rule fits' : 'Not known';
  const card: Card = { id: `rule ${host} ${name}`, column: 'RULE', kind: 'Rule', name, absent: true };
  return together([entranceOf(snapshot, host, step.table), after(host, card, obstacle)]);
}

export function entranceOf(snapshot: Snapshot, host: string, table: HostTable, obstacle?: Obstacle): Figure {
  const entry = cardOf(gatewayStop(snapshot, table), 'ENTRY_POINT');
  const { state = 'OK', reason = `${table.entry.label} serves ${host}.` } = obstacle ?? {};
  return { cards: [entry, hostCard(host)], links: [{ from: entry.id, to: idOfHost(host), state, reason }] };
}

export function hostCard(host: string): Card {
  return { id: idOfHost(host), column: 'HOST', kind: host === '*' ? 'Any host' : 'Host', name: host };
}

export function idOfHost(host: string): string {
  return `host ${host}`;
}

export function together(figures: readonly Figure[]): Figure {
  return { cards: figures.flatMap(({ cards }) => cards), links: figures.flatMap(({ links }) => links) };
}

export function cardOf({ stage, ...stop }: Stop, column: Column, id = stop.id): Card {
  return { ...stop, id, column };
}

function after(host: string, card: Card, leg: Pick<Leg, 'state' | 'reason' | 'percent'>): Figure {
  return { cards: [card], links: [{ ...leg, from: idOfHost(host), to: card.id }] };
}

/** Where the shares end, past any further gateways, each with the worst leg on its way. */
function endsAfter(journey: Journey, id: string, seen: Set<Leg>, earlier?: Leg): { stop: Stop; leg: Leg }[] {
  return legsFrom(journey, id).flatMap(({ leg: own, stop }) => {
    if (seen.has(own)) return [];
    seen.add(own);
    const worst = earlier && earlier.state !== 'OK' && own.state !== 'BROKEN' ? earlier : own;
    const leg = { ...worst, percent: own.percent ?? earlier?.percent };
    const isEnd = stop.absent || stop.stage === 'SERVICE' || stop.stage === 'ANSWER';
    return isEnd ? { stop, leg } : endsAfter(journey, stop.id, seen, leg);
  });
}

/** Pods are drawn only where they have no workload, or where it is a fault that there are none. */
function workloadsBehind(journey: Journey, backend: Stop, from: string): Figure {
  const behind = legsFrom(journey, backend.id).filter(({ stop, leg }) => !stop.absent || leg.state === 'BROKEN');
  return {
    cards: behind.map(({ stop }) => cardOf(stop, 'WORKLOAD')),
    links: behind.map(({ stop, leg }): Link => {
      const fault = legsFrom(journey, stop.id).find((onward) => onward.leg.state === 'BROKEN');
      return { ...(fault?.leg ?? leg), from, to: stop.id };
    }),
  };
}

function legsFrom({ stops, legs }: Journey, id: string): { leg: Leg; stop: Stop }[] {
  return legs
    .filter(({ from }) => from === id)
    .map((leg) => ({ leg, stop: stops.find((stop) => stop.id === leg.to) as Stop }));
}
