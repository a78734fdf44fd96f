import { groupBy } from '../../../model/collections.ts';
import { sameJson } from '../../../model/digest.ts';
import { withValueAt } from '../../../model/field.ts';
import type { JsonRecord, KubeObject } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { namespaceOf } from '../knative/generation.ts';
import { recordOf, without } from './json.ts';
import { align, merge } from './merge.ts';
import { readRoute } from './opening/read-route.ts';
import { invalid, type Problem, rulePath } from './problems.ts';
import type { DesignSpec } from './schema.ts';
import type { Assembly, Entry, Frame } from './targets/target.ts';
import { TARGETS } from './targets/targets.ts';
import { type Translation, translate } from './translate.ts';

export interface Patch {
  /** How we would write the object's frame as it is now. */
  readonly baseFrame: Frame;
  readonly assembly: Assembly;
  /** Those that the edit brings. What was already wrong with the object does not stop an edit of it. */
  readonly problems: readonly Problem[];
}

/**
 * Works out the edit of a hand-written object that a design asks for. The object is opened as a design, both designs
 * are translated, and what differs between the two is changed in the object.
 */
export function patchRoutes(snapshot: Snapshot, live: KubeObject, spec: DesignSpec, next: Translation): Patch {
  const target = TARGETS[spec.target];
  const opening = readRoute(snapshot, live, spec.target);
  const base = translate(snapshot, namespaceOf(live), opening.spec);
  const known = new Set(base.problems.map(({ message }) => message));
  const problems = next.problems.filter(({ message, code }) => !known.has(message) || code === 'design/too-large');

  const keyOf = ({ rule, host }: Entry): string => `${rule} ${host}`;
  const ours = groupBy(base.entries, keyOf);
  const pairs = opening.entries.map((written) => ({ written, ours: ours.get(keyOf(written)) ?? [] }));
  const describe = (entry: Entry | undefined, { rules }: DesignSpec): unknown =>
    entry && { host: entry.host, kept: rules[entry.rule]?.kept, ...entry.body };
  const sources = align(
    pairs.map((pair) => describe(pair.ours[0], opening.spec)),
    next.entries.map((entry) => describe(entry, spec)),
  );

  const entries = next.entries.map((entry, index): Entry => {
    const { written, ours: [before] = [] } = pairs[sources[index] ?? -1] ?? {};
    const [wasKept, isKept] = [written && opening.spec.rules[written.rule]?.kept, spec.rules[entry.rule]?.kept];
    if (isKept && isKept !== wasKept) problems.push(keptFromNowhere(entry.rule));
    if (!written || !before) return entry;
    const body: JsonRecord = wasKept && !isKept ? without(written.body, target.actionKeys) : written.body;
    return { ...entry, source: written.source, body: recordOf(merge(body, before.body, entry.body)) };
  });

  const isUnchanged = sameJson(base.entries, next.entries) && sameJson(opening.spec.rules, spec.rules);
  const stray = pairs.find((pair) => pair.ours.length !== 1);
  if (stray && !isUnchanged) {
    const message = `Rule ${stray.written.rule + 1} of the object cannot be restated as one rule of a design, so an edit might change what it does. Edit the object as YAML.`;
    problems.push(invalid(['spec', 'rules'], message));
  }
  const assembly = target.assemble(inWrittenOrder(snapshot, live, spec, entries), live);
  const list = isUnchanged ? (recordOf(live.spec)[target.listKey] as unknown[] | undefined) : assembly.list;
  return { baseFrame: base.frame, assembly: { ...assembly, list: list ?? [] }, problems };
}

export function keptFromNowhere(rule: number): Problem {
  const message =
    'kept stands for an action of the hand-written object, and this rule has none there. Give it to or redirect.';
  return invalid(rulePath(rule, 'kept'), message);
}

/** Where specificity ranks, opening may have moved routes. They go back, unless that would change which one wins. */
function inWrittenOrder(snapshot: Snapshot, live: KubeObject, spec: DesignSpec, entries: Entry[]): Entry[] {
  const target = TARGETS[spec.target];
  // A new route stays behind the one that it follows in the design.
  let place: readonly number[] = [-1];
  const placed = entries.map((entry) => {
    place = entry.source ?? place;
    return { entry, first: place[0] ?? 0, second: place[1] ?? 0 };
  });
  const restored = placed.sort((a, b) => a.first - b.first || a.second - b.second).map(({ entry }) => entry);
  const rulesOf = (order: Entry[]): unknown => {
    const object = withValueAt(live, ['spec', target.listKey], target.assemble(order, live).list);
    return readRoute(snapshot, object, spec.target).spec.rules;
  };
  const ignoresOrder = spec.target === 'ingress';
  return ignoresOrder || (spec.target !== 'istio' && sameJson(rulesOf(restored), rulesOf(entries)))
    ? restored
    : entries;
}
