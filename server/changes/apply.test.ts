import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { MASK } from '../model/secrets/secrets.ts';
import { readDraft } from '../model/snapshot/draft.ts';
import { FILE_RULES } from '../stores/file-rules.ts';
import { openFolder } from '../stores/folder/folder-store.ts';
import { readPaths } from '../stores/folder/read-paths.ts';
import { type ReadOnlyStore, readOnly, type WritableStore } from '../stores/store.ts';
import { temporaryFolder } from '../stores/testing/folders.ts';
import { type ApplyOptions, applyPlan } from './apply.ts';
import { downloadOf } from './download.ts';
import { followUpFor } from './history/follow-up.ts';
import { dismissChange, listChanges } from './history/history.ts';
import { MAX_RECORDS } from './history/journal.ts';
import { errorsIdOf, makePlan, type PlanInput } from './plan.ts';
import { stateOf } from './state.ts';

const settings = (name: string, value = '1') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  a: "${value}"\n`;
const secret = (key: string, tier = 'a') =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  labels:\n    tier: ${tier}\n  name: key\nstringData:\n  key: ${key}\n`;
const documents = (...texts: string[]) => texts.join('---\n');

afterEach(() => vi.unstubAllEnvs());

async function open(files: Record<string, string>) {
  const [root, state] = [temporaryFolder(files), temporaryFolder()];
  vi.stubEnv('XDG_STATE_HOME', state);
  const store = await openFolder(root, { watch: false });
  const draft = (text: string, ...deleted: string[]) => {
    const deletions = deleted.map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', name }));
    return stateOf(store.snapshot(), readDraft(store.snapshot(), { files: [{ name: 'draft', text }], deletions }));
  };
  const apply = async (input: PlanInput, options: Partial<ApplyOptions> = {}) => {
    const planId = (await makePlan(store, input)).id;
    return applyPlan(store, input, { planId, force: false, forceConflicts: false, ...options });
  };
  const undoing = async (id: string) => {
    const followUp = await followUpFor(store, 'UNDO', id);
    return { ...stateOf(store.snapshot(), followUp.draft), followUp };
  };
  const onDisk = () => {
    const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
    return Object.fromEntries(names.map((name) => [name, readFileSync(join(root, name), 'utf8')]));
  };
  return { root, state, store, draft, apply, undoing, onDisk };
}

/** Makes the writes with these numbers fail, counting from 1. */
function failWrites(store: WritableStore, ...numbers: number[]) {
  const { write } = store.writer;
  let count = 0;
  vi.spyOn(store.writer, 'write').mockImplementation(async (...args) => {
    if (numbers.includes(++count)) throw new UserError('FORBIDDEN', 'No.');
    return write(...args);
  });
}

const FILES = {
  'all.yaml': `# Licence\n\n${documents(`# First\n${settings('a')}`, `${settings('b')}  more: x # soon gone\n`, settings('c'))}`,
  'deep/the d.yaml': `\uFEFF# Mine\n${settings('d')}`.replaceAll('\n', '\r\n'),
  'e.yaml': settings('e').trimEnd(),
};
const EDITS = documents(settings('b', '2'), settings('c', '2'), settings('d', '2'), settings('new'));

describe('undo', () => {
  it('gives back every byte', async () => {
    const { draft, apply, undoing, onDisk, store } = await open(FILES);
    const { changeId } = await apply(draft(EDITS, 'a', 'e'));
    expect(Object.keys(onDisk())).not.toContain('e.yaml');
    const undo = await apply(await undoing(changeId));
    expect(onDisk()).toEqual(FILES);
    expect(await listChanges(store)).toMatchObject([
      { undoes: changeId },
      { state: 'UNDONE', settledBy: undo.changeId },
    ]);
  });

  it('warns of a later edit, and names it', async () => {
    const { draft, apply, undoing, store } = await open(FILES);
    const first = await apply(draft(documents(settings('a', '2'), settings('c', '2'))));
    const second = await apply(draft(settings('a', '3')));
    expect((await makePlan(store, await undoing(first.changeId))).warnings).toMatchObject([
      { code: 'LATER_EDIT', object: { name: 'a' }, message: expect.stringContaining(second.changeId) },
    ]);
  });
});

