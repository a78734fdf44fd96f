import { describeRef, type ObjectRef } from '../../common/object.ts';
import { listed } from '../../common/text.ts';
import type { Cascade, Store } from '../stores/store.ts';
import type { ObjectChange } from './change.ts';
import { managerOf } from './managers.ts';

/** What to know before applying. Unlike a finding, it is about the act and not the resulting state. */
export interface PlanWarning {
  readonly code: 'MANAGED' | 'LATER_EDIT' | 'CASCADE' | 'STEP_LEFT' | 'BLIND_SPOT';
  readonly message: string;
  readonly object?: ObjectRef | undefined;
}

export function warningsFor(store: Store, changes: readonly ObjectChange[]): PlanWarning[] {
  const writes = changes.filter(({ action }) => action !== 'NONE');
  return [...writes.flatMap(managed), ...writes.flatMap(stepLeft), ...blindSpots(store)];
}

function managed({ object, current }: ObjectChange): PlanWarning[] {
  const manager = current && managerOf(current);
  if (!manager) return [];
  return [
    { code: 'MANAGED', object, message: `${describeRef(object)} is managed by ${manager.name}. ${manager.advice}` },
  ];
}

export function cascadeWarning({ object, description }: Cascade & { readonly object: ObjectRef }): PlanWarning {
  const message = `Deleting ${describeRef(object)} also deletes ${description}, which undo cannot bring back.`;
  return { code: 'CASCADE', object, message };
}

function stepLeft({ object, manualStep }: ObjectChange): PlanWarning[] {
  return manualStep ? [{ code: 'STEP_LEFT', object, message: manualStep }] : [];
}

function blindSpots(store: Store): PlanWarning[] {
  const { phase, kinds } = store.status();
  const forbidden = kinds
    .filter(({ coverage }) => coverage === 'FORBIDDEN')
    .map(({ kind }) => kind.split('.')[0] ?? kind);
  const messages = [
    phase === 'STALE' && 'The view is out of date, so the effects may miss what others have changed.',
    forbidden.length > 0 &&
      `You may not list all ${listed([...new Set(forbidden)])} objects, so effects that involve them may be missing.`,
  ];
  return messages.flatMap((message) => (message ? [{ code: 'BLIND_SPOT', message }] : []));
}
