import { UserError } from '../../common/errors.ts';
import { refOf } from '../../common/object.ts';
import { listed, sortedUnique } from '../../common/text.ts';
import { type State, stateOf } from '../changes/state.ts';
import { openView, type View } from '../changes/view.ts';
import { misspeltKinds } from '../features/manifests/kinds.ts';
import type { UnreadFile } from '../model/manifests/unread.ts';
import { locate } from '../model/provenance.ts';
import { type DraftText, isEmptyDraft, readDraft } from '../model/snapshot/draft.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { repetitionGaps } from '../stores/file-rules.ts';
import { type ReadFiles, readDraftFiles, readPaths } from '../stores/folder/read-paths.ts';
import type { Store } from '../stores/store.ts';
import { problemWarnings } from './notes.ts';
import { type DraftOptions, type SourceOptions, settingsFrom } from './options.ts';
import { printNote } from './output.ts';
import { showFilesRead, showFirstSync } from './progress.ts';
import { findStores } from './stores.ts';

type Options = SourceOptions & DraftOptions;

const NO_SOURCE = 'No cluster was found. Name one with --kubeconfig or --context, or a folder with --dir.';

/** A renderer that fails before a pipe leaves nothing to read, and a change of nothing is safe. */
const EMPTY_DRAFT_WARNING =
  'warning: The draft holds no objects. If it was piped in, the command before may have failed.';

/** For a command that only reads. Warns of input that the answer leaves out. */
export function withState(options: Options, use: (state: State) => unknown): Promise<void> {
  return withStateToCheck(options, (state) => {
    const misspelt = misspeltKinds(state.snapshot).map(({ message, origin }) => ({
      message: `${message} It is left out.`,
      location: locate(origin),
    }));
    for (const line of problemWarnings([...state.snapshot.problems(), ...misspelt])) printNote(line);
    const [gap, ...others] = state.snapshot.renderGaps();
    if (gap)
      printNote(`note: ${gap.reason}${others.length > 0 ? ` \`signalbox render\` lists ${others.length} more.` : ''}`);
    for (const { reason } of repetitionGaps(state.snapshot)) printNote(`note: ${reason}`);
    return use(state);
  });
}

/** The same without those warnings. With no cluster or folder, the state is the draft alone. */
export async function withStateToCheck(options: Options, use: (state: State) => unknown): Promise<void> {
  if (await withSource(options, use)) return;
  if (options.cluster === false && !hasDraft(options))
    throw new UserError('BAD_INPUT', 'With --no-cluster, name what to check: a path, -f, -k or --dir.');
  if (!hasDraft(options)) throw new UserError('BAD_INPUT', NO_SOURCE);
  if (options.cluster !== false) printNote('note: No cluster was found, so the given files are read by themselves.');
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
  const { partial, namespace, exclude } = options;
  const { snapshot, passedOver } = await readPaths(paths, { partial, namespace, exclude, onFileRead: showFilesRead });
  return { ...(await stateWithDraft(snapshot, options)), passedOver };
}

/** Where an object named on the command line is looked for: `-n`, else the kubeconfig context's, as with kubectl. */
export function namespaceOf(state: State | View, { namespace }: SourceOptions): string {
  return namespace ?? ('store' in state ? state.store.identity.defaultNamespace : 'default');
}

export function requireDraft(options: DraftOptions): void {
  if (!hasDraft(options)) throw new UserError('BAD_INPUT', 'Name what to change with -f, -k or --delete.');
}

function hasDraft({ filename, kustomize, delete: deleted }: DraftOptions): boolean {
  return Boolean(filename ?? kustomize ?? deleted);
}

async function withSource(options: Options, use: (view: View) => unknown): Promise<boolean> {
  const stores = await findStores(options, { watch: false });
  if (!stores) return false;
  try {
    const store = await stores.open();
    const draft = { ...(await draftText(options, store)), merge: options.merge };
    if (shouldNameCluster(options, store)) {
      const cluster = `the cluster ${store.identity.name}`;
      printNote(`note: The files are laid over ${cluster}. Add --no-cluster to check them by themselves.`);
    }
    const stopShowing = showFirstSync(store);
    const view = await openView({ stores, settings: settingsFrom(options) }, draft).finally(stopShowing);
    if (hasDraft(options) && isEmptyDraft(view.draft)) printNote(EMPTY_DRAFT_WARNING);
    await use(view);
    return true;
  } finally {
    await stores.close();
  }
}

/** Only a command that has `--no-cluster` sets `cluster`. */
function shouldNameCluster(options: Options, { identity }: Store): boolean {
  return options.cluster === true && identity.type === 'CLUSTER' && hasDraft(options);
}

export async function stateWithDraft(stored: Snapshot, options: Options): Promise<State> {
  const base = stored.withSettings(settingsFrom(options));
  return stateOf(base, readDraft(base, await draftText(options)));
}

async function draftText(options: Options, store?: Store): Promise<DraftText> {
  const namespace = options.namespace ?? store?.identity.defaultNamespace;
  const { kustomize, exclude } = options;
  const files = await readDraftFiles(options.filename ?? [], { kustomize, exclude, onUnread: warnOfUnread });
  const deleted = readDraft(Snapshot.empty, {
    files: await readDraftFiles(options.delete ?? [], { exclude }),
    namespace,
  });
  return { files, deletions: deleted.objects.map(refOf), namespace };
}

function warnOfUnread(unread: readonly UnreadFile[]): void {
  const files = listed(sortedUnique(unread.map(({ file }) => file)));
  printNote(`warning: The draft leaves out ${files}: only plain manifests are read.`);
}
