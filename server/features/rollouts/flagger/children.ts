import { Field, type FieldPath } from '../../../../common/field.ts';
import type { KubeObject, Labels } from '../../../../common/object.ts';
import { childOf } from '../../../model/children.ts';

/** What Flagger makes for one part of a Canary, or a clause that says why that is not predicted. */
export type Made = { readonly objects: readonly KubeObject[] } | { readonly unknown: string };

interface Child {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  /** The key under `spec.service` that holds its labels and annotations. */
  readonly role?: 'apex' | 'primary' | 'canary';
  readonly labels?: Labels;
  readonly spec: unknown;
  /** For a key anywhere in `spec`, the key under `spec.service` that it is made from. */
  readonly sources: Readonly<Record<string, string>>;
}

export function madeFor(canary: KubeObject, { role, labels, spec, sources, ...identity }: Child): KubeObject {
  const metadata = role && Field.of(canary, 'spec', 'service', role);
  const originOf = (path: FieldPath): FieldPath => {
    if (path[0] === 'metadata') return role ? ['spec', 'service', role, ...path.slice(1)] : ['spec', 'service'];
    const index = path.findIndex((step) => Object.hasOwn(sources, step));
    const source = sources[path[index] ?? ''];
    return source ? ['spec', 'service', source, ...path.slice(index + 1)] : ['spec', 'service'];
  };
  return childOf(canary, {
    ...identity,
    labels: { ...metadata?.at('labels').textMap(), ...labels },
    annotations: withoutFluxKeys(metadata?.at('annotations').textMap() ?? {}),
    // Drops the members that are undefined.
    spec: JSON.parse(JSON.stringify(spec)),
    originOf,
  });
}

export function withoutFluxKeys(map: Labels): Labels {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !key.includes('toolkit.fluxcd.io')));
}

/** The conditions of an A/B test. */
export function testMatchesOf(canary: KubeObject): Field[] {
  const spec = Field.of(canary, 'spec');
  return spec.at(spec.at('analysis').exists ? 'analysis' : 'canaryAnalysis', 'match').items();
}
