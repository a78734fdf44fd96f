import type { DesignChoicesQuery } from '@/client/generated/graphql';
import type { Destination } from './design';

export type Available = DesignChoicesQuery['state']['destinations'];

export interface DestinationChoice {
  readonly group: 'Services' | 'Knative Services' | 'Revisions';
  readonly label: string;
  readonly destination: Destination;
}

export function destinationChoices({ services, knativeServices, revisions }: Available): DestinationChoice[] {
  const labelled = (name: string, ready: boolean | null | undefined): string =>
    ready === false ? `${name} (not ready)` : name;
  return [
    ...services.map(
      ({ name, ready, ports }): DestinationChoice => ({
        group: 'Services',
        label: labelled(name, ready),
        destination: { service: name, port: ports[0]?.number },
      }),
    ),
    ...knativeServices.flatMap(({ name, ready, tags }) =>
      [undefined, ...tags].map(
        (tag): DestinationChoice => ({
          group: 'Knative Services',
          label: labelled(tag ? `${name}, tag ${tag}` : name, ready),
          destination: { knativeService: name, tag },
        }),
      ),
    ),
    ...revisions.map(
      ({ name, ready }): DestinationChoice => ({
        group: 'Revisions',
        label: labelled(name, ready),
        destination: { revision: name },
      }),
    ),
  ];
}

export const DESTINATION_KINDS = ['service', 'knativeService', 'revision', 'host'] as const;

export type DestinationKind = (typeof DESTINATION_KINDS)[number];

export function kindOf(destination: Destination): DestinationKind | undefined {
  return DESTINATION_KINDS.find((kind) => destination[kind] !== undefined);
}

/** Which thing a destination names, whatever its port and share. Empty if it names none yet. */
export function destinationKey(destination: Destination): string {
  const kind = kindOf(destination);
  return kind ? [kind, destination.namespace, destination[kind], destination.tag].filter(Boolean).join('/') : '';
}

/** Hand-written objects open with relative weights, and designs use percentages. */
export function shareField(destinations: readonly Destination[]): 'weight' | 'percent' {
  return destinations.some(({ weight }) => weight !== undefined) ? 'weight' : 'percent';
}

/** A new destination starts at 0, so that adding it moves no traffic. */
export function withAnother(destinations: readonly Destination[]): Destination[] {
  const field = shareField(destinations);
  const [first] = destinations;
  const kept = destinations.length > 1 ? destinations : [{ ...first, [field]: first?.[field] ?? 100 }];
  return [...kept, { [field]: 0 }];
}

export function without(destinations: readonly Destination[], index: number): Destination[] {
  const kept = destinations.toSpliced(index, 1);
  return kept.length === 1 ? [{ ...kept[0], percent: undefined, weight: undefined }] : kept;
}

/** Weights that add up to 100 were meant as percentages. */
export function arePercentages(destinations: readonly Destination[]): boolean {
  return (
    shareField(destinations) === 'percent' || destinations.reduce((sum, { weight = 0 }) => sum + weight, 0) === 100
  );
}

/** Of two percentages, the other follows. */
export function withShare(destinations: readonly Destination[], index: number, typed: number): Destination[] {
  const field = shareField(destinations);
  const balances = destinations.length === 2 && arePercentages(destinations);
  const share = balances ? Math.min(100, Math.max(0, typed)) : typed;
  return destinations.map((destination, position) => {
    if (position === index) return { ...destination, [field]: share };
    return balances ? { ...destination, [field]: 100 - share } : destination;
  });
}
