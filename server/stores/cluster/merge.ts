// The three-way merge of `kubectl apply`. It is made here and not sent as a patch, so that a user who may only read can
// plan it too, and so that it is written with the same preconditions as any other update.
import { groupBy } from '../../../common/collections.ts';
import { valueAt, withValueAt } from '../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../common/json.ts';
import {
  authoredPart,
  isRecord,
  type JsonRecord,
  type KubeObject,
  LAST_APPLIED_ANNOTATION,
} from '../../../common/object.ts';

/** How one field is patched, as the API server's OpenAPI document has it. */
export interface PatchRules {
  /** Any of `merge`, `retainKeys` and `replace`. */
  readonly strategies: readonly string[];
  readonly mergeKey?: string | undefined;
  /** For a member of this field or, in a list, of its items. */
  member(name: string): PatchRules;
}

/** Maps merge and lists are replaced, which is all that a custom resource gets. */
export const JSON_MERGE: PatchRules = { strategies: [], member: () => JSON_MERGE };

/** Argo CD adds this to what it applies, so no file has it, and without it the object would leave its application. */
const ARGO_TRACKING = ['metadata', 'annotations', 'argocd.argoproj.io/tracking-id'];

/** Sets what `manifest` sets, removes what only the last manifest had, and leaves the rest of `current` alone. */
export function mergeInto(current: KubeObject | undefined, manifest: KubeObject, rules: PatchRules): KubeObject {
  const authored = authoredPart(manifest);
  const applied = withValueAt(authored, ['metadata', 'annotations'], authored.metadata.annotations ?? {});
  const noted = withValueAt(
    applied,
    ['metadata', 'annotations', LAST_APPLIED_ANNOTATION],
    `${canonicalJson(applied)}\n`,
  );
  if (!current) return noted;
  const last = withValueAt(lastAppliedOf(current), ARGO_TRACKING, undefined);
  const merged = mergeMaps({ last, wanted: noted, live: authoredPart(current) }, rules) as KubeObject;
  // An update that left them out would keep them.
  const hasLostFinalizers = current.metadata.finalizers && !merged.metadata.finalizers;
  return hasLostFinalizers ? withValueAt(merged, ['metadata', 'finalizers'], []) : merged;
}

/** Whether two objects remember the same manifest, however it was printed. */
export function sameLastApplied(a: KubeObject, b: KubeObject): boolean {
  return sameJson(lastAppliedOf(a), lastAppliedOf(b));
}

function lastAppliedOf({ metadata }: KubeObject): unknown {
  try {
    return JSON.parse(metadata.annotations?.[LAST_APPLIED_ANNOTATION] ?? '{}');
  } catch {
    // With nothing known of the last manifest, nothing is removed.
    return {};
  }
}

interface Sides<Wanted = unknown> {
  readonly last: unknown;
  readonly wanted: Wanted;
  readonly live: unknown;
}

function mergeValues({ last, wanted, live }: Sides, rules: PatchRules): unknown {
  if (rules.strategies.includes('replace')) return wanted;
  if (isRecord(wanted)) return mergeMaps({ last, wanted, live }, rules);
  return Array.isArray(wanted) && rules.strategies.includes('merge')
    ? mergeLists({ last, wanted, live }, rules)
    : wanted;
}

function mergeMaps({ last, wanted, live }: Sides<JsonRecord>, rules: PatchRules): JsonRecord {
  const given = Object.entries(wanted).filter(([, value]) => value !== null && value !== undefined);
  // The members of a union, such as a volume's sources, exclude each other.
  const isUnion = rules.strategies.includes('retainKeys') && given.length > 0;
  const others = Object.entries(isRecord(live) && !isUnion ? live : {}).filter(
    ([key]) => !Object.hasOwn(wanted, key) && valueAt(last, [key]) === undefined,
  );
  const own = given.map(([key, value]) => {
    const sides = { last: valueAt(last, [key]), wanted: value, live: valueAt(live, [key]) };
    return [key, mergeValues(sides, rules.member(key))];
  });
  return Object.fromEntries([...others, ...own]);
}

/** The manifest's items keep its order. Another's item stays ahead of those that it was ahead of. */
function mergeLists(sides: Sides<unknown[]>, rules: PatchRules): unknown[] {
  const last = itemsByKey(sides.last, rules);
  const wanted = itemsByKey(sides.wanted, rules);
  const live = itemsByKey(sides.live, rules);
  const staying = [...live.keys()].filter((key) => wanted.has(key) || !last.has(key));
  // The API server counts one new item as standing at the end for each that is removed. Further ones go first.
  const successors = [...wanted.keys()].filter((key) => !live.has(key)).slice(0, live.size - staying.length);
  const places = new Map([...staying, ...successors].map((key, index) => [key, index]));
  const others = staying.filter((key) => !wanted.has(key));
  const merged: unknown[] = [];
  for (const [key, item] of wanted) {
    const ahead = others.filter((other) => (places.get(other) ?? 0) < (places.get(key) ?? 0));
    merged.push(...others.splice(0, ahead.length).map((other) => live.get(other)));
    merged.push(mergeValues({ last: last.get(key), wanted: item, live: live.get(key) }, rules));
  }
  return [...merged, ...others.map((key) => live.get(key))];
}

/** Items that share a key, as port 53 over UDP and TCP do, are told apart by their order. */
function itemsByKey(list: unknown, { mergeKey }: PatchRules): Map<string, unknown> {
  const items: unknown[] = Array.isArray(list) ? list : [];
  const keys = items.map((item) => JSON.stringify(mergeKey ? valueAt(item, [mergeKey]) : item));
  const indexes = groupBy(keys.keys(), (index) => keys[index]);
  return new Map(keys.map((key, index) => [`${key} ${indexes.get(key)?.indexOf(index)}`, items[index]]));
}
