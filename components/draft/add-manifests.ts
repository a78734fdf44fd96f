import { type ApiError, apiErrorOf, ask } from '@/client/api';
import { draft, entryOf, useDraft } from '@/client/draft';
import type { DraftEntry } from '@/client/draft-format';
import { graphql } from '@/client/generated';
import type { FileInput, ReadManifestsQuery } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { useConnection, useTab } from '@/client/session';
import { parsePath, valueAt } from '@/common/field';
import { mergeValues, withinFieldsOf } from '@/common/merge';
import { kindLabel } from '@/common/object';
import { withoutMarkers } from '@/common/yaml/documents';
import { textMeaning } from '@/common/yaml/merge';
import { splitDocuments, toYaml, yamlValueOf } from '@/common/yaml/read';
import { placedIn } from '@/components/editor/manifest-ref';
import { PASTED, useManifests } from './manifests-state';
import { isMergeChosen } from './merge-choice';

const ReadQuery = graphql(`
  query ReadManifests($view: ViewInput!) { state(view: $view) { drafted { ref { ...RefFields } file offset path } } }
`);

/** A browser stores about 5 MB for a site, and an entry is saved with its base. */
const MAX_FILE_BYTES = 2 * 2 ** 20;

type Drafted = ReadManifestsQuery['state']['drafted'][number];

export async function addFiles(files: readonly File[]): Promise<void> {
  const texts: FileInput[] = [];
  const notes: string[] = [];
  for (const file of files) {
    const bytes = file.size > MAX_FILE_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
    const text = bytes && decode(new Uint8Array(bytes));
    if (text !== undefined) texts.push({ name: freeName(file.name, texts), text });
    else if (file.size > MAX_FILE_BYTES)
      notes.push(`${file.name} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB. Use signalbox plan -f for it.`);
    else notes.push(`${file.name} is not a file in UTF-8, nor in UTF-16 with a byte order mark.`);
  }
  await addTexts(texts, notes);
}

export function addPasted(text: string): Promise<void> {
  return addTexts([{ name: freeName(PASTED, []), text }]);
}

/** The server reads them as it does `-f`. A text with a problem is kept whole, and the dialog opens on it. */
export async function addTexts(texts: readonly FileInput[], earlierNotes: readonly string[] = []): Promise<void> {
  const { storageKey } = useDraft.getState();
  const { drafted, problems } = await read(texts);
  // The user has gone to another cluster meanwhile.
  if (useDraft.getState().storageKey !== storageKey) return;
  const documents = new Map(texts.map(({ name, text }) => [name, splitDocuments(name, text)]));
  const notes = [...earlierNotes];
  const merge = isMergeChosen();
  const entries = drafted.map(({ ref, file, offset, path }): DraftEntry => {
    const document = documents.get(file)?.find((each) => each.offset === offset);
    if (!document) throw new Error(`${file} has no document at ${offset}.`);
    const whole = withoutMarkers(document).text;
    // The items of a PodList name no type of their own.
    const item = path && {
      apiVersion: ref.apiVersion,
      kind: ref.kind,
      ...(valueAt(yamlValueOf(whole), parsePath(path)) as object),
    };
    const manifest = placedIn(ref, item ? toYaml(item) : whole);
    const { entry, hasReplaced } = laidOnDraft({ ref, manifest, merge });
    if (hasReplaced)
      notes.push(`This replaced edits of ${kindLabel(ref)} ${refName(ref)} in your draft. Undo brings them back.`);
    return entry;
  });
  if (entries.length > 0) draft.put(entries);
  for (const text of texts) {
    if (problems.has(text.name)) draft.keep(text);
    else draft.dropUnread(text.name);
  }
  const [shown = notes.length > 0 ? PASTED : undefined] = problems.keys();
  useManifests.setState({ shown, problems, notes });
}

/** An added manifest together with the edits that the draft already has of its object. The manifest wins an overlap. */
function laidOnDraft(added: DraftEntry & { manifest: string }): { entry: DraftEntry; hasReplaced: boolean } {
  const { manifest: present, base, merge } = entryOf(added.ref) ?? {};
  if (!present || present === added.manifest) return { entry: added, hasReplaced: false };
  if (!base) return { entry: added, hasReplaced: true };
  const [mine, theirs] = [yamlValueOf(added.manifest), yamlValueOf(present)];
  // What a text that is merged leaves out, it has not removed.
  const was = withinFieldsOf(merge && theirs, withinFieldsOf(added.merge && mine, yamlValueOf(base)));
  const { value, overlaps } = mergeValues(was, mine, theirs);
  // The entry keeps its own way of being written, since a merge would not remove what the user has removed.
  return { entry: { ref: added.ref, manifest: textMeaning(added.manifest, value) }, hasReplaced: overlaps.length > 0 };
}

async function read(
  files: readonly FileInput[],
): Promise<{ drafted: readonly Drafted[]; problems: Map<string, ApiError['problems']> }> {
  if (files.length === 0) return { drafted: [], problems: new Map() };
  const { context } = useTab.getState();
  const namespace = useConnection.getState().source?.defaultNamespace;
  const { data, error } = await ask(ReadQuery, { view: { context, namespace, files: [...files] } });
  if (!error) {
    const drafted = data?.state.drafted ?? [];
    const empty = files.filter(({ name }) => !drafted.some(({ file }) => file === name));
    return { drafted, problems: new Map(empty.map(({ name }) => [name, [{ message: 'This holds no object.' }]])) };
  }
  const { message, problems } = apiErrorOf(error);
  const problemsIn = (name: string): ApiError['problems'] => problems.filter(({ location }) => location?.file === name);
  const faulty = files.filter(({ name }) => problemsIn(name).length > 0);
  if (faulty.length === 0) return { drafted: [], problems: new Map(files.map(({ name }) => [name, [{ message }]])) };
  const rest = await read(files.filter((file) => !faulty.includes(file)));
  return {
    ...rest,
    problems: new Map([...faulty.map(({ name }) => [name, problemsIn(name)] as const), ...rest.problems]),
  };
}

/** So that a new text never takes the place of one that is kept. */
function freeName(wanted: string, others: readonly FileInput[]): string {
  const taken = new Set([...useDraft.getState().unread, ...others].map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count += 1) name = `${wanted} (${count})`;
  return name;
}

/** As for kubectl, text with no byte order mark is UTF-8. PowerShell saves what kubectl prints as UTF-16. */
function decode(bytes: Uint8Array): string | undefined {
  const charset = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}
