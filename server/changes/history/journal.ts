import { randomBytes } from 'node:crypto';
import { hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import { byBytes } from '../../../common/text.ts';
import { digestOf } from '../../model/digest.ts';
import { type RecordStore, recordsInFiles, stateFolder } from '../../stores/history.ts';
import type { Store } from '../../stores/store.ts';
import { type ChangeRecord, parseRecord } from './record.ts';

export const MAX_RECORDS = 100;

const HEARTBEAT_MS = 10_000;
/** If a running change's record is not renewed for this long, its process is taken to have died. */
const LEASE_MS = 45_000;

/** The changes that this process is writing. */
const running = new Set<string>();

export type Intent = Pick<ChangeRecord, 'reason' | 'undoes' | 'finishes' | 'effects' | 'steps'>;

/** A change that is being written. */
export interface OpenEntry {
  readonly id: string;
  /** With no outcome, nothing was written, and the record is removed. */
  close(outcome?: Pick<ChangeRecord, 'state' | 'steps' | 'failure'>): Promise<void>;
}

/** The records of one cluster or folder, whoever may see them. */
export class Journal {
  readonly #records: RecordStore;
  readonly #author: string;

  constructor({ history, identity }: Store) {
    this.#records = history ?? recordsInFiles(join(stateFolder(), 'history', digestOf(identity.address)));
    this.#author = identity.user ?? localUser();
  }

  get author(): string {
    return this.#author;
  }

  /** The newest first. */
  async list(): Promise<ChangeRecord[]> {
    const records = (await this.#records.list()).flatMap(({ text }) => parseRecord(text) ?? []);
    return records.map(noticingCrash).sort((a, b) => byBytes(b.startedAt, a.startedAt) || byBytes(b.id, a.id));
  }

  async get(id: string): Promise<ChangeRecord | undefined> {
    const record = parseRecord((await this.#records.get(id))?.text ?? '');
    return record && noticingCrash(record);
  }

  save(record: ChangeRecord): Promise<void> {
    return this.#records.put({
      id: record.id,
      text: JSON.stringify({ ...record, updatedAt: new Date().toISOString() }),
    });
  }

  /** Resolves once the intent is safely stored. */
  async open(intent: Intent): Promise<OpenEntry> {
    const startedAt = new Date().toISOString();
    const id = `${startedAt.slice(0, 10).replaceAll('-', '')}-${randomBytes(4).toString('hex')}`;
    const runner = { host: hostname(), pid: process.pid };
    const record: ChangeRecord = {
      version: 1,
      id,
      state: 'APPLYING',
      author: this.#author,
      startedAt,
      updatedAt: startedAt,
      runner,
      ...intent,
    };
    running.add(id);
    await this.save(record).catch((error: unknown) => {
      running.delete(id);
      throw error;
    });
    // Chained, so that a slow heartbeat cannot land after the outcome. A missed one only risks the lease.
    let beats = Promise.resolve();
    const timer = setInterval(() => {
      beats = beats.then(() => this.save(record)).catch(() => {});
    }, HEARTBEAT_MS).unref();
    const close: OpenEntry['close'] = async (outcome) => {
      clearInterval(timer);
      await beats;
      await (outcome ? this.save({ ...record, ...outcome }) : this.#records.remove(id)).finally(() =>
        running.delete(id),
      );
    };
    return { id, close };
  }

  /** An unfinished change is kept however old it is: its record is the only way back. */
  async prune(): Promise<void> {
    const surplus = (await this.list()).slice(MAX_RECORDS);
    for (const { id, state } of surplus)
      if (state !== 'APPLYING' && state !== 'UNFINISHED') await this.#records.remove(id);
  }
}

function noticingCrash(record: ChangeRecord): ChangeRecord {
  if (record.state !== 'APPLYING' || isRunning(record)) return record;
  return { ...record, state: 'UNFINISHED', failure: 'Signalbox stopped while it was applying this change.' };
}

function isRunning({ id, runner, updatedAt }: ChangeRecord): boolean {
  const isLocal = runner.host === hostname();
  // In a restarted container, the new process has the old one's id.
  if (isLocal && runner.pid === process.pid) return running.has(id);
  return Date.now() - Date.parse(updatedAt) < LEASE_MS && (!isLocal || processExists(runner.pid));
}

function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function localUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return 'unknown';
  }
}
