import { UserError } from '../../common/errors.ts';
import { isEmptyDraft } from '../model/snapshot/draft.ts';
import type { Settings } from '../model/snapshot/settings.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Store } from '../stores/store.ts';
import type { Stores } from '../stores/stores.ts';
import { type FollowUp, followUpFor } from './history/follow-up.ts';
import { type RefInput, refFrom, withoutNulls } from './input.ts';
import { readDraftPaced } from './paced-draft.ts';
import type { PlanInput } from './plan.ts';
import { stateOf } from './state.ts';

/** What one request may use. */
export interface RequestContext {
  readonly stores: Stores;
  /** From the command line; a request's own settings win. */
  readonly settings: Settings;
}

/** The same for GraphQL and REST. */
export interface ViewInput {
  readonly context?: string | null;
  readonly manifests?: string | null;
  readonly files?: readonly { readonly name: string; readonly text: string }[] | null;
  readonly deletions?: readonly RefInput[] | null;
  readonly namespace?: string | null;
  readonly settings?: { readonly [Name in keyof Settings]?: Settings[Name] | null } | null;
  readonly undo?: string | null;
  readonly finish?: string | null;
}

export interface View extends PlanInput {
  readonly store: Store;
}

export async function openStore(context: RequestContext, name: string | null | undefined): Promise<Store> {
  const store = await context.stores.open(name ?? undefined);
  // An answer from half a cluster would be a wrong one.
  if (store.status().phase === 'LOADING') await store.synced();
  const { phase, message = 'The cluster cannot be reached.' } = store.status();
  if (phase === 'FAILED') throw new UserError('UNAVAILABLE', message);
  return store;
}

export async function openView(context: RequestContext, input: ViewInput): Promise<View> {
  const store = await openStore(context, input.context);
  const base = withSettings(store.snapshot(), { ...context.settings, ...withoutNulls(input.settings ?? {}) });
  const draft = await readDraftPaced(base, {
    files: [...(input.manifests ? [{ name: 'manifests', text: input.manifests }] : []), ...(input.files ?? [])],
    deletions: input.deletions?.map(refFrom),
    namespace: input.namespace ?? undefined,
  });
  const changeId = input.undo || input.finish;
  if (!changeId) return { store, ...stateOf(base, draft) };
  if (!isEmptyDraft(draft) || (input.undo && input.finish)) {
    throw new UserError('BAD_INPUT', 'Give only one of a draft, "undo" and "finish".');
  }
  return followUpView(store, base, input.undo ? 'UNDO' : 'FINISH', changeId);
}

export async function followUpView(
  store: Store,
  base: Snapshot,
  purpose: FollowUp['purpose'],
  changeId: string,
): Promise<View> {
  const followUp = await followUpFor(store, purpose, changeId);
  return { store, followUp, ...stateOf(base, followUp.draft) };
}

const lastConfigured = new WeakMap<Snapshot, { key: string; configured: Snapshot }>();

/** Successive requests get the very same Snapshot, which spares checking that remembered results still hold. */
function withSettings(snapshot: Snapshot, settings: Settings): Snapshot {
  const key = JSON.stringify(settings);
  const last = lastConfigured.get(snapshot);
  if (last?.key === key) return last.configured;
  const configured = snapshot.withSettings(settings);
  lastConfigured.set(snapshot, { key, configured });
  return configured;
}
