import { describeObject, refOf } from '../../../../common/object.ts';
import { counted } from '../../../../common/text.ts';
import type { Comparison, Effect } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { usesMetalLb } from '../setup.ts';
import { type PoolMove, poolMoves } from './pools.ts';
import { describeServiceMove, serviceMoves } from './services.ts';
import { speakerMoves } from './sessions.ts';

interface Item {
  readonly about: 'speaker' | 'pool' | 'Service';
  readonly sentence: string;
  readonly gap?: Gap | undefined;
}

const MAX_DESCRIBED = 20;

/** The addresses that it withdraws become outages in `features/journey`, which knows who else advertises them. */
export const metalLbEffect: Effect<Item> = {
  id: 'metallb',
  title: 'MetalLB',
  compare,
  headline: (items) => {
    const services = items.filter(({ about }) => about === 'Service').length;
    return services > 0
      ? `MetalLB treats ${counted(services, 'Service')} differently`
      : 'MetalLB’s configuration changes';
  },
  describe: (items) => {
    const sentences = items.slice(0, MAX_DESCRIBED).map(({ sentence }) => sentence);
    return items.length > MAX_DESCRIBED ? [...sentences, `And ${items.length - MAX_DESCRIBED} more.`] : sentences;
  },
  gaps: (items) => items.flatMap(({ gap }) => gap ?? []),
};

function compare(comparison: Comparison): Item[] {
  if (!usesMetalLb(comparison.before) && !usesMetalLb(comparison.after)) return [];
  return [
    ...speakerMoves(comparison).map((sentence): Item => ({ about: 'speaker', sentence })),
    ...poolMoves(comparison).map(itemOfPool),
    ...serviceMoves(comparison).map((move): Item => ({ about: 'Service', sentence: describeServiceMove(move) })),
  ];
}

function itemOfPool({ pool: { name, object }, predicate, takesAway }: PoolMove): Item {
  const item = { about: 'pool', sentence: `Pool ${name} ${predicate}.` } as const;
  // On a cluster, every Service is in view with its address.
  if (!takesAway || object.metadata.uid) return item;
  const reason = `${describeObject(object)} ${predicate}, and files do not show all Services that have an address from it.`;
  return {
    ...item,
    gap: { cause: 'NOT_READ', reason, remedy: 'Plan the change against the cluster.', object: refOf(object) },
  };
}
