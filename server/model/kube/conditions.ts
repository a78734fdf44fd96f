import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';

export interface Condition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason?: string | undefined;
  readonly message?: string | undefined;
}

/** Reads a list of conditions, such as `status.conditions`. */
export function readConditions(list: Field): Condition[] {
  return list.items().map((condition) => {
    const status = condition.at('status').text();
    return {
      type: condition.at('type').text() ?? '',
      status: status === 'True' || status === 'False' ? status : 'Unknown',
      reason: condition.at('reason').text(),
      message: condition.at('message').text(),
    };
  });
}

export function conditionsOf(object: KubeObject): Condition[] {
  return readConditions(Field.of(object, 'status', 'conditions'));
}

export function conditionOf(object: KubeObject, type: string): Condition | undefined {
  return conditionsOf(object).find((condition) => condition.type === type);
}

/** Whether the status speaks of the spec as it is now. */
export function isObserved(object: KubeObject): boolean {
  return (Field.of(object, 'status', 'observedGeneration').number() ?? 0) === (object.metadata.generation ?? 0);
}
