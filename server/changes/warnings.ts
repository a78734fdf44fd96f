import { formatPath } from '../../common/field.ts';
import { describeRef, type ObjectRef } from '../../common/object.ts';
import { listed } from '../../common/text.ts';
import { managerOf } from '../model/kube/managers.ts';
import type { Cascade, Store } from '../stores/store.ts';
import type { ObjectChange } from './change.ts';

/** What to know before applying. Unlike a finding, it is about the act and not the resulting state. */
export interface PlanWarning {
  readonly code: 'MANAGED' | 'LATER_EDIT' | 'CASCADE' | 'STEP_LEFT' | 'BLIND_SPOT';
  readonly message: string;
  readonly object?: ObjectRef | undefined;
}

export function warningsFor(store: Store, changes: readonly ObjectChange[]): PlanWarning[] {
  const writes = changes.filter(({ action }) => action !== 'NONE');
  return [
    ...[managed, dropsFields, stepLeft, fromServer].flatMap((warn) => writes.flatMap(warn)),
    ...changes.flatMap((change) => beingDeleted(store, change)),
    ...blindSpots(store),
  ];
}

function managed({ action, object, current }: ObjectChange): PlanWarning[] {
  const manager = current && managerOf(current);
  if (!manager) return [];
  const advice =
    action === 'DELETE' ? 'It may be created again from its source. Remove it there instead.' : manager.advice;
  return [{ code: 'MANAGED', object, message: `${describeRef(object)} is managed by ${manager.name}. ${advice}` }];
}

/** Said of an unchanged object too, which would otherwise pass for one that is there to stay. */
function beingDeleted({ rules }: Store, { object, current, wanted }: ObjectChange): PlanWarning[] {
  const deletion = wanted && current?.metadata.deletionTimestamp && rules.rolloutOf?.(current, 'DELETE');
  if (!deletion) return [];
  const message = `Applying does not keep ${describeRef(object)}. ${deletion.message} Apply it again once it is gone.`;
  return [{ code: 'STEP_LEFT', object, message }];
}

export function cascadeWarning({ object, description }: Cascade & { readonly object: ObjectRef }): PlanWarning {
  const message = `Deleting ${describeRef(object)} also deletes ${description}, which undo cannot bring back.`;
  return { code: 'CASCADE', object, message };
}

const MAX_NAMED_FIELDS = 30;

function dropsFields({ object, dropped = [] }: ObjectChange): PlanWarning[] {
  if (dropped.length === 0) return [];
  const fields = listed(dropped.map(formatPath), 'and', MAX_NAMED_FIELDS);
  const message =
    `Replacing ${describeRef(object)} drops or resets ${fields}, which the draft leaves out. ` +
    'To apply a file as kubectl apply would, use --merge.';
  return [{ code: 'CASCADE', object, message }];
}

function fromServer({ object, serverWarnings = [] }: ObjectChange): PlanWarning[] {
  const lead = `The API server warns about ${describeRef(object)}`;
  return serverWarnings.map((text) => ({ code: 'STEP_LEFT', object, message: `${lead}: ${text}` }));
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
