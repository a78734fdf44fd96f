import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { withValueAt } from '../../../common/field.ts';
import { type KubeObject, type ObjectRef, refOf } from '../../../common/object.ts';
import type { WritableStore, Write } from '../store.ts';

/** A store with a namespace `default`, and a way to change it behind its back, as another program would. */
export interface StoreRig {
  readonly store: WritableStore;
  put(object: KubeObject): Promise<unknown>;
  remove(ref: ObjectRef): Promise<unknown>;
}

const service = (name: string, selector: Record<string, string> = { app: 'web' }): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name, namespace: 'default' },
  spec: { selector, ports: [{ name: 'http', port: 80 }] },
});

const selecting = (object: KubeObject, selector: object) => withValueAt(object, ['spec', 'selector'], selector);
const selectorOf = (object: KubeObject | undefined) => (object?.spec as { selector?: object } | undefined)?.selector;
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** What every store must do. The suite closes the store. */
export function describeStore(name: string, open: () => Promise<StoreRig>): void {
  describe(`${name}, as any store`, () => {
    let rig: StoreRig;
    let store: WritableStore;
    const write = (change: Write) => store.writer.write(change, { forceConflicts: false });
    const read = async (object: KubeObject) => (await store.read(refOf(object))) as KubeObject;
    const shown = (object: KubeObject) => store.snapshot().find(refOf(object));
    const create = async (object: KubeObject) => {
      await write({ action: 'CREATE', object });
      return read(object);
    };

    beforeAll(async () => {
      rig = await open();
      store = rig.store;
      await store.synced();
    });
    afterAll(() => store?.close());

    it('is live once synced, and knows that a missing object is missing', async () => {
      expect(store.status().phase).toBe('LIVE');
      expect(store.snapshot().lacks('Service', 'default', 'absent')).toBe(true);
      expect(await store.read(refOf(service('absent')))).toBeUndefined();
    });

    it('shows each of its writes at once', async () => {
      const current = await create(service('cycle'));
      expect(selectorOf(shown(current))).toEqual({ app: 'web' });

      const stored = await write({ action: 'UPDATE', current, object: service('cycle', { app: 'next' }) });
      expect([stored, shown(current)].map(selectorOf)).toEqual([{ app: 'next' }, { app: 'next' }]);

      await write({ action: 'DELETE', current: await read(current) });
      expect([shown(current), await read(current)]).toEqual([undefined, undefined]);
    });

    it('stores nothing in a dry run', async () => {
      const current = await create(service('dry'));
      const runs = [
        await store.writer.dryRun({ action: 'CREATE', object: service('dry-new') }),
        await store.writer.dryRun({ action: 'UPDATE', current, object: selecting(current, { app: 'next' }) }),
        await store.writer.dryRun({ action: 'DELETE', current }),
      ];
      expect(runs).toMatchObject([
        { outcome: 'ACCEPTED', object: { metadata: { name: 'dry-new' } } },
        { outcome: 'ACCEPTED', object: { spec: { selector: { app: 'next' } } } },
        { outcome: 'ACCEPTED', object: undefined },
      ]);
      expect([await read(current), await read(service('dry-new'))]).toEqual([current, undefined]);
    });

    it('rejects a name that is a path', async () => {
      expect(await store.writer.dryRun({ action: 'CREATE', object: service('../up') })).toMatchObject({
        outcome: 'REJECTED',
      });
    });

    it('really removes a field that someone else wrote', async () => {
      await rig.put(service('theirs', { app: 'web', tier: 'front' }));
      const current = await read(service('theirs'));
      await store.writer.write({ action: 'UPDATE', current, object: service('theirs') }, { forceConflicts: true });
      expect(selectorOf(await read(current))).toEqual({ app: 'web' });
    });

    it.each(['UPDATE', 'DELETE'] as const)("refuses to %s over someone else's edit", async (action) => {
      const current = await create(service(`edited-${action.toLowerCase()}`));
      await rig.put(service(current.metadata.name, { app: 'theirs' }));
      const object = selecting(current, { app: 'mine' });
      await expect(write({ action, current, object })).rejects.toMatchObject({ code: 'STALE_PLAN' });
      expect(selectorOf(await read(current))).toEqual({ app: 'theirs' });
    });

    it('does not bring back an object that someone else deleted', async () => {
      const current = await create(service('deleted'));
      await rig.remove(refOf(current));
      const object = selecting(current, { app: 'mine' });
      await expect(write({ action: 'UPDATE', current, object })).rejects.toMatchObject({ code: 'STALE_PLAN' });
      expect(await read(current)).toBeUndefined();
    });

    it('does not create over an object that someone else just made', async () => {
      await rig.put(service('taken', { app: 'theirs' }));
      await expect(write({ action: 'CREATE', object: service('taken') })).rejects.toMatchObject({ code: 'STALE_PLAN' });
      expect(selectorOf(await read(service('taken')))).toEqual({ app: 'theirs' });
    });

    it('lets one of two racing updates win', async () => {
      const current = await create(service('race'));
      const results = await Promise.allSettled(
        ['a', 'b'].map((app) => write({ action: 'UPDATE', current, object: selecting(current, { app }) })),
      );
      expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
      expect(selectorOf(await read(current))).toEqual({ app: results[0]?.status === 'fulfilled' ? 'a' : 'b' });
    });

    it('stores a cluster-scoped object', async () => {
      const namespace = await create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'suite' } });
      expect(shown(namespace)?.metadata).toMatchObject({ name: 'suite' });
      expect(shown(namespace)?.metadata.namespace).toBeUndefined();
    });

    it("follows others' changes, tells its listeners, and leaves other objects as they are", async () => {
      await rig.put(service('bystander'));
      await eventually(() => expect(shown(service('bystander'))).toBeDefined());
      const bystander = shown(service('bystander'));
      const heard: unknown[] = [];
      const stop = store.onChange(() => heard.push(selectorOf(shown(service('watched')))));

      await rig.put(service('watched', { app: 'one' }));
      await eventually(() => expect(heard.at(-1)).toEqual({ app: 'one' }));
      await rig.put(service('watched', { app: 'two' }));
      await eventually(() => expect(heard.at(-1)).toEqual({ app: 'two' }));
      stop();
      await rig.remove(refOf(service('watched')));
      await eventually(() => expect(shown(service('watched'))).toBeUndefined());

      expect(heard.at(-1)).toEqual({ app: 'two' });
      expect(shown(service('bystander'))).toBe(bystander);
    });
  });
}
