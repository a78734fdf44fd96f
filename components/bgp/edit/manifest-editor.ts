import { type Document, isCollection, isScalar } from 'yaml';
import { PRINT_OPTIONS, parseYamlDocument } from '@/client/yaml';

export type Path = readonly (string | number)[];

/** Reads and patches an object's YAML, leaving comments and all other fields as they are. */
export class ManifestEditor {
  readonly #document: Document;

  constructor(text: string) {
    this.#document = parseYamlDocument(text);
  }

  get text(): string {
    return this.#document.toString(PRINT_OPTIONS);
  }

  get(path: Path): unknown {
    const node = this.#document.getIn(path);
    return isCollection(node) ? node.toJS(this.#document) : node;
  }

  /** Empty for anything but a scalar. */
  scalar(path: Path): string {
    const value = this.get(path);
    return value === undefined || typeof value === 'object' ? '' : `${value}`;
  }

  list(path: Path): readonly unknown[] {
    const value = this.get(path);
    return Array.isArray(value) ? value : [];
  }

  map(path: Path): Readonly<Record<string, unknown>> {
    const value = this.get(path);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
  }

  /** `undefined` removes the field, and the maps that this leaves empty. */
  set(path: Path, value: unknown): this {
    if (value === undefined) return this.#remove(path);
    // A parent such as an empty `labels:` gives way.
    for (const parent of path.slice(1).map((_, index) => path.slice(0, index + 1))) {
      if (this.#document.hasIn(parent) && !isCollection(this.#document.getIn(parent))) this.#document.deleteIn(parent);
    }
    const current = this.#document.getIn(path, true);
    if (isScalar(current) && typeof current.value === typeof value) current.value = value;
    else this.#document.setIn(path, this.#document.createNode(value));
    return this;
  }

  /** Makes a list hold these items in this order. Those that it already has keep their comments. */
  setList(path: Path, items: readonly unknown[]): this {
    if (items.length === 0) return this.#remove(path);
    const current = this.list(path).map((item) => JSON.stringify(item));
    const nodes = items.map((item) => {
      const index = current.indexOf(JSON.stringify(item));
      return index < 0 ? item : this.#document.getIn([...path, index], true);
    });
    return this.set(path, nodes);
  }

  #remove(path: Path): this {
    if (!this.#document.hasIn(path)) return this;
    this.#document.deleteIn(path);
    const parent = path.slice(0, -1);
    const rest = this.#document.getIn(parent);
    const isEmptyField = typeof parent.at(-1) === 'string' && isCollection(rest) && rest.items.length === 0;
    return isEmptyField ? this.#remove(parent) : this;
  }
}
