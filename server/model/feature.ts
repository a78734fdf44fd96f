import type { KindId } from '../../common/object.ts';
import type { Check } from './checks.ts';
import type { Claim } from './claim.ts';
import type { Controller } from './controller.ts';
import type { Effect } from './effect.ts';
import type { Catalogue } from './findings.ts';

/** Each stage may refer to those before it. Routes come last, so that traffic is sent only to what is there. */
export const WRITE_STAGES = [
  'NAMESPACES',
  'DEFINITIONS',
  'CONFIGURATION',
  'BINDINGS',
  'SERVICES',
  'WORKLOADS',
  'OTHERS',
  'GATEWAYS',
  'KNATIVE_ROUTES',
  'ROUTES',
] as const;

export type WriteStage = (typeof WRITE_STAGES)[number];

/** All that one subject, such as BGP or DNS, adds to Signalbox. `features/index.ts` lists them. */
export interface Feature {
  readonly name: string;
  /** The kinds whose changes it compares. `claims` says which of their fields. */
  readonly analyses?: readonly KindId[];
  /** Further kinds that it looks up. Both lists are watched on a cluster, and the chart grants the right to. */
  readonly reads?: readonly KindId[];
  /** Kinds that it looks up in files and drafts, and that are never watched. */
  readonly readsInFiles?: readonly KindId[];
  /** API groups whose kinds it finds at run time, from CRDs. The chart grants the right to watch them all. */
  readonly discoversIn?: readonly string[];
  /** When an apply writes each kind; those not named are among `OTHERS`. */
  readonly writeStages?: Readonly<Partial<Record<WriteStage, readonly KindId[]>>>;
  readonly claims?: readonly Claim[];
  readonly controllers?: readonly Controller[];
  readonly catalogue?: Catalogue;
  readonly checks?: readonly Check[];
  readonly effects?: readonly Effect[];
}

/** All that a feature reads by name, for another that builds on it. */
export function kindsOf({ analyses = [], reads = [] }: Pick<Feature, 'analyses' | 'reads'>): KindId[] {
  return [...analyses, ...reads];
}
