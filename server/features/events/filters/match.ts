import { evaluateCesql } from './cesql.ts';
import { MAX_TOKENS, type ParsedCesql } from './cesql-parser.ts';
import { attributeOf, type CloudEvent, REQUIRED_ATTRIBUTES, UNKNOWN } from './event.ts';
import {
  type ComparisonDialect,
  describeFilter,
  describePair,
  type Filter,
  type Filters,
  type Pair,
} from './filter.ts';

export const FILTER_RESULTS = ['PASS', 'FAIL', 'UNKNOWN'] as const;
export type FilterResult = (typeof FILTER_RESULTS)[number];

export interface Match {
  readonly verdict: FilterResult;
  /** Sentences, on the parts of the filter that decided. */
  readonly reasons: readonly string[];
}

export function matchFilters({ effective, faults, emptyValues }: Filters, event: CloudEvent): Match {
  if (faults[0]) return because('UNKNOWN', `Knative refuses this filter: ${faults[0].text}.`);
  if (effective) return match(effective, event);
  const dropped = emptyValues.length > 0 ? 'Its filter has an empty value and is dropped' : 'It has no filter';
  return because('PASS', `${dropped}, so everything passes.`);
}

function match(filter: Filter, event: CloudEvent): Match {
  switch (filter.type) {
    case 'all':
      return combine(
        'FAIL',
        filter.filters.map((each) => match(each, event)),
      );
    case 'any':
      return matchAny(filter.filters, event);
    case 'not':
      return matchNot(filter.filter, event);
    case 'cesql':
      return matchCesql(filter.text, filter.parsed, event);
    default:
      return combine(
        'FAIL',
        filter.pairs.map((pair) => matchPair(filter.type, pair, event)),
      );
  }
}

/** Three-valued AND (`decisive` is FAIL) or OR (PASS): one decisive part settles it, and else any UNKNOWN part does. */
function combine(decisive: FilterResult, parts: readonly Match[]): Match {
  const has = (verdict: FilterResult): boolean => parts.some((part) => part.verdict === verdict);
  const verdict = [decisive, 'UNKNOWN' as const].find(has) ?? (decisive === 'FAIL' ? 'PASS' : 'FAIL');
  return { verdict, reasons: parts.filter((part) => part.verdict === verdict).flatMap(({ reasons }) => reasons) };
}

function matchAny(filters: readonly Filter[], event: CloudEvent): Match {
  const { verdict, reasons } = combine(
    'PASS',
    filters.map((each) => match(each, event)),
  );
  return {
    verdict,
    reasons: verdict === 'FAIL' ? [`None of its ${filters.length} alternatives fits.`, ...reasons] : reasons,
  };
}

function matchNot(inner: Filter, event: CloudEvent): Match {
  const { verdict, reasons } = match(inner, event);
  const excluded = describeFilter(inner);
  if (verdict === 'UNKNOWN') return { verdict, reasons: [`It excludes events where ${excluded}.`, ...reasons] };
  return verdict === 'PASS'
    ? because('FAIL', `It excludes events where ${excluded}, and this is one.`)
    : because('PASS', `It excludes events where ${excluded}, and this is not one.`);
}

function matchPair(type: ComparisonDialect, pair: Pair, event: CloudEvent): Match {
  const wanted = describePair(type, pair);
  const actual = comparableAttribute(event, pair.name);
  const fails = (why: string): Match => because('FAIL', `It wants events where ${wanted}, but ${why}.`);
  if (actual === undefined) return fails(`this one has no ${pair.name}`);
  if (actual === UNKNOWN) {
    if (pair.value === '' && REQUIRED_ATTRIBUTES.includes(pair.name)) return because('PASS', `The event’s ${wanted}.`);
    return because('UNKNOWN', `It wants events where ${wanted}, and this one’s ${pair.name} is not known.`);
  }
  if (type === 'attributes' && pair.value !== '' && typeof actual !== 'string') {
    return fails(`this one’s is the ${typeof actual} ${actual}, and filter.attributes matches only strings`);
  }
  const holds = COMPARISONS[type](String(actual), pair.value);
  return holds ? because('PASS', `The event’s ${wanted}.`) : fails(`this one’s is ${JSON.stringify(actual)}`);
}

const COMPARISONS: Readonly<Record<ComparisonDialect, (actual: string, wanted: string) => boolean>> = {
  attributes: (actual, wanted) => (wanted === '' ? actual !== '' : actual === wanted),
  exact: (actual, wanted) => actual === wanted,
  prefix: (actual, wanted) => actual.startsWith(wanted),
  suffix: (actual, wanted) => actual.endsWith(wanted),
};

/** Knative's filters know two attributes by a second name. */
function comparableAttribute(event: CloudEvent, name: string): ReturnType<typeof attributeOf> {
  if (name === 'schemaurl') return attributeOf(event, 'dataschema');
  if (name !== 'datamediatype') return attributeOf(event, name);
  const contentType = attributeOf(event, 'datacontenttype');
  return typeof contentType === 'string' ? contentType.split(';')[0]?.trim() : contentType;
}

function matchCesql(text: string, parsed: ParsedCesql, event: CloudEvent): Match {
  const expression = `The expression \`${text}\``;
  if (parsed.type !== 'parsed') {
    return because('UNKNOWN', `An expression of over ${MAX_TOKENS.toLocaleString('en')} tokens is not evaluated.`);
  }
  const result = evaluateCesql(parsed.expression, event);
  if (result.type === 'value') {
    const { value } = result;
    if (typeof value === 'boolean') return because(value ? 'PASS' : 'FAIL', `${expression} is ${value}.`);
    return because('UNKNOWN', `${expression} gives ${JSON.stringify(value)}, which is neither true nor false.`);
  }
  return result.type === 'error'
    ? because('FAIL', `${expression} fails with an error: ${result.reason}.`)
    : because('UNKNOWN', `${expression} is undecided: ${result.reason}.`);
}

function because(verdict: FilterResult, reason: string): Match {
  return { verdict, reasons: [reason] };
}
