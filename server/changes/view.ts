import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../common/errors.ts';
import type { SourceDocument } from '../../common/yaml/documents.ts';
import type { ParsedDocument } from '../../common/yaml/read.ts';
import { parseWithinHeap, splitWithinHeap } from '../model/manifests/within-heap.ts';
import { Pacer } from '../model/pacer.ts';
import { type Draft, type DraftText, isEmptyDraft, readDraft } from '../model/snapshot/draft.ts';
import type { Settings } from '../model/snapshot/settings.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Store } from '../stores/store.ts';
import type { Stores } from '../stores/stores.ts';
import { type FollowUp, followUpFor } from './history/follow-up.ts';
import { type RefInput, refFrom, withoutNulls } from './input.ts';
import { filesToMerge, withMerges } from './merges.ts';
import type { PlanInput } from './plan.ts';
import { stateOf } from './state.ts';

/** What one request may use. */
export interface RequestContext {
  readonly stores: Stores;
  /** From the command line; a request's own settings win. */
  readonly settings: Settings;
  /** Aborted once the client has gone. Analyses stop then, and writes go on. */
  readonly signal?: AbortSignal | undefined;
}

/** The same for GraphQL and REST. */
export interface ViewInput {
  readonly context?: string | null;
  readonly manifests?: string | null;
  readonly files?: readonly { readonly name: string; readonly text: string; readonly merge?: boolean | null }[] | null;
  readonly merge?: boolean | null;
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
  if (input.manifests || input.files?.length || input.undo || input.finish) await untilNewKindsAreRead(store);
  const base = withSettings(store.snapshot(), settingsFor(context, input));
  const files = [...(input.manifests ? [{ name: 'manifests', text: input.manifests }] : []), ...(input.files ?? [])];
  const draft = await readDraftPaced(base, new Pacer(context.signal), {
    files,
    deletions: input.deletions?.map(refFrom),
    namespace: input.namespace ?? undefined,
  });
  const changeId = input.undo || input.finish;
  if (!changeId) return { store, ...(await withMerges(store, stateOf(base, draft), filesToMerge(files, input.merge))) };
  if (!isEmptyDraft(draft) || (input.undo && input.finish)) {
    throw new UserError('BAD_INPUT', 'Give only one of a draft, "undo" and "finish".');
  }
  return followUpView(store, base, input.undo ? 'UNDO' : 'FINISH', changeId);
}

const NEW_KINDS = { polls: 40, everyMs: 50 };

/** The kind of a CRD that has just been applied is listed in a moment, and an apply would be refused until then. */
async function untilNewKindsAreRead(store: Store): Promise<void> {
  const isLoading = (): boolean => store.status().kinds.some(({ coverage }) => coverage === 'LOADING');
  for (let poll = 0; poll < NEW_KINDS.polls && isLoading(); poll += 1) await sleep(NEW_KINDS.everyMs);
}

/** What a request with no draft and no settings of its own sees. */
export function currentSnapshot(store: Store, settings: Settings): Snapshot {
  return stateOf(withSettings(store.snapshot(), settings)).snapshot;
}

export function settingsFor(context: RequestContext, { settings }: Pick<ViewInput, 'settings'>): Settings {
  return { ...context.settings, ...withoutNulls(settings ?? {}) };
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

/** `readDraft`, but other requests are served between documents: a draft at the size limit takes seconds to parse. */
async function readDraftPaced(base: Snapshot, pacer: Pacer, draft: DraftText): Promise<Draft> {
  const parsed: ParsedDocument[] = [];
  for (const document of draft.files.flatMap(({ name, text }) => splitWithinHeap(name, text))) {
    parsed.push(parseWithinHeap(await pacer.turn(document)));
  }
  // `readDraft` asks for the same documents in the same order.
  const inOrder = parsed.values();
  return readDraft(base, draft, (document: SourceDocument) => inOrder.next().value ?? parseWithinHeap(document));
}

const lastConfigured = new WeakMap<Snapshot, { key: string; configured: Snapshot }>();

/** Returns the same Snapshot for the same settings, so that results remembered for it are found at once. */
function withSettings(snapshot: Snapshot, settings: Settings): Snapshot {
  const key = JSON.stringify(settings);
  const last = lastConfigured.get(snapshot);
  if (last?.key === key) return last.configured;
  const configured = snapshot.withSettings(settings);
  lastConfigured.set(snapshot, { key, configured });
  return configured;
}
