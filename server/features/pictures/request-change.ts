import { uniqueBy } from '../../../common/collections.ts';
import { keyOf, keyOfRef, namespaceOf } from '../../../common/object.ts';
import { capitalised, counted, listed, sortedUnique } from '../../../common/text.ts';
import { type Comparison, itemsOf } from '../../model/effect.ts';
import { darkHostsEffect } from '../journey/effects.ts';
import { requestsEffect } from '../routes/compare/effect.ts';
import type { Move } from '../routes/compare/moved-requests.ts';
import { usesOfService } from '../routes/lookup/backend-uses.ts';
import { describeRequest } from '../routes/request.ts';
import { isServing } from '../routes/trace/entry.ts';
import { podMoves } from '../workloads/pod-moves.ts';
import { courseOf, courseOfRule, deadEndOf, entranceOf, idOfHost, together } from './course.ts';
import { overlay, withSharedRules } from './overlay.ts';
import { type Card, type Example, type Figure, keyOfLink, type Link, NO_FIGURE, type Picture } from './picture.ts';
import { counterpartIn, exampleOf, idOfRule, type PlacedRule, rulesOfHost, ruleTakenBy } from './rules.ts';

/** More than these do not fit a window. */
const MAX_LANES = 6;
/** Each costs a search and two traces. */
const MAX_RULES_TRIED = 40;
const MAX_EXAMPLES = 3;

/** Some requests of one host, before the change and after it. */
interface Lane {
  readonly old: Figure;
  readonly now: Figure;
  readonly example: Example;
  /** By the id of a rule's card: what it does differently, and whether it gains or loses these requests. */
  readonly edit?: { readonly id: string; readonly note: string; readonly isExposure: boolean } | undefined;
  readonly gainer?: string | undefined;
  readonly loser?: string | undefined;
}

/** Entry point → host → rule → backend → workload, for the requests that a change moves or leaves unanswered. */
export function requestChangePicture(comparison: Comparison): Picture | undefined {
  const moves = itemsOf(requestsEffect, comparison);
  const isGrave = ({ kind, exposure }: Move): boolean => kind === 'STOPS' || exposure !== undefined;
  const shown = moves.toSorted((a, b) => Number(isGrave(b)) - Number(isGrave(a))).slice(0, MAX_LANES);
  const unmoved = unmovedLanes(comparison, shown);
  // An outage is never the part that is left out for a change of shares.
  const room = Math.max(shown.filter(isGrave).length, MAX_LANES - unmoved.lanes.length);
  const moved = shown.slice(0, room).map((move) => laneOfMove(comparison, move));
  const lanes = [...moved, ...unmoved.lanes].slice(0, MAX_LANES);
  if (lanes.length === 0) return undefined;

  const now = withOutages(comparison, together(lanes.map((lane) => lane.now)));
  const { cards, links } = overlay(comparison, together(lanes.map((lane) => lane.old)), now);
  const rest = moves.length - moved.length;
  const isCut = unmoved.isCut || lanes.length < moved.length + unmoved.lanes.length;
  const omitted = [
    ...(rest > 0 ? [`${counted(rest, 'more kind of request moves', 'more kinds of request move')}.`] : []),
    ...(isCut ? ['Further hosts or rules may be affected.'] : []),
  ];
  return {
    title: 'Requests',
    ...withSharedRules({ cards: cards.map((card) => annotated(card, lanes)), links }),
    omitted: omitted.length > 0 ? `The gravest are drawn. ${omitted.join(' ')}` : undefined,
  };
}

function laneOfMove({ before, after }: Comparison, move: Move): Lane {
  const { host, request, summary, details, exposure } = move;
  const [was, is] = [ruleTakenBy(before, host, move.before), ruleTakenBy(after, host, move.after)];
  const isSameRule = was && is && was.key === is.key;
  // A rule that only loses or gains these requests is on the other side too.
  const wasAlready = is && !isSameRule ? counterpartIn(before, is) : undefined;
  const isStill = was && !isSameRule ? counterpartIn(after, was) : undefined;
  const unruled = move.before.steps[0]?.table;
  // Why requests stop is told where they do.
  const told = details.length > 0 && move.kind !== 'STOPS' && (isSameRule || exposure);
  return {
    old: together([
      courseOf(before, host, move.before),
      !was && unruled && isServing(unruled) ? entranceOf(before, host, unruled) : NO_FIGURE,
      wasAlready ? courseOfRule(before, wasAlready) : NO_FIGURE,
    ]),
    now: together([
      was && !is ? deadEndOf(after, host, move.after, was.table) : withStop(move, courseOf(after, host, move.after)),
      isStill ? courseOfRule(after, isStill) : NO_FIGURE,
    ]),
    example: { request, summary },
    edit:
      is && told
        ? { id: idOfRule(is), note: noteOf(exposure ?? details.join('; ')), isExposure: !!exposure }
        : undefined,
    gainer: wasAlready && idOfRule(wasAlready),
    loser: isStill && idOfRule(isStill),
  };
}

/** A card has room for a few lines, so it leaves out annotations' prefixes, further callers, and the workload beside it. */
function noteOf(details: string): string {
  const brief = details
    .replace(/; likewise from [^;]+/, '')
    .replace(/the annotation [\w.-]+\/([\w-]+)/g, '`$1`')
    .replace(/ at the sidecar of \w+ [\w.-]+\/[\w.-]*\w/g, '');
  return `${capitalised(brief)}.`;
}

