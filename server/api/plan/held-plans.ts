// A plan costs a dry run for each object, so a query for its next page is answered from the plan that was made for the
// page before. A query with no cursor always plans afresh, as a dry run can change while the Snapshot does not.
import { type ASTNode, type GraphQLResolveInfo, valueFromASTUntyped, visit } from 'graphql';
import { LRUCache } from 'lru-cache';
import { canonicalJson } from '../../../common/json.ts';
import { digestOf } from '../../model/digest.ts';
import type { Store } from '../../stores/store.ts';
import { revisionOf } from '../core/updates.ts';

/** Sizes are the lengths of requests. Each counts as at least `MIN_SIZE`, since a plan also holds two Snapshots. */
const MAX_SIZE = 4 * 2 ** 20;
const MIN_SIZE = MAX_SIZE / 16;
const HELD_MS = 60_000;

export class HeldPlans<Plan extends object> {
  readonly #plans = new LRUCache<string, Plan>({ maxSize: MAX_SIZE, ttl: HELD_MS, ttlAutopurge: true });

  /** `request` is all that `make` depends on besides the store. */
  async get(store: Store, request: object, info: GraphQLResolveInfo, make: () => Promise<Plan>): Promise<Plan> {
    const snapshot = store.snapshot();
    const text = canonicalJson(request);
    // The identity names the user, and each user has a Snapshot of their own.
    const key = digestOf([store.identity, revisionOf(snapshot), text]);
    const held = hasCursor(info) && this.#plans.get(key);
    if (held) return held;
    this.#plans.delete(key);
    const plan = await make();
    // A draft that is larger than the whole allowance takes all of it.
    const size = Math.min(Math.max(text.length, MIN_SIZE), MAX_SIZE);
    if (store.snapshot() === snapshot) this.#plans.set(key, plan, { size });
    return plan;
  }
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
