// Kubernetes has no rename: one workload goes and another comes. A plan must still hold the new against the old.

import { perObject } from '../../../common/collections.ts';
import { canonicalJson } from '../../../common/json.ts';
import { type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { templateOfWorkload, topLevelWorkloads } from './ownership.ts';
import { servicesOfWorkload } from './services.ts';
import { accountOf } from './templates.ts';
import { isBatchWorkload } from './workload-kinds.ts';

/** Each sign outweighs all the weaker ones together. */
const WEIGHTS = { name: 16, service: 8, images: 4, labels: 2, hints: 1 } as const;

/**
 * The new workload of the same namespace that takes the place of a top-level one that the change removes: it has the
 * same name, stands behind the same Service, or runs the same images and is alike in one more way. Undefined if the
 * workload stays, or if no new one fits better than all others.
 */
export function successorOf({ before, after }: Comparison, workload: KubeObject): KubeObject | undefined {
  if (after.find(refOf(workload))) return undefined;
  const [gone, come] = [onlyIn(before, after, namespaceOf(workload)), onlyIn(after, before, namespaceOf(workload))];
  const weigh = (old: KubeObject, next: KubeObject): number => likeness(signsIn(before)(old), signsIn(after)(next));
  const [best, second] = come.toSorted((a, b) => weigh(workload, b) - weigh(workload, a));
  const weight = best ? weigh(workload, best) : 0;
  if (!best || weight <= WEIGHTS.images || (second && weigh(workload, second) === weight)) return undefined;
  // Several may merge behind one Service, but unrelated workloads often share an image.
  const hasRival = weight < WEIGHTS.service && gone.some((it) => it !== workload && weigh(it, best) >= weight);
  return hasRival ? undefined : best;
}

function onlyIn(snapshot: Snapshot, other: Snapshot, namespace: string): KubeObject[] {
  return topLevelWorkloads(snapshot, namespace).filter((it) => !other.find(refOf(it)));
}

type Signs = Readonly<Record<keyof typeof WEIGHTS, readonly string[]>>;

const signsIn = perObject((snapshot: Snapshot) =>
  perObject((workload: KubeObject): Signs => {
    const template = templateOfWorkload(snapshot, workload);
    const containers = template?.spec.at('containers').items() ?? [];
    const settings = containers.flatMap((it) => ['command', 'args', 'env'].flatMap((key) => it.at(key).value ?? []));
    const account = template && accountOf(template);
    const images = containers.flatMap((it) => it.at('image').text() ?? []);
    const repositories = sortedUnique(images.map((image) => image.replace(/(:[^/@]*)?(@.*)?$/, '')));
    // A Job that migrates a database often has the name or the image of the server.
    const role = isBatchWorkload(workload) ? 'batch' : 'server';
    return {
      name: [`${role} ${workload.metadata.name}`],
      service: servicesOfWorkload(snapshot, workload).map(({ metadata }) => metadata.name),
      images: repositories.length > 0 ? [`${role} ${repositories}`] : [],
      labels: template ? [`${Object.entries(template.labels).sort()}`] : [],
      hints: [
        workload.metadata.name.split('-')[0] ?? '',
        ...(account && account !== 'default' ? [`account ${account}`] : []),
        ...(settings.length > 0 ? [canonicalJson(settings)] : []),
      ],
    };
  }),
);

function likeness(old: Signs, next: Signs): number {
  return (Object.keys(WEIGHTS) as (keyof Signs)[])
    .filter((sign) => old[sign].some((it) => next[sign].includes(it)))
    .reduce((sum, sign) => sum + WEIGHTS[sign], 0);
}
