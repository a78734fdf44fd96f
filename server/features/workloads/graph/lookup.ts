import { UserError } from '../../../model/errors.ts';
import { findNamed } from '../../../model/find-named.ts';
import { Kind } from '../../../model/kinds.ts';
import type { KindId } from '../../../model/object.ts';
import { didYouMean } from '../../../model/text.ts';
import type { WorkloadGraph } from './graph.ts';
import { type Vertex, vertexOf } from './vertices.ts';

/** An object as a person names it. */
export interface LooseRef {
  readonly kind: string;
  readonly namespace?: string | null | undefined;
  readonly name: string;
}

const SHORT_NAMES: ReadonlyMap<string, KindId> = new Map([
  ['app', Kind.OamApplication],
  ['appconfig', Kind.OamApplicationConfiguration],
  ['cj', Kind.CronJob],
  ['deploy', Kind.Deployment],
  ['ds', Kind.DaemonSet],
  ['hpa', Kind.HorizontalPodAutoscaler],
  ['ing', Kind.Ingress],
  ['ksvc', Kind.KnativeService],
  ['no', Kind.Node],
  ['po', Kind.Pod],
  ['rc', Kind.ReplicationController],
  ['rs', Kind.ReplicaSet],
  ['sts', Kind.StatefulSet],
  ['svc', Kind.Service],
  ['vs', Kind.VirtualService],
]);

/** Takes a kind as kubectl does: in any case, singular, plural or short, with or without its group. */
export function requireVertex(graph: WorkloadGraph, { kind, namespace, name }: LooseRef): Vertex {
  const { snapshot } = graph;
  const known = [...new Set([...Object.values(Kind), ...snapshot.kinds()])];
  const kinds = known.filter((each) => isCalled(each, kind.toLowerCase()));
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

function isCalled(kind: KindId, word: string): boolean {
  const [singular = '', ...group] = kind.toLowerCase().split('.');
  const names = [singular, `${singular}s`, `${singular}es`];
  return SHORT_NAMES.get(word) === kind || names.some((name) => word === name || word === [name, ...group].join('.'));
}
