import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { withValueAt } from '../../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { recordOf, without } from '../json.ts';
import { readRoute } from '../opening/read-route.ts';
import { invalid, type Problem, rulePath } from '../problems.ts';
import type { DesignSpec } from '../schema.ts';
import type { Assembly, Frame, RouteEntry } from '../targets/target.ts';
import { TARGETS } from '../targets/targets.ts';
import { type Translation, translate } from '../translate.ts';
import { align } from './align.ts';
import { merge } from './merge.ts';

export interface Patch {
  /** How we would write the object's frame as it is now. */
  readonly baseFrame: Frame;
  readonly assembly: Assembly;
  /** Those that the edit brings. What was already wrong with the object does not stop an edit of it. */
  readonly problems: readonly Problem[];
}

/** One route of the object: as it is written, and as we would write it. */
interface Route {
  readonly written: RouteEntry;
  readonly ours: RouteEntry;
  readonly kept: string | undefined;
}

/**
 * Works out the edit of a hand-written object that a design asks for. The object is opened as a design, both designs
 * are translated, and what differs between the two is changed in the object.
 */
export function patchRoutes(snapshot: Snapshot, live: KubeObject, spec: DesignSpec, next: Translation): Patch {
  const target = TARGETS[spec.target];
  const opening = readRoute(snapshot, live, spec.target);
  const base = translate(snapshot, namespaceOf(live), opening.spec);
  const known = new Set([...base.problems, ...base.followUps].map((problem) => identityOf(problem, opening.spec)));
  const isNew = (problem: Problem): boolean => !known.has(identityOf(problem, spec));
  const problems = (next.problems.some(isNew) ? next.problems : next.followUps).filter(isNew);

  if (
    sameJson([opening.spec.hosts, opening.spec.rules], [spec.hosts, spec.rules]) &&
    sameJson(base.entries, next.entries)
  ) {
    const { entryAt } = target.assemble(inWrittenOrder(snapshot, live, spec, opening.entries), live);
    return {
      baseFrame: base.frame,
      assembly: { routes: {}, entryAt },
      problems,
    };
  }

  const restated = groupBy(base.entries, ({ rule, host }) => `${rule} ${host}`);
  const routes = opening.entries.flatMap((written): Route[] => {
    const [ours, ...more] = restated.get(`${written.rule} ${written.host}`) ?? [];
    if (ours && more.length === 0) return [{ written, ours, kept: opening.spec.rules[written.rule]?.kept }];
    const message = `One of the object's routes cannot be restated as a rule of a design, so an edit might change what it does. Edit the object as YAML.`;
    problems.push(invalid(['spec', 'rules'], message));
    return [];
  });

  const formerHosts = align(opening.spec.hosts, spec.hosts).map((index) => opening.spec.hosts[index ?? -1]);
  const entries = [...groupBy(next.entries, ({ host }) => host)].flatMap(([host, wanted]) => {
    const former = host && formerHosts[spec.hosts.indexOf(host)];
    const own = routes.filter(({ written }) => written.host === former);
    const sources = align(
      own.map(({ ours, kept }) => ({ kept, ...ours.body })),
      wanted.map(({ rule, body }) => ({ kept: spec.rules[rule]?.kept, ...body })),
      own.map(({ written }) => written.body),
    );
    return wanted.map((entry, index): RouteEntry => {
      const [route, kept] = [own[sources[index] ?? -1], spec.rules[entry.rule]?.kept];
      if (kept && kept !== route?.kept) problems.push(keptFromNowhere(entry.rule));
      if (!route) return entry;
      const body = route.kept && !kept ? without(route.written.body, target.actionKeys) : route.written.body;
      return { ...entry, source: route.written.source, body: recordOf(merge(body, route.ours.body, entry.body)) };
    });
  });
  const respell = target.inStyleOf?.(live);
  const styled = respell ? entries.map((entry) => ({ ...entry, body: respell(entry.body) })) : entries;
  const assembly = target.assemble(inWrittenOrder(snapshot, live, spec, styled), live);
  return { baseFrame: base.frame, assembly, problems: uniqueBy(problems, (problem) => canonicalJson(problem)) };
}

/** A key for a problem that survives an edit which moves its rule, or changes the rule's action. */
function identityOf({ message, path, otherRule }: Problem, { rules }: DesignSpec): string {
  const involved = [path[1] === 'rules' ? path[2] : undefined, otherRule].map((index) => rules[Number(index)]);
  return canonicalJson([message, path.slice(3), involved.map((rule) => [rule?.path, rule?.when])]);
}

export function withRoutes(object: KubeObject, { routes }: Assembly): KubeObject {
  return Object.entries(routes).reduce((result, [key, value]) => withValueAt(result, ['spec', key], value), object);
}

export function keptFromNowhere(rule: number): Problem {
  const message =
    'kept stands for an action of the hand-written object, and this rule has none there. Give it to or redirect.';
  return invalid(rulePath(rule, 'kept'), message);
}

/** Where specificity ranks, opening may have moved routes. They go back, unless that would change which one wins. */
function inWrittenOrder(
  snapshot: Snapshot,
  live: KubeObject,
  spec: DesignSpec,
  entries: readonly RouteEntry[],
): readonly RouteEntry[] {
  const target = TARGETS[spec.target];
  // A new route stays behind the one that it follows in the design.
  let place: readonly number[] = [-1];
  const placed = entries.map((entry) => {
    place = entry.source ?? place;
    return { entry, first: place[0] ?? 0, second: place[1] ?? 0 };
  });
  const restored = placed.sort((a, b) => a.first - b.first || a.second - b.second).map(({ entry }) => entry);
  const rulesOf = (order: readonly RouteEntry[]): unknown => {
    const object = withRoutes(live, target.assemble(order, live));
    return readRoute(snapshot, object, spec.target).spec.rules;
  };
  const ignoresOrder = spec.target === 'ingress';
  return ignoresOrder || (spec.target !== 'istio' && sameJson(rulesOf(restored), rulesOf(entries)))
    ? restored
    : entries;
}
