// A plan costs a dry run for each object, so a query for its next page is answered from the plan that was made for the
// page before. A query with no cursor always plans afresh, as a dry run can change while the Snapshot does not.

import { type ASTNode, type GraphQLResolveInfo, valueFromASTUntyped, visit } from 'graphql';
import { LRUCache } from 'lru-cache';
import { canonicalJson } from '../../../common/json.ts';
import type { Report } from '../../changes/plan.ts';
import { digestOf } from '../../model/digest.ts';
import { clearedWhenHeapIsFull } from '../../model/heap.ts';
import type { Store } from '../../stores/store.ts';
import { revisionOf } from '../core/updates.ts';

const HELD_MS = 60_000;

/** Rough amounts of heap, in bytes. A plan that is larger than `all` is held alone. */
const MEMORY = { all: 32 * 2 ** 20, perPlan: 2 * 2 ** 20, perChange: 20_000, perCharacter: 20 };

const plans = new LRUCache<string, Report>({ maxSize: MEMORY.all, ttl: HELD_MS, ttlAutopurge: true });
clearedWhenHeapIsFull(plans);

/** `request` is all that `make` depends on besides the store. */
export async function heldPlan<Plan extends Report>(
  store: Store,
  request: object,
  info: GraphQLResolveInfo,
  make: () => Promise<Plan>,
): Promise<Plan> {
  const snapshot = store.snapshot();
  const text = canonicalJson(request);
  // The identity names the user, who may share a Snapshot with others.
  const key = digestOf([info.fieldName, store.identity, revisionOf(snapshot), text]);
  const held = hasCursor(info) && plans.get(key);
  if (held) return held as Plan;
  plans.delete(key);
  const plan = await make();
  const size = MEMORY.perPlan + MEMORY.perChange * plan.changes.length + MEMORY.perCharacter * text.length;
  if (store.snapshot() === snapshot) plans.set(key, plan, { size: Math.min(size, MEMORY.all) });
  return plan;
}

function hasCursor({ fieldNodes, fragments, variableValues }: GraphQLResolveInfo): boolean {
  const nodes = new Set<ASTNode>(fieldNodes);
  let found = false;
  for (const node of nodes) {
    visit(node, {
      FragmentSpread: ({ name }) => {
        const fragment = fragments[name.value];
        if (fragment) nodes.add(fragment);
      },
      Argument: ({ name, value }) => {
        found ||= name.value === 'after' && Boolean(valueFromASTUntyped(value, variableValues));
      },
    });
  }
  return found;
}
