import { openView, type View } from '../api/context.ts';
import type { Backend } from '../backends/backend.ts';
import { type ReadFiles, readDraftFiles, readPaths } from '../backends/folder/read-paths.ts';
import { type State, stateOf } from '../changes/state.ts';
import { type DraftText, readDraft } from '../model/draft.ts';
import { UserError } from '../model/errors.ts';
import { refOf } from '../model/object.ts';
import { Snapshot } from '../model/snapshot.ts';
import { type DraftOptions, type SourceOptions, settingsFrom } from './options.ts';
import { printNote } from './output.ts';
import { showFilesRead, showFirstSync } from './progress.ts';
import { findSources } from './sources.ts';

type Options = SourceOptions & DraftOptions;

const NO_SOURCE = 'No cluster was found. Name one with --kubeconfig or --context, or a folder with --dir.';

/** For a command that only asks. With no cluster or folder, it is asked of the draft alone. */
export async function withState(options: Options, use: (state: State) => unknown): Promise<void> {
  if (await withSource(options, use)) return;
  if (!hasDraft(options)) throw new UserError('BAD_INPUT', NO_SOURCE);
  printNote('note: No cluster was found, so the given files are read by themselves.');
  const nothing = options.partial ? Snapshot.empty.withCoverage(() => 'NOT_READ') : Snapshot.empty;
  await use(await stateWithDraft(nothing, options));
}

/** For a command that needs the cluster or folder itself. */
export async function withView(options: Options, use: (view: View) => unknown): Promise<void> {
  if (!(await withSource(options, use))) throw new UserError('BAD_INPUT', NO_SOURCE);
}

export async function stateOfPaths(
  paths: readonly string[],
  options: Options,
): Promise<State & Pick<ReadFiles, 'passedOver'>> {
  const { partial, namespace } = options;
  const { snapshot, passedOver } = await readPaths(paths, { partial, namespace, onFileRead: showFilesRead });
  return { ...(await stateWithDraft(snapshot, options)), passedOver };
}

export function requireDraft(options: DraftOptions): void {
  if (!hasDraft(options)) throw new UserError('BAD_INPUT', 'Name what to change with -f, -k or --delete.');
}

function hasDraft({ filename, kustomize, delete: deleted }: DraftOptions): boolean {
  return Boolean(filename ?? kustomize ?? deleted);
}

async function withSource(options: Options, use: (view: View) => unknown): Promise<boolean> {
  const sources = await findSources(options, { watch: false });
  if (!sources) return false;
  try {
    const backend = await sources.open();
    const draft = await draftText(options, backend);
    const stopShowing = showFirstSync(backend);
    await use(await openView({ sources, settings: settingsFrom(options) }, draft).finally(stopShowing));
    return true;
  } finally {
    await sources.close();
  }
}

async function stateWithDraft(stored: Snapshot, options: Options): Promise<State> {
  const base = stored.withSettings(settingsFrom(options));
  return stateOf(base, readDraft(base, await draftText(options)));
}

async function draftText(options: Options, backend?: Backend): Promise<DraftText> {
  const namespace = options.namespace ?? backend?.identity.defaultNamespace;
  const files = await readDraftFiles(options.filename ?? [], { kustomize: options.kustomize });
  const deleted = readDraft(Snapshot.empty, { files: await readDraftFiles(options.delete ?? []), namespace });
  return { files, deletions: deleted.objects.map(refOf), namespace };
}
