import { Field } from '../../common/field.ts';
import type { KubeObject, ObjectRef } from '../../common/object.ts';
import { kindIdOf } from '../../common/object.ts';
import { listed } from '../../common/text.ts';
import { Kind } from '../model/kube/kinds.ts';
import { readinessOf } from '../model/kube/readiness.ts';
import { maskSecretsIn } from '../model/secrets/secrets.ts';
import type { Store } from '../stores/store.ts';
import type { ChangeRecord, Step } from './history/record.ts';
import { type Standing, standingOf } from './history/steps.ts';

/** STORED is for objects with nothing to wait for. */
interface Rollout {
  readonly state: 'READY' | 'STORED' | 'WAITING' | 'FAILING';
  readonly message?: string | undefined;
}

const STATES = {
  READY: 'READY',
  NOT_READY: 'FAILING',
  PENDING: 'WAITING',
  UNREPORTED: 'WAITING',
  NEVER_REPORTS: 'STORED',
} as const;

/** How one object of a change is doing now. */
export interface Progress {
  readonly object: ObjectRef;
  readonly action: Step['action'];
  readonly standing: Standing;
  /** None unless it stands as the change wrote it. */
  readonly readiness?: Rollout['state'] | undefined;
  readonly message?: string | undefined;
}

export async function progressOf(store: Store, { steps }: ChangeRecord): Promise<Progress[]> {
  const progress: Progress[] = [];
  for (const step of steps) {
    const current = await store.read(step.object);
    const standing = standingOf(step, current);
    const readiness = standing === 'WRITTEN' ? readinessAfter(step, current, store) : undefined;
    const message = readiness?.message && current && maskSecretsIn(readiness.message, [current]);
    progress.push({ object: step.object, action: step.action, standing, readiness: readiness?.state, message });
  }
  return progress;
}

export function isSettled({ readiness }: Progress): boolean {
  return readiness !== 'WAITING' && readiness !== 'FAILING';
}

function readinessAfter({ action }: Step, current: KubeObject | undefined, { identity }: Store): Rollout {
  if (!current || identity.type === 'FOLDER') return { state: 'STORED' };
  if (action !== 'DELETE') {
    const { state, message } = readinessOf(current);
    // Many controllers serve an Ingress without ever writing its address.
    if (kindIdOf(current) === Kind.Ingress) return { state: 'STORED' };
    return { state: STATES[state], message: state === 'READY' ? undefined : message };
  }
  const finalizers = ['metadata', 'spec'].flatMap((part) => Field.of(current, part, 'finalizers').texts());
  const holder = finalizers.length > 0 ? `, and waits for the finalizer ${listed(finalizers)}` : '';
  return { state: 'WAITING', message: `It is being deleted${holder}.` };
}
