import { uniqueBy } from '../../../../common/collections.ts';
import { describeObject, refOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Proviso } from '../proviso.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { Ending, Outcome } from './types.ts';

/** The ending becomes UNKNOWN, and keeps all that it knew. */
export function withProvisos(ending: Ending, provisos: readonly Proviso[]): Ending {
  if (provisos.length === 0) return ending;
  const unless = uniqueBy([...ending.unless, ...provisos], ({ reason }) => reason);
  const added = unless.slice(ending.unless.length).map(({ reason }) => reason);
  return {
    ...ending,
    outcome: 'UNKNOWN',
    expected: ending.outcome === 'UNKNOWN' ? ending.expected : ending.outcome,
    reason: [...(ending.reason ? [ending.reason] : []), ...added].join(' '),
    unless,
  };
}

/** How it ends if no proviso comes true. It is still UNKNOWN where not even that is known. */
export function expectedOutcome({ outcome, expected }: Pick<Ending, 'outcome' | 'expected'>): Outcome {
  return expected ?? outcome;
}

export function provisoFor({ name, origin, guard }: Interceptor): Proviso {
  const where = name.includes(describeObject(origin.object)) ? '' : `, in ${describeObject(origin.object)},`;
  const fact = guard === 'HTTPS_REDIRECT' ? 'is likely to answer first, and' : 'may answer or change the request, and';
  return {
    cause: 'NOT_MODELLED',
    clause: `${name} intervenes`,
    reason: `${capitalised(name)}${where} ${fact} is not modelled.`,
    object: refOf(origin.object),
    path: origin.path,
  };
}

export function gapOf({ clause, mayServe, onChoice, onHost, ...gap }: Proviso): Gap {
  return gap;
}
