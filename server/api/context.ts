import type { Backend } from '../backends/backend.ts';
import { type FollowUp, followUpFor } from '../changes/history/follow-up.ts';
import type { PlanInput } from '../changes/plan.ts';
import { stateOf } from '../changes/state.ts';
import { isEmptyDraft } from '../model/draft.ts';
import { UserError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { type RefInput, refFrom, withoutNulls } from './input.ts';
import { readDraftPaced } from './paced-draft.ts';
import type { Sources } from './sources.ts';

/** What one request may use. */
export interface ApiContext {
  readonly sources: Sources;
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
  readonly backend: Backend;
}

export async function openBackend(context: ApiContext, name: string | null | undefined): Promise<Backend> {
  const backend = await context.sources.open(name ?? undefined);
  // An answer from half a cluster would be a wrong one.
  if (backend.status().phase === 'LOADING') await backend.synced();
  const { phase, message = 'The cluster cannot be reached.' } = backend.status();
  if (phase === 'FAILED') throw new UserError('UNAVAILABLE', message);
  return backend;
}

export async function openView(context: ApiContext, input: ViewInput): Promise<View> {
  const backend = await openBackend(context, input.context);
  const base = withSettings(backend.snapshot(), { ...context.settings, ...withoutNulls(input.settings ?? {}) });
  const draft = await readDraftPaced(base, {
    files: [...(input.manifests ? [{ name: 'manifests', text: input.manifests }] : []), ...(input.files ?? [])],
    deletions: input.deletions?.map(refFrom),
    namespace: input.namespace ?? undefined,
  });
  const changeId = input.undo || input.finish;
  if (!changeId) return { backend, ...stateOf(base, draft) };
  if (!isEmptyDraft(draft) || (input.undo && input.finish)) {
    throw new UserError('BAD_INPUT', 'Give only one of a draft, "undo" and "finish".');
  }
  return followUpView(backend, base, input.undo ? 'UNDO' : 'FINISH', changeId);
}

export async function followUpView(
  backend: Backend,
  base: Snapshot,
  purpose: FollowUp['purpose'],
  changeId: string,
): Promise<View> {
  const followUp = await followUpFor(backend, purpose, changeId);
  return { backend, followUp, ...stateOf(base, followUp.draft) };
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
