import { UserError } from '../../../common/errors.ts';
import { kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { requireWriter, type Store } from '../../stores/store.ts';
import { Journal } from './journal.ts';
import type { ChangeRecord } from './record.ts';
import { withSafeDiff } from './steps.ts';

/** The records that this store's user may see, the newest first. */
export async function listChanges(store: Store): Promise<ChangeRecord[]> {
  const journal = new Journal(store);
  const records: ChangeRecord[] = [];
  for (const record of await journal.list()) {
    const shown = await asSeenBy(store, journal.author, record);
    if (shown) records.push(shown);
  }
  return records;
}

export async function findChange(store: Store, id: string): Promise<ChangeRecord | undefined> {
  const journal = new Journal(store);
  const record = await journal.get(id);
  return record && asSeenBy(store, journal.author, record);
}

export async function requireChange(store: Store, id: string): Promise<ChangeRecord> {
  const record = await findChange(store, id);
  if (record) return record;
  throw new UserError('NOT_FOUND', `The history of ${store.identity.name} has no change "${id}".`);
}

/** Closes an unfinished change without writing. Only a user who may write all of its objects may do so. */
export async function dismissChange(store: Store, id: string): Promise<ChangeRecord> {
  const writer = requireWriter(store);
  const { state, steps } = await requireChange(store, id);
  if (state !== 'UNFINISHED') throw new UserError('BAD_INPUT', `Change ${id} is not unfinished.`);
  for (const step of steps) {
    const current = await store.read(step.object);
    const object = current ?? step.wanted ?? step.before;
    const run =
      object && (await writer.dryRun(current ? { action: 'UPDATE', object, current } : { action: 'CREATE', object }));
    if (run?.outcome === 'UNVERIFIED' && run.isForbidden) throw new UserError('FORBIDDEN', run.reason);
  }
  await settleChange(store, id, { state: 'DISMISSED' });
  return requireChange(store, id);
}

export async function settleChange(
  store: Store,
  id: string,
  outcome: Pick<ChangeRecord, 'state' | 'settledBy'>,
): Promise<void> {
  const journal = new Journal(store);
  const record = await journal.get(id);
  if (record) await journal.save({ ...record, ...outcome });
}

async function asSeenBy(store: Store, viewer: string, record: ChangeRecord): Promise<ChangeRecord | undefined> {
  for (const { object } of record.steps) if (!(await mayRead(store, object))) return undefined;
  // The effects may name anything that the author could see.
  const seesAll = store.status().kinds.every(({ coverage }) => coverage !== 'FORBIDDEN');
  const effects = seesAll || record.author === viewer ? record.effects : [];
  return { ...record, effects, steps: record.steps.map(withSafeDiff) };
}

async function mayRead(store: Store, ref: ObjectRef): Promise<boolean> {
  if (!store.rules.hasAccessControl) return true;
  const coverage = store.snapshot().coverage(kindIdOf(ref), ref.namespace);
  if (coverage === 'READ' || coverage === 'STALE') return true;
  try {
    // The cluster cannot say who may read a kind that it no longer serves, so that takes the right to read all kinds.
    if (coverage === 'NOT_INSTALLED') return store.status().kinds.every((kind) => kind.coverage !== 'FORBIDDEN');
    await store.read(ref);
    return true;
  } catch (error) {
    if (error instanceof UserError && error.code === 'FORBIDDEN') return false;
    throw error;
  }
}
