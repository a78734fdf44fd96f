import type { Backend } from '../backends/backend.ts';
import { type State, stateOf } from '../changes/state.ts';
import { readDraft } from '../model/draft.ts';
import { UserError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { type RefInput, refFrom, withoutNulls } from './input.ts';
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
}

export interface View extends State {
  readonly backend: Backend;
}

export async function openView(context: ApiContext, input: ViewInput): Promise<View> {
  const backend = await context.sources.open(input.context ?? undefined);
  // An answer from half a cluster would be a wrong one.
  if (backend.status().phase === 'LOADING') await backend.synced();
  const { phase, message = 'The cluster cannot be reached.' } = backend.status();
  if (phase === 'FAILED') throw new UserError('UNAVAILABLE', message);

  const base = withSettings(backend.snapshot(), { ...context.settings, ...withoutNulls(input.settings ?? {}) });
  const draft = readDraft(base, {
    files: [...(input.manifests ? [{ name: 'manifests', text: input.manifests }] : []), ...(input.files ?? [])],
    deletions: input.deletions?.map(refFrom),
    namespace: input.namespace ?? undefined,
  });
  return { backend, ...stateOf(base, draft) };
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
