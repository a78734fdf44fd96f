import { graphql } from 'graphql';
import { expect, test } from 'vitest';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { FILE_RULES } from '../../stores/file-rules.ts';
import type { Store } from '../../stores/store.ts';
import { singleStore } from '../../stores/stores.ts';
import { buildSchema } from '../graphql/schema.ts';

const schema = buildSchema();
const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const draftOf = (...names: string[]) => ({
  manifests: names.map((name) => JSON.stringify(namespace(name))).join('\n---\n'),
});
const view = draftOf('a', 'b');

const PAGE = `query($view: ViewInput!, $after: String) { plan(view: $view) { id ...Page } }
  fragment Page on Plan { changePage(first: 1, after: $after) { nextCursor items { object { name } verdict } } }`;

/** A store that counts its dry runs. As with a login, each request gets a Store of its own. */
function setUp() {
  const world = { snapshot: Snapshot.of([namespace('old')]), dryRuns: 0, refuses: false };
  const ask = async (source: string, variableValues: Record<string, unknown>, identity = {}) => {
    const store = {
      identity: { type: 'CLUSTER', name: 'one', address: 'one', user: 'dana', ...identity },
      rules: FILE_RULES,
      snapshot: () => world.snapshot,
      status: () => ({ phase: 'LIVE', kinds: [] }),
      read: async () => undefined,
      writer: {
        dryRun: async ({ object }) => {
          world.dryRuns += 1;
          return world.refuses
            ? { outcome: 'REJECTED', reason: 'No.' }
            : { outcome: 'ACCEPTED', object, conflicts: [] };
        },
      },
    } as unknown as Store;
    const contextValue = { stores: singleStore(store), settings: {} };
    return JSON.parse(JSON.stringify(await graphql({ schema, source, variableValues, contextValue })));
  };
  return { world, ask };
}

test('the pages of a plan cost one dry run for each object', async () => {
  const { world, ask } = setUp();
  const first = (await ask(PAGE, { view })).data.plan.changePage;
  const second = (await ask(PAGE, { view, after: first.nextCursor })).data.plan.changePage;

  expect([...first.items, ...second.items].map(({ object }) => object.name)).toEqual(['a', 'b']);
  expect([second.nextCursor, world.dryRuns]).toEqual([null, 2]);
});

test.each([
  ['a query with no cursor', { variables: { after: null } }],
  ['another draft', { variables: { view: draftOf('a', 'c') } }],
  ['other settings', { variables: { view: { ...view, settings: { clusterDomain: 'other' } } } }],
  ['another user', { identity: { user: 'omar' } }],
  ['another cluster', { identity: { name: 'two', address: 'two' } }],
  ['a changed Snapshot', { snapshot: Snapshot.empty }],
])('%s is planned afresh', async (_, { variables, identity, snapshot }) => {
  const { world, ask } = setUp();
  await ask(PAGE, { view });
  Object.assign(world, { refuses: true }, snapshot && { snapshot });

  const { data } = await ask(PAGE, { view, after: '1', ...variables }, identity);
  expect(data.plan.changePage.items).toMatchObject([{ verdict: 'REJECTED' }]);
});

test('large plans push older ones out', async () => {
  const { world, ask } = setUp();
  await ask(PAGE, { view });
  await ask(PAGE, { view: { manifests: `${view.manifests}\n#${'x'.repeat(2 ** 21)}` } });
  await ask(PAGE, { view, after: '1' });

  expect(world.dryRuns).toBe(6);
});

test('apply plans afresh', async () => {
  const { world, ask } = setUp();
  const { id } = (await ask(PAGE, { view })).data.plan;
  world.refuses = true;

  const apply = 'mutation($view: ViewInput!, $id: String!) { apply(view: $view, planId: $id) { changeId } }';
  expect((await ask(apply, { view, id })).errors[0].message).toContain('No.');
});