describe('a failed write', () => {
  it('is rolled back', async () => {
    const { draft, apply, onDisk, store } = await open(FILES);
    failWrites(store, 6);
    await expect(apply(draft(EDITS, 'a', 'e'))).rejects.toThrow('ConfigMap default/a: written, then restored.');
    expect(onDisk()).toEqual(FILES);
  });

  it('that cannot be rolled back says what stands, and stays unfinished until settled', async () => {
    const { draft, apply, store } = await open(FILES);
    failWrites(store, 3, 4);
    const outcomes = ['RESTORED', 'STILL_WRITTEN', 'NOT_WRITTEN', 'NOT_WRITTEN'].map((outcome) => ({ outcome }));
    await expect(apply(draft(EDITS))).rejects.toMatchObject({ code: 'WRITE_FAILED', details: { outcomes } });
    const [record] = await listChanges(store);
    expect(record?.state).toBe('UNFINISHED');
    expect(await dismissChange(store, `${record?.id}`)).toMatchObject({ state: 'DISMISSED' });
  });
});

describe('apply', () => {
  it('writes nothing if it cannot record its intent', async () => {
    const { draft, apply, onDisk, root } = await open(FILES);
    vi.stubEnv('XDG_STATE_HOME', join(root, 'e.yaml'));
    await expect(apply(draft(EDITS))).rejects.toThrow('cannot be used: not a directory');
    expect(onDisk()).toEqual(FILES);
  });

  it('accepts only the errors that were seen', async () => {
    const { draft, apply, store } = await open({});
    const misspelt = (name: string) => draft(settings(name).replace('ConfigMap', 'ConfigMop'));
    const acceptErrors = errorsIdOf(await makePlan(store, misspelt('a')));
    await expect(apply(misspelt('b'), { acceptErrors })).rejects.toMatchObject({ code: 'INTRODUCES_ERRORS' });
    await expect(apply(misspelt('a'), { acceptErrors })).resolves.toHaveProperty('changeId');
  });

  it('is stale after an edit to nothing but a secret', async () => {
    const { draft, apply, store, root } = await open({ 's.yaml': secret('one') });
    const plan = await makePlan(store, draft(secret('mine')));
    expect(plan.changes[0]?.after).toContain(`${MASK} (changed)`);
    await vi.waitFor(() => expect(Date.now()).toBeGreaterThan(statSync(join(root, 's.yaml')).mtimeMs + 20));
    writeFileSync(join(root, 's.yaml'), secret('theirs'));
    await expect(apply(draft(secret('mine')), { planId: plan.id })).rejects.toMatchObject({ code: 'STALE_PLAN' });
  });

  it('keeps a bounded, private history, and passes over a damaged record', async () => {
    const { draft, apply, store, state } = await open({});
    await apply(draft(settings('a')));
    const folder = join(state, 'signalbox/history', `${readdirSync(join(state, 'signalbox/history'))[0]}`);
    const path = join(folder, `${readdirSync(folder)[0]}`);
    expect(statSync(path).mode & 0o077).toBe(0);
    for (let n = 0; n < MAX_RECORDS; n += 1) {
      const old = { id: `old-${n}`, startedAt: `${1900 + n}`, state: n === 0 ? 'UNFINISHED' : 'APPLIED' };
      writeFileSync(
        join(folder, `${old.id}.json`),
        JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...old }),
      );
    }
    writeFileSync(join(folder, 'damaged.json'), '{"version": 1');
    await apply(draft(settings('a', '2')));
    expect((await listChanges(store)).slice(-2).map(({ id }) => id)).toEqual(['old-2', 'old-0']);
  });

  it('hides a record from a user who may not read its objects', async () => {
    const { draft, apply, store } = await open({});
    await apply(draft(settings('a')));
    Object.assign(store, { rules: { ...store.rules, hasAccessControl: true } });
    const forbidden = store.snapshot().withCoverage(() => 'FORBIDDEN');
    vi.spyOn(store, 'snapshot').mockReturnValue(forbidden);
    expect(await listChanges(store)).toHaveLength(1);
    vi.spyOn(store, 'read').mockRejectedValue(new UserError('FORBIDDEN', 'No.'));
    expect(await listChanges(store)).toEqual([]);
  });
});

