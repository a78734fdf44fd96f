import { Field, type FieldPath, valueAt, withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';

/** One neighbour of one router, by their positions. */
export interface Place {
  readonly router: number;
  readonly neighbor: number;
}

/** The form's text for one thing in a configuration, and the configuration for another text. */
export interface FormField {
  readonly read: (configuration: KubeObject, place: Place) => string;
  /** Throws a `UserError` for a text that has no meaning. */
  readonly write: (configuration: KubeObject, place: Place, text: string) => KubeObject;
}

const ROUTERS: FieldPath = ['spec', 'bgp', 'routers'];

export function routerAt(configuration: KubeObject, { router }: Place): Field {
  return Field.of(configuration, ...ROUTERS, router);
}

export function neighborAt(configuration: KubeObject, place: Place): Field {
  return routerAt(configuration, place).at('neighbors', place.neighbor);
}

export function placesIn(configuration: KubeObject): Place[] {
  return Field.of(configuration, ...ROUTERS)
    .items()
    .flatMap((entry, router) =>
      entry
        .at('neighbors')
        .items()
        .map((_, neighbor) => ({ router, neighbor })),
    );
}

export function otherPlaces(configuration: KubeObject, place: Place): Place[] {
  return placesIn(configuration).filter(
    ({ router, neighbor }) => router !== place.router || neighbor !== place.neighbor,
  );
}

/** Empty for anything but a scalar. */
export function scalarOf({ value }: Field): string {
  return value === undefined || typeof value === 'object' ? '' : `${value}`;
}

/** `undefined`, `[]` and `{}` remove a field, and with it each field that this leaves empty. */
export function withFields(configuration: KubeObject, ...changes: (readonly [Field, unknown])[]): KubeObject {
  return changes.reduce((result, [{ path }, value]) => withField(result, path, value), configuration);
}

function withField(object: KubeObject, path: FieldPath, value: unknown): KubeObject {
  if (value !== undefined && !isEmpty(value)) return withValueAt(object, path, value);
  if (valueAt(object, path) === undefined) return object;
  const [rest, parent] = [withValueAt(object, path, undefined), path.slice(0, -1)];
  const isLeftEmpty = typeof parent.at(-1) === 'string' && isEmpty(valueAt(rest, parent));
  return isLeftEmpty ? withField(rest, parent, undefined) : rest;
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0;
}

export function itemsOf(text: string, separator: RegExp): string[] {
  const items = text.split(separator).map((item) => item.trim());
  return [...new Set(items.filter(Boolean))];
}
