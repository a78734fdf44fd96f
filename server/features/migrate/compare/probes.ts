// The requests of one class that settle whether all of it ends alike. Two rules can differ on some of a class only in
// what they make of a part of the request: its path, its query, a header, or the caller's address.
import type { Budget } from '../../../model/budget.ts';
import { PREFLIGHT } from '../../routes/apis/gateway-api/http-route.ts';
import { furtherExamples, type RequestClass } from '../../routes/compare/examples.ts';
import type { TraceRequest } from '../../routes/request.ts';
import { type Place, type RequestSet, RequestSpace } from '../../routes/request-space/request-space.ts';
import { hostOfTarget } from '../../routes/table/targets.ts';
import type { Condition, Destination, HostTable, Row } from '../../routes/table/types.ts';
import { areStandardEdits, withoutUrl } from '../write/actions.ts';
import { type PathChange, pathsMatching, wherePathsDiffer } from './path-maps.ts';

export interface Probe {
  /** Undefined where none could be made, so that the class is not proven alike. */
  readonly request: TraceRequest | undefined;
  /** It was worked out to end differently. If its traces say otherwise, nothing is proven. */
  readonly mustDiffer?: boolean;
}

export interface Meeting {
  readonly requests: RequestClass;
  readonly example: TraceRequest;
  readonly old: Row | undefined;
  readonly now: Row | undefined;
}

export function* probesOf(
  { requests, example, old, now }: Meeting,
  table: HostTable,
  place: Place,
  budget: Budget,
): Generator<Probe> {
  const space = new RequestSpace(place, budget);
  function* narrowed(
    within: readonly RequestSet[],
    outside: readonly RequestSet[] = [],
    mustDiffer = false,
  ): Generator<Probe> {
    const search = space.find([...requests.within, ...within], [...requests.outside, ...outside]);
    if (search.state !== 'none') yield { request: search.state === 'found' ? search.request : undefined, mustDiffer };
  }
  const sending = (part: Condition['part'], name: string, value: string): RequestSet[] => [
    { conditions: [{ part, name, test: { type: 'exact', value } }] },
  ];

  // A path that ends with the prefix says least about a rewrite.
  if (old && rewritesByGroups(old)) yield* narrowed([pathsMatching('.*/x')]);
  yield { request: example };
  if (!old || !now) return;
  if (now.rule.earlyAnswers?.includes(PREFLIGHT)) yield* narrowed([PREFLIGHT]);
  if (old.rule.action.type === 'redirect') yield* narrowed(sending('query', 'from', 'here'));
  if (table.forwardedHeaders) yield* narrowed(sending('header', 'x-forwarded-host', 'other.example'));
  const differing = pathChangesOf(old, now).map((pair) => pair && wherePathsDiffer(...pair));
  for (const { within, outside } of differing.flatMap((classes) => classes ?? []))
    yield* narrowed(within, outside, true);
  const isUnproven = differing.includes(undefined);
  if (isUnproven || [old, now].some(editsHeaders)) {
    for (const request of furtherExamples(example, requests, [old, now], place, budget)) yield { request };
  }
  if (isUnproven) yield { request: undefined };
}

/** The changes to the path that must agree, in pairs; undefined for a pair that cannot be told. */
function pathChangesOf(old: Row, now: Row): (readonly [PathChange, PathChange] | undefined)[] {
  const [was, is] = [old.rule.action, now.rule.action];
  // A Middleware of Traefik's may answer some of a rule's requests itself, in ways that no example shows.
  if (now.rule.earlyAnswers?.some((it) => it !== PREFLIGHT)) return [undefined];
  if (was.type === 'redirect' && is.type === 'redirect') {
    const { url, path } = was.redirect;
    // Before a redirect to HTTPS, a rewrite that leaves no path fails the request.
    if (url && path && !url.startsWith('{path}')) return [undefined];
    const rewrite = url ? withoutUrl(was.redirect, url).path : path;
    return [
      [
        { rewrite, match: old.match },
        { rewrite: is.redirect.path, match: now.match },
      ],
    ];
  }
  const isUnusual = ({ instead, edits }: Destination): boolean =>
    instead?.type === 'redirect' || !areStandardEdits(edits);
  if (is.type === 'forward' && is.destinations.some(isUnusual)) return [undefined];
  if (was.type !== 'forward' || is.type !== 'forward') return [];
  const changeOf = ({ edits }: Destination, { match }: Row): PathChange => ({
    rewrite: edits.findLast((edit) => edit.type === 'path')?.rewrite,
    match,
  });
  return was.destinations.flatMap((a) =>
    is.destinations
      .filter((b) => b.weight > 0 && hostOfTarget(a.target) === hostOfTarget(b.target))
      .map((b) => [changeOf(a, old), changeOf(b, now)] as const),
  );
}

function editsHeaders({ rule: { action } }: Row): boolean {
  return action.type === 'forward' && action.destinations.some(({ edits }) => edits.some((edit) => 'name' in edit));
}

function rewritesByGroups({ rule: { action } }: Row): boolean {
  if (action.type === 'redirect') return action.redirect.path?.type === 'groups';
  return (
    action.type === 'forward' &&
    action.destinations.some(({ edits }) => edits.some((it) => it.type === 'path' && it.rewrite.type === 'groups'))
  );
}