describe('a store that is not written to', () => {
  const reason = 'The commit abc123 can only be read.';

  it('needs no writer to be planned over, and refuses to apply', async () => {
    const { snapshot } = await readPaths([temporaryFolder(FILES)]);
    const store: ReadOnlyStore = {
      identity: {
        type: 'FOLDER',
        name: 'abc123',
        address: 'git:abc123',
        defaultNamespace: 'default',
        readOnly: reason,
      },
      rules: FILE_RULES,
      snapshot: () => snapshot,
      status: () => ({ phase: 'LIVE', kinds: [], passedOver: [] }),
      synced: async () => {},
      onChange: () => () => {},
      read: async (ref) => snapshot.find(ref),
      close: async () => {},
    };
    const text = documents(settings('a', '2'), settings('c'), settings('new'));
    const input = stateOf(snapshot, readDraft(snapshot, { files: [{ name: 'draft', text }] }));

    const plan = await makePlan(store, input);
    expect(plan.changes).toMatchObject([
      { action: 'UPDATE', verdict: 'UNVERIFIED', reason, after: expect.stringContaining('a: "2"') },
      { action: 'NONE' },
      { action: 'CREATE', verdict: 'UNVERIFIED', reason },
    ]);
    expect((await downloadOf(plan, 'MANIFESTS')).text).toContain('name: new');
    const applied = applyPlan(store, input, { planId: plan.id, force: true, forceConflicts: true });
    await expect(applied).rejects.toMatchObject({ code: 'FORBIDDEN', message: reason });
  });

  it('keeps its dry runs if it has a writer', async () => {
    const { store: writable, draft, onDisk } = await open(FILES);
    const store = readOnly(writable, reason);
    const { id, changes } = await makePlan(store, draft(settings('a', '2')));
    expect(changes).toMatchObject([{ verdict: 'ACCEPTED', file: 'all.yaml' }]);
    const options = { planId: id, force: true, forceConflicts: true };
    await expect(applyPlan(store, draft(settings('a', '2')), options)).rejects.toThrow(reason);
    await expect(store.writer?.write(changes[0].write, options)).rejects.toThrow(reason);
    expect(onDisk()).toEqual(FILES);
  });
});

describe('a download', () => {
  const gitApply = (cwd: string, input: string) => execFileSync('git', ['apply'], { cwd, input, stdio: 'pipe' });

  it('as a patch does what apply does, from a folder inside a repository', async () => {
    const repository = temporaryFolder(
      Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`k8s/${name}`, text])),
    );
    execFileSync('git', ['init', '-q', repository]);
    const { draft, apply, store, onDisk } = await open(FILES);
    gitApply(join(repository, 'k8s'), (await downloadOf(await makePlan(store, draft(EDITS, 'a', 'e')), 'PATCH')).text);
    await apply(draft(EDITS, 'a', 'e'));
    const patched = Object.keys(onDisk()).map((name) => [name, readFileSync(join(repository, 'k8s', name), 'utf8')]);
    expect(Object.fromEntries(patched)).toEqual(onDisk());
    expect(readdirSync(join(repository, 'k8s'))).not.toContain('e.yaml');
  });

  it('as a patch steers clear of a secret, or is refused', async () => {
    const { draft, store, root, onDisk } = await open({ 's.yaml': secret('hunter2') });
    const patchFor = async (text: string) => (await downloadOf(await makePlan(store, draft(text)), 'PATCH')).text;
    await expect(patchFor(secret('hunter3'))).rejects.toThrow('would show a secret');
    const patch = await patchFor(secret(MASK, 'b'));
    expect(patch).not.toMatch(/hunter|hidden/);
    gitApply(root, patch);
    expect(onDisk()).toEqual({ 's.yaml': secret('hunter2', 'b') });
  });

  it("as manifests keeps the author's comments, and has no mask that would apply", async () => {
    const { draft, store } = await open({ ...FILES, 's.yaml': secret('hunter2') });
    const plan = await makePlan(store, draft(documents(secret(MASK, 'b'), `# Why\n${settings('z')}`), 'a'));
    const { text, notes } = await downloadOf(plan, 'MANIFESTS');
    expect(text).toContain('# Why');
    expect(text).not.toContain('hunter2');
    expect(draft(text).writes.objects).toMatchObject([{ metadata: { name: 'z' } }]);
    expect(notes).toEqual([
      expect.stringContaining('deletes ConfigMap default/a'),
      expect.stringContaining('Secret default/key'),
    ]);
  });
});

