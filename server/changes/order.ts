import { Field } from '../../common/field.ts';
import { type KubeObject, keyOfRef, kindIdOf } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { FEATURES } from '../features/index.ts';
import { WRITE_STAGES } from '../model/feature.ts';
import { Kind } from '../model/kube/kinds.ts';
import type { ObjectChange } from './change.ts';

const STAGE_OF = new Map(
  WRITE_STAGES.flatMap((name, stage) =>
    FEATURES.flatMap(({ writeStages }) => writeStages?.[name] ?? []).map((kind) => [kind, stage]),
  ),
);

type Ordered = Pick<ObjectChange, 'action' | 'object' | 'current' | 'result'>;

/** Make before break. The order is total, so that of two applies that race, the loser fails at its first write. */
export function inWritingOrder<Change extends Ordered>(changes: readonly Change[]): Change[] {
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b) || byBytes(keyOfRef(a.object), keyOfRef(b.object)));
}

function rankOf(change: Ordered): number {
  const stage = STAGE_OF.get(kindIdOf(change.object)) ?? WRITE_STAGES.indexOf('OTHERS');
  return change.action === 'DELETE' || onlyDropsSubsets(change) ? 2 * WRITE_STAGES.length - stage : stage;
}

/** Istio answers 503 for a subset that is gone, so the routes must leave it first. */
function onlyDropsSubsets({ object, current, result }: Ordered): boolean {
  if (kindIdOf(object) !== Kind.DestinationRule || !current || !result) return false;
  const subsetsOf = (rule: KubeObject): unknown[] =>
    Field.of(rule, 'spec', 'subsets')
      .items()
      .map((subset) => subset.at('name').value);
  const [before, after] = [subsetsOf(current), subsetsOf(result)];
  return after.length < before.length && after.every((name) => before.includes(name));
}
