import type { ObjectRef } from '../../common/object.ts';
import { maskSecretsIn } from '../model/secrets/secrets.ts';
import type { Rollout, Store } from '../stores/store.ts';
import type { ChangeRecord, Step } from './history/record.ts';
import { type Standing, standingOf } from './history/steps.ts';

/** How one object of a change is doing now. */
export interface Progress {
  readonly object: ObjectRef;
  readonly action: Step['action'];
  readonly standing: Standing;
  /** Set only while the object is as the change wrote it. */
  readonly readiness?: Rollout['state'] | undefined;
  readonly message?: string | undefined;
}

export async function progressOf(store: Store, { steps }: ChangeRecord): Promise<Progress[]> {
  const progress: Progress[] = [];
  for (const step of steps) {
    const current = await store.read(step.object);
    const standing = standingOf(step, current);
    const rollout: Rollout = (current && store.rules.rolloutOf?.(current, step.action)) ?? { state: 'STORED' };
    const readiness = standing === 'WRITTEN' ? rollout : undefined;
    const message = readiness?.message && current && maskSecretsIn(readiness.message, [current]);
    progress.push({ object: step.object, action: step.action, standing, readiness: readiness?.state, message });
  }
  return progress;
}

export function isSettled({ readiness }: Progress): boolean {
  return readiness !== 'WAITING' && readiness !== 'FAILING';
}
