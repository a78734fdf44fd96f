export type AttributeValue = string | number | boolean;

/** The attributes of a CloudEvent, as far as they are known. */
export interface CloudEvent {
  readonly attributes: Readonly<Record<string, AttributeValue>>;
  /** Attributes that it may have with a value that is not known. `ANY` is all that `attributes` leaves out. */
  readonly unknown: readonly string[] | 'ANY';
}

export const UNKNOWN = Symbol('unknown');

/** Every event has these, whether or not their values are known. */
export const REQUIRED_ATTRIBUTES: readonly string[] = ['id', 'source', 'specversion', 'type'];

/** Undefined if the event is known not to have it. */
export function attributeOf(
  { attributes, unknown }: CloudEvent,
  name: string,
): AttributeValue | typeof UNKNOWN | undefined {
  if (Object.hasOwn(attributes, name)) return attributes[name];
  return unknown === 'ANY' || unknown.includes(name) || REQUIRED_ATTRIBUTES.includes(name) ? UNKNOWN : undefined;
}

export function isAttributeName(name: string): boolean {
  return /^[a-z][a-z0-9]*$/.test(name);
}
