import { isRecord, type JsonRecord, type KubeObject, type Labels } from './object.ts';

export type FieldPath = readonly (string | number)[];

/** Where a derived value came from. */
export interface Origin {
  readonly object: KubeObject;
  readonly path: FieldPath;
}

/**
 * A place in an object, and the value there. Nothing has validated a draft or a file, so every reader answers
 * `undefined` (or nothing) for a value that is missing or of another type. A Field is its own Origin.
 */
export class Field implements Origin {
  readonly object: KubeObject;
  readonly path: FieldPath;
  readonly value: unknown;

  private constructor(object: KubeObject, path: FieldPath, value: unknown) {
    this.object = object;
    this.path = path;
    this.value = value;
  }

  static of(object: KubeObject, ...path: FieldPath): Field {
    return new Field(object, path, valueAt(object, path));
  }

  at(...path: FieldPath): Field {
    // There are millions of paths: a spread would leave room for 16 more steps in each, and `concat` is slow.
    return new Field(this.object, this.path.toSpliced(this.path.length, 0, ...path), valueAt(this.value, path));
  }

  /** The same place with another value, such as what its text means as YAML. */
  holding(value: unknown): Field {
    return new Field(this.object, this.path, value);
  }

  /** Kubernetes reads `null` as absent. */
  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  text(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  number(): number | undefined {
    return typeof this.value === 'number' ? this.value : undefined;
  }

  boolean(): boolean | undefined {
    return typeof this.value === 'boolean' ? this.value : undefined;
  }

  record(): JsonRecord | undefined {
    return isRecord(this.value) ? this.value : undefined;
  }

  items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  entries(): [key: string, field: Field][] {
    return Object.keys(this.record() ?? {}).map((key) => [key, this.at(key)]);
  }

  /** The strings of a list. */
  texts(): string[] {
    return Array.isArray(this.value) ? this.value.filter((item) => typeof item === 'string') : [];
  }

  /** The string values of a map. As in Kubernetes, a key with no value has the empty string. */
  textMap(): Labels {
    const entries = Object.entries(this.record() ?? {}).map(([key, value]) => [key, value === null ? '' : value]);
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
  }
}

export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<string | number, unknown>)[step];
  }
  return value;
}

/** A copy with one value set, or removed if `undefined`. Missing parents are made; all else is shared. */
export function withValueAt<Root>(root: Root, path: FieldPath, value: unknown): Root {
  const [step, ...rest] = path;
  if (step === undefined) return value as Root;
  const current = valueAt(root, [step]);
  if (current === undefined && value === undefined) return root;
  const child = withValueAt(current, rest, value);
  if (typeof step === 'number') {
    const items: unknown[] = Array.isArray(root) ? root : [];
    return (child === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, child)) as Root;
  }
  const record: JsonRecord = isRecord(root) ? root : {};
  if (child !== undefined) return { ...record, [step]: child } as Root;
  const { [step]: removed, ...kept } = record;
  return kept as Root;
}

/** `spec.rules[0].hosts`, or `metadata.labels["app.kubernetes.io/name"]`. */
export function formatPath(path: FieldPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number' || !/^[A-Za-z_][\w-]*$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

/** The reverse of `formatPath`. */
export function parsePath(path: string): FieldPath {
  return [...path.matchAll(/\[(\d+|"(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*")\]|[\w-]+/g)].map(([step, quoted]) =>
    quoted ? JSON.parse(quoted) : step,
  );
}
