import type { Backend } from '../../backends/backend.ts';
import { UserError } from '../../model/errors.ts';
import { kindIdOf, type ObjectRef } from '../../model/object.ts';
import { Journal } from './journal.ts';
import type { ChangeRecord } from './record.ts';
import { withSafeDiff } from './safe-diff.ts';

/** The records that this backend's user may see, the newest first. */
export async function listChanges(backend: Backend): Promise<ChangeRecord[]> {
  const journal = new Journal(backend);
  const records: ChangeRecord[] = [];
  for (const record of await journal.list()) {
    const shown = await asSeenBy(backend, journal.author, record);
    if (shown) records.push(shown);
  }
  return records;
}

export async function findChange(backend: Backend, id: string): Promise<ChangeRecord | undefined> {
  const journal = new Journal(backend);
  const record = await journal.get(id);
  return record && asSeenBy(backend, journal.author, record);
}

export async function requireChange(backend: Backend, id: string): Promise<ChangeRecord> {
  const record = await findChange(backend, id);
  if (record) return record;
  throw new UserError('NOT_FOUND', `The history of ${backend.identity.name} has no change "${id}".`);
}

/** Leaves an unfinished change as it stands. That takes the right to write what the change would have. */
export async function dismissChange(backend: Backend, id: string): Promise<ChangeRecord> {
  if (backend.identity.readOnly) throw new UserError('FORBIDDEN', backend.identity.readOnly);
  const { state, steps } = await requireChange(backend, id);
  if (state !== 'UNFINISHED') throw new UserError('BAD_INPUT', `Change ${id} is not unfinished.`);
  for (const step of steps) {
    const current = await backend.read(step.object);
    const object = current ?? step.wanted ?? step.before;
    const run =
      object && (await backend.dryRun(current ? { action: 'UPDATE', object, current } : { action: 'CREATE', object }));
    if (run?.outcome === 'UNVERIFIED' && run.isForbidden) throw new UserError('FORBIDDEN', run.reason);
  }
  await settleChange(backend, id, { state: 'DISMISSED' });
  return requireChange(backend, id);
}

export async function settleChange(
  backend: Backend,
  id: string,
  outcome: Pick<ChangeRecord, 'state' | 'settledBy'>,
): Promise<void> {
  const journal = new Journal(backend);
  const record = await journal.get(id);
  if (record) await journal.save({ ...record, ...outcome });
}

async function asSeenBy(backend: Backend, viewer: string, record: ChangeRecord): Promise<ChangeRecord | undefined> {
  for (const { object } of record.steps) if (!(await mayRead(backend, object))) return undefined;
  // The effects were worked out from all that the author could see.
  const seesAll = backend.status().kinds.every(({ coverage }) => coverage !== 'FORBIDDEN');
  const effects = seesAll || record.author === viewer ? record.effects : [];
  return { ...record, effects, steps: record.steps.map(withSafeDiff) };
}

async function mayRead(backend: Backend, ref: ObjectRef): Promise<boolean> {
  if (backend.identity.type === 'FOLDER') return true;
  const coverage = backend.snapshot().coverage(kindIdOf(ref), ref.namespace);
  if (coverage === 'READ' || coverage === 'STALE') return true;
  try {
    // A kind that is no longer served answers "none" to everyone, so only those who see all may see its records.
    if (coverage === 'NOT_INSTALLED') return backend.status().kinds.every((kind) => kind.coverage !== 'FORBIDDEN');
    await backend.read(ref);
    return true;
  } catch (error) {
    if (error instanceof UserError && error.code === 'FORBIDDEN') return false;
    throw error;
  }
}
