import type { KindId } from '../../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, onEach } from '../../../model/checks.ts';
import { isControllerGenerated } from '../ownership.ts';

/** What Knative's controllers generate is judged through the object that a person wrote. */
export function onEachAuthored(kinds: readonly KindId[], checks: readonly ObjectCheck[]): Check {
  return onEach(kinds, [
    (snapshot, object) => (isControllerGenerated(object) ? [] : checkObject(checks, snapshot, object)),
  ]);
}
