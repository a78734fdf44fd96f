// What MetalLB's controller knows of a configuration, beyond what an FRRConfiguration can say.

import type { FieldPath, Origin } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { withProvenance } from '../../model/provenance.ts';
import { covers, type Prefix } from './address.ts';

/** Why "is it advertised?" may have another answer than the configuration gives. */
export interface Doubt {
  /** A sentence. */
  readonly reason: string;
  /** The answer that may be wrong. */
  readonly answer: 'YES' | 'NO';
  /** It concerns the routes that overlap these. By default, all. */
  readonly within?: readonly Prefix[] | undefined;
  /** Only the node or the address is open, not whether the Service is announced. */
  readonly isDetail?: true;
}

export interface Prediction {
  /** The very same for configurations that differ only in the node that they select. */
  readonly likeness: object;
  /** The stored object that this one copies. Absent where the content is predicted. */
  readonly live?: KubeObject | undefined;
  /** Where no Node is in view: the made-up one that this selects. */
  readonly standIn?: KubeObject | undefined;
  /** With any of these, MetalLB keeps its old configuration. */
  readonly faults: readonly Finding[];
  readonly gaps: readonly Gap[];
  readonly doubts: readonly Doubt[];
  /** The fields of MetalLB's inputs behind a field, the nearest cause first. */
  readonly causesOf: (path: FieldPath) => readonly Origin[];
}

const predictions = new WeakMap<KubeObject, Prediction>();

/** `from` stands for the fields that have no cause of their own. */
export function withPrediction(configuration: KubeObject, from: KubeObject, prediction: Prediction): KubeObject {
  const { live, causesOf } = prediction;
  const originOf = (path: FieldPath): Origin => causesOf(path)[0] ?? { object: live ?? from, path: live ? path : [] };
  predictions.set(configuration, prediction);
  return withProvenance(configuration, { type: 'generated', from: live ?? from, originOf });
}

export function predictionOf(configuration: KubeObject): Prediction | undefined {
  return predictions.get(configuration);
}

/** Whether it exists only as a prediction. */
export function isPredicted(configuration: KubeObject): boolean {
  const prediction = predictionOf(configuration);
  return prediction !== undefined && !prediction.live;
}

export function likenessOf(configuration: KubeObject): object {
  return predictionOf(configuration)?.likeness ?? configuration;
}

/** A prefix of MetalLB's has a Service, an advertisement and a pool behind it, where `authoredOrigin` gives one. */
export function withCauses(origins: readonly Origin[]): Origin[] {
  return origins.flatMap((origin) => {
    const causes = predictionOf(origin.object)?.causesOf(origin.path) ?? [];
    return causes.length > 0 ? causes : origin;
  });
}

export function doubtsAbout(doubts: readonly Doubt[], route: Prefix): Doubt[] {
  return doubts.filter(({ within }) => within?.some((range) => covers(range, route) || covers(route, range)) ?? true);
}