it('warns of the kustomization that a new or removed file leaves out of step', async () => {
  const { store, draft } = await open({
    'app/kustomization.yaml': 'resources: [one.yaml, two.yaml]',
    'app/one.yaml': settings('one'),
    'app/two.yaml': documents(settings('two'), settings('three')),
  });
  const { warnings } = await makePlan(store, draft(documents(settings('new'), settings('two', '2')), 'one', 'three'));
  expect(warnings.map(({ message }) => message)).toEqual([
    'Add new-configmap.yaml to the resources of app/kustomization.yaml, or kustomize will leave it out.',
    'Remove app/one.yaml from the resources of app/kustomization.yaml, or kustomize will fail.',
  ]);
});

describe('undo in a folder', () => {
  it('keeps comments that were added since, and brings back those that went', async () => {
    const original = `${settings('a')}  b: "2" # why b\n`;
    const { root, store, draft, apply, undoing, onDisk } = await open({ 'a.yaml': original });
    const { changeId } = await apply(draft(settings('a', '3')));
    const annotated = (text = '') => `# Added later.\n${text.replace('name: a', 'name: a # and this')}`;
    writeFileSync(join(root, 'a.yaml'), annotated(onDisk()['a.yaml']));
    store.refresh?.();
    await apply(await undoing(changeId));
    expect(onDisk()).toEqual({ 'a.yaml': annotated(original) });
  });

  it.each([['a'], ['b'], ['c'], ['a', 'b', 'c']])('returns the item %s to its List', async (...names) => {
    const item = (name: string) =>
      `  # About ${name}.\n  - apiVersion: v1\n    kind: ConfigMap\n    metadata: {name: ${name}} # here\n`;
    const files = { 'list.yaml': `apiVersion: v1\nkind: List\nitems:\n${[...'abc'].map(item).join('')}` };
    const { draft, apply, undoing, onDisk } = await open(files);
    await apply(await undoing((await apply(draft('', ...names))).changeId));
    expect(onDisk()).toEqual(files);
  });

  // Objects are written by name, which is not their order here.
  const ORDER = [...'dbeac'];
  const entry = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
  describe.each([
    ['documents', 'a.yaml', documents(...ORDER.map((name) => `# ${name}\n${settings(name)}`))],
    ['documents under a licence', 'a.yaml', `# Licence\n\n${documents(...ORDER.map((name) => settings(name)), '')}`],
    [
      'a List',
      'a.yaml',
      `apiVersion: v1\nkind: List\nitems:\n${ORDER.map((name) => `- ${JSON.stringify(entry(name))} # ${name}\n`).join('')}`,
    ],
    ['a List in JSON', 'a.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: ORDER.map(entry) }, null, 2)],
  ])('of %s', (_, name, text) => {
    it.each(['da', 'bc', 'ea', 'dbe', 'abcde'])('returns each of "%s" to its place', async (names) => {
      const { root, draft, apply, undoing } = await open({ [name]: text });
      await apply(await undoing((await apply(draft('', ...names))).changeId));
      expect(readFileSync(join(root, name), 'utf8')).toBe(text);
    });
  });

  it('returns a document to its place although a comment has been added above', async () => {
    const { root, store, draft, apply, undoing, onDisk } = await open({ 'all.yaml': FILES['all.yaml'] });
    const { changeId } = await apply(draft('', 'b'));
    writeFileSync(join(root, 'all.yaml'), `# Added later.\n${onDisk()['all.yaml']}`);
    store.refresh?.();
    await apply(await undoing(changeId));
    expect(onDisk()).toEqual({ 'all.yaml': `# Added later.\n${FILES['all.yaml']}` });
  });

  it('brings a file back in its encoding', async () => {
    const { root, store, draft, apply, undoing } = await open({});
    const bytes = Buffer.from(`\uFEFF${settings('a')}`, 'utf16le');
    writeFileSync(join(root, 'a.yaml'), bytes, { mode: 0o640 });
    store.refresh?.();
    await apply(await undoing((await apply(draft('', 'a'))).changeId));
    expect([readFileSync(join(root, 'a.yaml')), statSync(join(root, 'a.yaml')).mode & 0o777]).toEqual([bytes, 0o640]);
  });
});