/** A journey takes a rule's own 403 or 404 for an answer. For requests that were served it is an outage. */
function withStop({ kind, to }: Move, { cards, links }: Figure): Figure {
  if (kind !== 'STOPS' || links.some(({ state }) => state === 'BROKEN')) return { cards, links };
  const answers = cards.filter(({ column, object }) => column === 'BACKEND' && !object).map(({ id }) => id);
  const stopped = { state: 'BROKEN', reason: `These requests now get ${to}.` } as const;
  return { cards, links: links.map((link) => (answers.includes(link.to) ? { ...link, ...stopped } : link)) };
}

/** Rules that stay as they are, while what stands before or behind them changes: an address, or a Service's pods. */
function unmovedLanes(comparison: Comparison, drawn: readonly Move[]): { lanes: Lane[]; isCut: boolean } {
  const { before, after } = comparison;
  const dark = itemsOf(darkHostsEffect, comparison).flatMap(({ hosts, partlyHosts }) => [...hosts, ...partlyHosts]);
  const reselected = podMoves(before, after).flatMap(({ service }) =>
    usesOfService(after, { namespace: namespaceOf(service), name: service.metadata.name }).flatMap((it) => it.hosts),
  );
  const hosts = [...new Set([...dark, ...sortedUnique(reselected)])];
  const taken = drawn.flatMap(({ host, after: trace }) => ruleTakenBy(after, host, trace) ?? []).map(idOfRule);
  const lanes: Lane[] = [];
  let tried = 0;
  for (const host of hosts) {
    for (const rule of rulesOfHost(after, host).filter((it) => !taken.includes(idOfRule(it)))) {
      if (lanes.length === MAX_LANES || tried === MAX_RULES_TRIED) return { lanes, isCut: true };
      tried += 1;
      const lane = laneOfRule(comparison, rule);
      if (lane) lanes.push(lane);
    }
  }
  return { lanes, isCut: false };
}

function laneOfRule(comparison: Comparison, rule: PlacedRule): Lane | undefined {
  const { before, after } = comparison;
  const [earlier, trace] = [counterpartIn(before, rule), exampleOf(after, rule)];
  if (!earlier || typeof trace === 'string') return undefined;
  const [old, now] = [courseOfRule(before, earlier), withOutages(comparison, courseOf(after, rule.host, trace))];
  const signatureOf = (link: Link): string => `${keyOfLink(link)} ${link.state}`;
  const known = new Set(old.links.map(signatureOf));
  const news = now.links.filter((link) => !known.has(signatureOf(link)));
  const telling = news.find(({ state }) => state !== 'OK') ?? news[0];
  if (!telling && old.links.length === now.links.length) return undefined;
  const summary = `${describeRequest(trace.request)}: ${telling?.reason ?? 'Fewer workloads answer it.'}`;
  return { old, now, example: { request: trace.request, summary } };
}

/** What the plan foresees and no trace can: pods that have yet to stop, and a gateway's Service that goes. */
function withOutages(comparison: Comparison, figure: Figure): Figure {
  const emptied = podMoves(comparison.before, comparison.after).flatMap((it) =>
    it.leftEmpty ? keyOf(it.service) : [],
  );
  const cutOff = itemsOf(darkHostsEffect, comparison).filter(({ cause }) => cause !== 'SERVICE_EMPTY');
  const byId = new Map(figure.cards.map((card) => [card.id, card]));
  const links = figure.links.map((link): Link => {
    const from = byId.get(link.from);
    if (link.state === 'BROKEN' || !from) return link;
    if (from.column === 'BACKEND' && from.object && emptied.includes(keyOfRef(from.object)))
      return { ...link, state: 'BROKEN', reason: `Service ${from.name} is left with no pods.` };
    const dark = from.kind !== 'Mesh' && cutOff.find(({ hosts }) => hosts.some((host) => idOfHost(host) === link.to));
    return dark ? { ...link, state: dark.certain ? 'BROKEN' : 'UNKNOWN', reason: dark.reason } : link;
  });
  return { cards: figure.cards, links };
}

function annotated(card: Card, lanes: readonly Lane[]): Card {
  const through = lanes.filter(({ old, now }) => [...old.cards, ...now.cards].some(({ id }) => id === card.id));
  const examples = uniqueBy(
    through.map(({ example }) => example),
    ({ summary }) => summary,
  ).slice(0, MAX_EXAMPLES);
  const edits = lanes.flatMap(({ edit }) => (edit?.id === card.id ? edit : []));
  const shifts = [
    ...(lanes.some(({ gainer }) => gainer === card.id) ? ['gains'] : []),
    ...(lanes.some(({ loser }) => loser === card.id) ? ['loses'] : []),
  ];
  const notes = [
    ...edits.map(({ note }) => note),
    ...(shifts.length > 0 ? [`${capitalised(listed(shifts))} requests.`] : []),
  ];
  return {
    ...card,
    examples,
    change: card.change ?? (edits.length > 0 ? 'CHANGED' : undefined),
    note: card.note ?? ([...new Set(notes)].join(' ') || undefined),
    status: edits.some(({ isExposure }) => isExposure) ? { health: 'ERROR', text: 'Exposed' } : card.status,
  };
}
