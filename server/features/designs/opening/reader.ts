import { Field, type FieldPath, formatPath } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { authoredPart, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { DesignCondition, DesignRule, DesignSpec } from '../schema.ts';
import type { RouteEntry } from '../targets/target.ts';

/** A hand-written object as a design. */
export interface Opening {
  readonly spec: DesignSpec;
  /** The object's routes as they are written, each with the design's rule that stands for it. */
  readonly entries: readonly RouteEntry[];
}

/**
 * Reads a route object, noting each field that goes into the design. The other fields are left as they are by an edit.
 */
export class Reader {
  readonly snapshot: Snapshot;
  readonly object: KubeObject;
  readonly spec: Field;
  readonly #taken = new Set<string>();
  readonly #entered = new Set<string>();

  constructor(snapshot: Snapshot, object: KubeObject) {
    this.snapshot = snapshot;
    this.object = object;
    this.spec = Field.of(object, 'spec');
  }

  take(field: Field): Field {
    this.#taken.add(formatPath(field.path));
    for (const length of field.path.keys()) this.#entered.add(formatPath(field.path.slice(0, length)));
    return field;
  }

  text(field: Field): string | undefined {
    return field.text() ? this.take(field).text() : undefined;
  }

  number(field: Field): number | undefined {
    return field.number() === undefined ? undefined : this.take(field).number();
  }

  /** The value, if it is one that a design can hold. */
  oneOf<const Value>(field: Field, values: readonly Value[]): Value | undefined {
    return values.includes(field.value as Value) ? (this.take(field).value as Value) : undefined;
  }

  /** The string values of a map, except those that `skip` picks. */
  textMap(field: Field, skip: (key: string) => boolean = () => false): Record<string, string> {
    const entries = field.entries().filter(([key, value]) => value.text() !== undefined && !skip(key));
    return Object.fromEntries(entries.map(([key, value]) => [key, this.take(value).text() ?? '']));
  }

  /** Every annotation and field of the spec that was not taken, each as high up as it can be named. */
  kept(): Field[] {
    const annotations = Object.keys(authoredPart(this.object).metadata.annotations ?? {})
      .filter((key) => !key.startsWith('signalbox.dev/'))
      .map((key) => Field.of(this.object, 'metadata', 'annotations', key));
    return [...annotations, this.spec].flatMap((field) => this.#untaken(field));
  }

  #untaken(field: Field): Field[] {
    const name = formatPath(field.path);
    if (this.#taken.has(name) || !field.exists) return [];
    const parts = [...field.items(), ...field.entries().map(([, part]) => part)];
    if (this.#entered.has(name) || isSpec(field.path)) return parts.flatMap((part) => this.#untaken(part));
    return Array.isArray(field.value) && parts.length === 0 ? [] : [field];
  }
}

function isSpec(path: FieldPath): boolean {
  return path.length === 1;
}

/** One match of a route object. */
export interface ReadMatch {
  readonly path?: DesignRule['path'];
  readonly conditions: readonly DesignCondition[];
}

/** A rule's path and condition that mean "any of these matches", and expand to just these again. */
export function conditionsOf(matches: readonly ReadMatch[]): Pick<DesignRule, 'path' | 'when'> {
  const allOf = (parts: readonly DesignCondition[]): DesignCondition | undefined =>
    parts.length > 1 ? { all: [...parts] } : parts[0];
  const [first, ...others] = matches;
  if (!first || others.length === 0) return { path: first?.path, when: allOf(first?.conditions ?? []) };
  const sharesPath = matches.every(
    ({ path, conditions }) => conditions.length > 0 && JSON.stringify(path) === JSON.stringify(first.path),
  );
  const any = matches.map(
    ({ path, conditions }) =>
      allOf(path && !sharesPath ? [{ path }, ...conditions] : conditions) ?? { path: { prefix: '/' } },
  );
  return { path: sharesPath ? first.path : undefined, when: { any } };
}

/** The Secret of an Ingress of either API, where one certificate serves all hosts, as it does in a design. */
export function takeCertificate(reader: Reader, hosts: readonly string[]): string | undefined {
  const [entry, ...others] = reader.spec.at('tls').items();
  const namespace = namespaceOf(reader.object);
  const secretName = entry?.at('secretName').text();
  if (!entry || !secretName || others.length > 0) return undefined;
  const servesAll = sameJson(
    sortedUnique(entry.at('hosts').texts()),
    sortedUnique(hosts.filter((host) => host !== '*')),
  );
  if (!servesAll || (entry.at('secretNamespace').text() ?? namespace) !== namespace) return undefined;
  reader.take(entry);
  return secretName;
}
