import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { formatPath, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, keyOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { readManifests } from '../../model/manifests/manifests.ts';
import { maskedFile } from '../../model/manifests/masked-file.ts';
import { mayHoldSecrets } from '../../model/secrets/secrets.ts';
import { createFile, readBytes, reasonOf, replaceFile } from '../disk.ts';
import { decode, encode, UTF_8 } from '../folder/encoding.ts';
import { isDeployer } from '../rendering/deploy.ts';
import { type File, fileWith, textOf } from '../rendering/files.ts';
import type { DryRun, FileTexts, StoreWriter, Write } from '../store.ts';
import { environmentsOf } from './discovery.ts';
import { objectsOf, type Rendering, render } from './rendering.ts';
import { nameIn, type Repository, withFiles } from './repository.ts';
import { byHand, differingPaths, type Edits, editsFor } from './source-edits.ts';

/** What writing needs of an environment's store. */
export interface WritableEnvironment {
  /** As the files now are. */
  current(): Promise<Rendering>;
}

interface Trial {
  readonly before: Rendering;
  readonly edits: Edits;
  readonly after: Rendering;
  readonly object: KubeObject | undefined;
}

export function repositoryWriter(environment: WritableEnvironment): StoreWriter {
  return {
    dryRun: (write) => dryRun(environment, write),
    write: async (write) => {
      const trial = await tried(write, await environment.current());
      save(trial);
      await environment.current();
      return trial.object;
    },
    filesAfter: async (writes) => {
      const first = await environment.current();
      const paths = new Set<string>();
      let rendering = first;
      for (const write of writes) {
        const { after, edits } = await tried(write, rendering);
        for (const path of edits.keys()) paths.add(path);
        rendering = after;
      }
      return [...paths].map((path) => ({ ...textsOf(path, first.repository, rendering.repository), name: path }));
    },
  };
}

function textsOf(path: string, before: Repository, after: Repository): FileTexts {
  const textIn = ({ files }: Repository): string =>
    files
      .under(path)
      .map(([, file]) => textOf(file))
      .join('');
  return { name: nameIn(before, path), before: textIn(before), after: textIn(after) };
}

async function dryRun(environment: WritableEnvironment, write: Write): Promise<DryRun> {
  try {
    const trial = await tried(write, await environment.current());
    const { repository } = trial.before;
    const [path = ''] = trial.edits.keys();
    const { name, before, after } = textsOf(path, repository, trial.after.repository);
    const holders = [before, after].flatMap((text) => readManifests(name, text).objects);
    const modifiedAt = statSync(join(repository.top, path), { throwIfNoEntry: false })?.mtimeMs;
    const file = path
      ? { name, before: maskedFile(before, holders), after: maskedFile(after, holders), modifiedAt }
      : undefined;
    return { outcome: 'ACCEPTED', object: trial.object, conflicts: [], file, manualStep: await wideningOf(trial) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { outcome: 'REJECTED', reason: error.message };
  }
}

/** Renders the edited files, and accepts them only if the write is all that they do. */
async function tried(write: Write, before: Rendering): Promise<Trial> {
  const subject = write.action === 'CREATE' ? write.object : write.current;
  const [key, old] = [keyOf(subject), byKey(before)];
  const stored = old.get(key);
  if (write.action !== 'CREATE' && !sameJson(stored, write.current))
    throw new UserError('STALE_PLAN', `${describeObject(subject)} has changed since it was read.`);
  const edits = editsFor(write.action === 'CREATE' ? write : { ...write, current: stored as KubeObject }, before);
  const changed = [...edits].map(([path, text]) => [path, editedFile(before.repository, path, text)] as const);
  const after = await render(withFiles(before.repository, new Map(changed)), before.environment);
  const fresh = byKey(after);
  const object = fresh.get(key);
  const broken = after.parts.find(
    (part) => part.obstacle && before.parts.some((it) => it.key === part.key && !it.obstacle),
  );
  if (broken) throw byHand(subject, [], `after this edit ${broken.obstacle?.message}`);
  if (write.action === 'DELETE' ? object : !object)
    throw byHand(subject, [], `would ${object ? 'still' : 'not'} be rendered under that name after this edit`);
  if (write.action !== 'DELETE') {
    // A kustomization may add labels and the like to a new object.
    const isMeant = (path: readonly (string | number)[]): boolean =>
      write.action === 'UPDATE' || valueAt(write.object, path) !== undefined;
    const [lost] = differingPaths(write.object, object).filter(isMeant);
    if (lost) throw byHand(object ?? subject, lost, `${formatPath(lost)} would not come out as you want it`);
  }
  // What a deployer makes follows from it, and the plan calls that undecided.
  const others = isDeployer(subject)
    ? []
    : [...new Map([...old, ...fresh])].filter(
        ([at, other]) => at !== key && !isDeployer(other) && !sameJson(old.get(at), fresh.get(at)),
      );
  if (others.length > 0) {
    const [path = []] = write.action === 'UPDATE' ? differingPaths(write.current, write.object) : [];
    throw byHand(
      subject,
      path,
      `this edit would also change ${listed(
        others.map(([, other]) => describeObject(other)),
        'and',
        3,
      )}`,
    );
  }
  return { before, edits, after, object };
}

function byKey(rendering: Rendering): Map<string, KubeObject> {
  return new Map(objectsOf(rendering).map((object) => [keyOf(object), object]));
}

function editedFile(repository: Repository, path: string, text: string): File | undefined {
  const old = repository.files.get(path);
  return text === ''
    ? undefined
    : fileWith({ path, name: nameIn(repository, path) }, encode(text, old ? decode(old.bytes()).encoding : UTF_8));
}

/** A plan judges one environment, but a base is read by others too. */
async function wideningOf({ before, after, edits }: Trial): Promise<string | undefined> {
  const others = (await environmentsOf(before.repository)).filter(({ name }) => name !== before.environment.name);
  const reached = await Promise.all(
    others.map(async (environment) => {
      const [was, is] = await Promise.all([
        render(before.repository, environment),
        render(after.repository, environment),
      ]);
      return sameJson(objectsOf(was), objectsOf(is)) ? [] : environment.name;
    }),
  );
  if (reached.flat().length === 0) return undefined;
  const names = listed([...edits.keys()].map((path) => nameIn(before.repository, path)));
  return `Editing ${names} also changes ${listed(reached.flat())}, which this plan does not judge. Check Compare before you commit.`;
}

/** Synchronous, so that nothing in this process comes between the check and the write. A failure takes back what was written. */
function save({ before, after, edits, object }: Trial): void {
  const { top } = before.repository;
  const bytesIn = ({ repository }: Rendering, path: string): Buffer | undefined => repository.files.get(path)?.bytes();
  const put = (path: string, bytes: Buffer | undefined): void => {
    if (!bytes) rmSync(join(top, path), { force: true });
    else if (existsSync(join(top, path))) replaceFile(join(top, path), bytes);
    else createFile(join(top, path), bytes, object && mayHoldSecrets(object) ? 0o600 : 0o666);
  };
  for (const path of edits.keys()) {
    const [known, isThere] = [bytesIn(before, path), existsSync(join(top, path))];
    if (known ? !isThere || !known.equals(readBytes(join(top, path))) : isThere)
      throw new UserError('STALE_PLAN', `${path} has changed since it was read.`);
  }
  const written: string[] = [];
  for (const path of edits.keys()) {
    try {
      put(path, bytesIn(after, path));
      written.push(path);
    } catch (error) {
      for (const done of written) put(done, bytesIn(before, done));
      throw new UserError('WRITE_FAILED', `Cannot write ${path}: ${reasonOf(error)}.`);
    }
  }
}
