import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { byBytes } from '../../../common/text.ts';
import { compareFiles, type FileComparison } from '../../answers/plan/comparison.ts';
import type { Side } from '../../changes/diff/changed-files.ts';
import { statesOf } from '../../changes/diff/compare-sides.ts';
import { preparingReport } from '../../changes/plan.ts';
import { type RequestContext, settingsFor, type ViewInput } from '../../changes/view.ts';
import { Pacer } from '../../model/pacer.ts';
import { contentsOf } from '../../stores/folder/contents.ts';
import { sortOut } from '../../stores/folder/sort-out.ts';
import { fromText, type SourceFile } from '../../stores/folder/source-file.ts';
import { MAX_SIDE } from '../limits.ts';

type SideInput = Pick<ViewInput, 'manifests' | 'files'>;

export interface CompareInput extends Pick<ViewInput, 'namespace' | 'settings'> {
  readonly old: SideInput;
  readonly new: SideInput;
  readonly partial?: boolean | null;
}

/** The file name of a side's `manifests`. */
const MANIFESTS = 'manifests';

/** `signalbox diff` over files that come with the request. Nothing of the served cluster or folder is read. */
export async function compareManifests(context: RequestContext, input: CompareInput): Promise<FileComparison> {
  const options = { partial: input.partial ?? false, namespace: input.namespace ?? undefined };
  const pacer = new Pacer(context.signal);
  const read = async (name: 'old' | 'new'): Promise<Side> => {
    const { tree, ...side } = sortOut(await parseSide(name, input[name], pacer), MANIFESTS);
    return {
      ...side,
      prefix: '',
      snapshot: contentsOf(tree, options).snapshot.withSettings(settingsFor(context, input)),
    };
  };
  const [old, proposed] = [await read('old'), await read('new')];
  const states = await pacer.turn(statesOf(old, await pacer.turn(proposed)));
  await pacer.run(preparingReport(states));
  return compareFiles(old, proposed, states);
}

async function parseSide(side: string, { manifests, files }: SideInput, pacer: Pacer): Promise<SourceFile[]> {
  const texts = [...(manifests ? [{ name: MANIFESTS, text: manifests }] : []), ...(files ?? [])]
    .map(({ name, text }) => ({ name: posix.normalize(name), text }))
    // Of two definitions of an object the later counts, so the order is that of a folder.
    .sort((a, b) => byBytes(a.name.replaceAll('/', '\0'), b.name.replaceAll('/', '\0')));
  const limit = (unit: keyof typeof MAX_SIDE, amount: number): void => {
    if (amount <= MAX_SIDE[unit]) return;
    const most = `${MAX_SIDE[unit].toLocaleString('en')} ${unit}`;
    throw new UserError('TOO_LARGE', `"${side}" has more than ${most}. Compare larger sets with signalbox diff.`);
  };
  limit('files', texts.length);
  limit(
    'bytes',
    texts.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0),
  );
  for (const [name, namesakes] of groupBy(texts, (file) => file.name)) {
    if (namesakes.length > 1) throw new UserError('BAD_INPUT', `"${side}" has more than one file named ${name}.`);
  }
  const parsed: SourceFile[] = [];
  for (const { name, text } of texts) parsed.push(fromText({ name, path: `/${name}` }, await pacer.turn(text)));
  limit('objects', parsed.flatMap(({ objects }) => objects).length);
  return parsed;
}
