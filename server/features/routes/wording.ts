import { type FieldPath, type Origin, valueAt } from '../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { describeRequest, type TraceRequest } from './request.ts';
import { writtenOrigin } from './table/authorship.ts';
import type { Rule } from './table/types.ts';

/** What a person calls the object: for a compiled one, its design. */
export function nameOf(object: KubeObject): string {
  return describeObject(authoredOrigin({ object, path: [] }).object);
}

/** `rule 2 (cart) of VirtualService shop/api`, counted in the object that a person wrote, which a neighbour's needs no repeating. */
export function nameOfRule(snapshot: Snapshot, rule: Rule, beside?: Rule): string {
  const { object, path } = writtenOrigin(snapshot, rule.origin);
  const position = path.findLast((step) => typeof step === 'number');
  if (position === undefined || rule.implicit) return describeObject(object);
  const name = valueAt(object, [...path, 'name']);
  const isNeighbour = beside && writtenOrigin(snapshot, beside.origin).object === object;
  const noun = path.at(-2) === 'paths' ? 'path' : 'rule';
  return `${noun} ${position + 1}${typeof name === 'string' ? ` (${name})` : ''}${isNeighbour ? '' : ` of ${describeObject(object)}`}`;
}

export function quoteRequest(request: TraceRequest): string {
  return `${describeRequest(request)}${request.gateway === 'mesh' ? ' in the mesh' : ''}`;
}

export function below({ object, path }: Origin, ...steps: FieldPath): Origin {
  return { object, path: [...path, ...steps] };
}
