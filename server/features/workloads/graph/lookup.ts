import { UserError } from '../../../../common/errors.ts';
import { didYouMean } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { findNamed, isSpeltAs } from '../../../model/snapshot/find-named.ts';
import type { WorkloadGraph } from './graph.ts';
import { type Vertex, vertexOf } from './vertices.ts';

/** An object as a person names it. */
export interface LooseRef {
  readonly kind: string;
  readonly namespace?: string | null | undefined;
  readonly name: string;
}

/** Takes a kind as kubectl does: in any case, singular, plural or short, with or without its group. */
export function requireVertex(graph: WorkloadGraph, { kind, namespace, name }: LooseRef): Vertex {
  const { snapshot } = graph;
  const known = [...new Set([...Object.values(Kind), ...snapshot.kinds()])];
  const kinds = known.filter((each) => isSpeltAs(each, kind.toLowerCase()));
  const [first] = kinds;
  if (!first) {
    const hint = didYouMean(
      kind,
      known.map((each) => each.split('.')[0] ?? ''),
    );
    throw new UserError('BAD_INPUT', `"${kind}" is not a kind that is known here.${hint}`);
  }
  const place = first === Kind.Node ? '' : namespace || 'default';
  const vertex = kinds.map((each) => graph.vertex(`${each}/${place}/${name}`)).find(Boolean);
  // The graph also has what is only predicted or referred to. Where it has nothing, this says why.
  return vertex ?? vertexOf(findNamed(snapshot, [first], { kind: first, namespace: place, name }));
}
