import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { type ParsedCesql, parseCesql } from './cesql-parser.ts';
import { isAttributeName } from './event.ts';

export interface Pair {
  readonly name: string;
  readonly value: string;
  readonly field: Field;
}

/** `attributes` is the older `filter.attributes`; the rest are the dialects of `filters`. */
export type ComparisonDialect = 'attributes' | 'exact' | 'prefix' | 'suffix';

export type Filter =
  | { readonly type: ComparisonDialect; readonly field: Field; readonly pairs: readonly Pair[] }
  | { readonly type: 'all' | 'any'; readonly filters: readonly Filter[] }
  | { readonly type: 'not'; readonly filter: Filter }
  | { readonly type: 'cesql'; readonly text: string; readonly parsed: ParsedCesql };

export interface FilterFault {
  readonly field: Field;
  readonly subject: string;
  /** A clause. */
  readonly text: string;
}

export interface Filters {
  /** What is really applied, less all that Knative skips. With none, everything passes. */
  readonly effective: Filter | undefined;
  /** What Knative's webhook refuses. */
  readonly faults: readonly FilterFault[];
  /** The empty values, each of which makes Knative drop its whole map. */
  readonly emptyValues: readonly Pair[];
  /** The expressions that are too long to be parsed, and so may be invalid. */
  readonly unparsed: readonly Field[];
  /** `filter.attributes`, where `filters` replaces it. */
  readonly ignored: Field | undefined;
}

const DIALECTS = ['exact', 'prefix', 'suffix', 'all', 'any', 'not', 'cesql'] as const;

/** Of a Trigger, or of an ApiServerSource, which has `filters` too. */
export const filtersOf = perObject((object: KubeObject): Filters => {
  const reader = new FilterReader();
  const field = Field.of(object, 'spec', 'filter', 'attributes');
  const list = Field.of(object, 'spec', 'filters');
  const pairs = reader.pairs(field);
  const attributes: Filter | undefined = pairs.length > 0 ? { type: 'attributes', field, pairs } : undefined;
  const dialects = reader.list('all', list);
  const isReplaced = list.items().length > 0;
  return {
    effective: isReplaced ? dialects : attributes,
    faults: reader.faults,
    emptyValues: reader.emptyValues,
    unparsed: reader.unparsed,
    ignored: isReplaced && attributes ? field : undefined,
  };
});

const VERBS: Readonly<Record<ComparisonDialect, string>> = {
  attributes: 'is',
  exact: 'is',
  prefix: 'starts with',
  suffix: 'ends with',
};

export function describePair(type: ComparisonDialect, { name, value }: Pair): string {
  return value === '' ? `${name} is set` : `${name} ${VERBS[type]} ${JSON.stringify(value)}`;
}

/** `type is "order" and (region is "eu" or region is "uk")`. */
export function describeFilter(filter: Filter, isNested = false): string {
  const joined = (parts: string[], word: string): string =>
    isNested && parts.length > 1 ? `(${parts.join(word)})` : parts.join(word);
  switch (filter.type) {
    case 'cesql':
      return isNested ? `(${filter.text})` : filter.text;
    case 'not':
      return `not (${describeFilter(filter.filter)})`;
    case 'all':
    case 'any':
      return joined(
        filter.filters.map((each) => describeFilter(each, true)),
        filter.type === 'all' ? ' and ' : ' or ',
      );
    default:
      return joined(
        filter.pairs.map((pair) => describePair(filter.type, pair)),
        ' and ',
      );
  }
}

class FilterReader {
  readonly faults: FilterFault[] = [];
  readonly emptyValues: Pair[] = [];
  readonly unparsed: Field[] = [];

  list(type: 'all' | 'any', field: Field): Filter | undefined {
    if (!Array.isArray(field.value)) this.#mustBe(field, 'a list');
    const filters = field.items().flatMap((entry) => this.#entry(entry) ?? []);
    return filters.length > 1 ? { type, filters } : filters[0];
  }

  pairs(map: Field): Pair[] {
    if (!map.record()) this.#mustBe(map, 'a map');
    return map.entries().map(([name, field]) => {
      if (!isAttributeName(name)) {
        const text = `"${name}" is no attribute name: use a lower-case letter, then lower-case letters and digits`;
        this.faults.push({ field, subject: name, text });
      }
      if (field.text() === undefined) this.#mustBe(field, 'a string, in quotes');
      return { name, value: field.exists ? (field.text() ?? JSON.stringify(field.value)) : '', field };
    });
  }

  #entry(entry: Field): Filter | undefined {
    if (!entry.record()) this.#mustBe(entry, 'a map');
    const dialects = DIALECTS.filter((dialect) => isSet(entry.at(dialect), dialect));
    if (dialects.length > 1) {
      const text = `one entry has ${listed(dialects)}: give each dialect an entry of its own`;
      this.faults.push({ field: entry, subject: dialects.join(), text });
    }
    return dialects.map((dialect) => this.#dialect(dialect, entry.at(dialect)))[0];
  }

  #dialect(type: (typeof DIALECTS)[number], field: Field): Filter | undefined {
    if (type === 'all' || type === 'any') return this.list(type, field);
    if (type === 'cesql') return this.#cesql(field);
    if (type === 'not') {
      const filter = this.#entry(field);
      return filter && { type, filter };
    }
    const pairs = this.pairs(field);
    const empty = pairs.filter(({ value }) => value === '');
    this.emptyValues.push(...empty);
    return empty.length > 0 ? undefined : { type, field, pairs };
  }

  #cesql(field: Field): Filter {
    if (field.text() === undefined) this.#mustBe(field, 'a string, in quotes');
    const text = field.text() ?? 'true';
    const parsed = parseCesql(text);
    if (parsed.type === 'too-long') this.unparsed.push(field);
    if (parsed.type === 'invalid') {
      this.faults.push({ field, subject: text, text: `the expression \`${text}\` does not parse, as ${parsed.fault}` });
    }
    return { type: 'cesql', text, parsed };
  }

  #mustBe(field: Field, shape: string): void {
    if (!field.exists) return;
    const subject = `${field.path.findLast((step) => typeof step === 'string')}`;
    const place = typeof field.path.at(-1) === 'number' ? `each entry of ${subject}` : subject;
    this.faults.push({ field, subject, text: `${place} must be ${shape}` });
  }
}

/** An empty map, list or expression counts as absent. `not: {}` is a dialect all the same. */
function isSet({ exists, value }: Field, dialect: string): boolean {
  const isEmpty = value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return exists && (dialect === 'not' || !isEmpty);
}
