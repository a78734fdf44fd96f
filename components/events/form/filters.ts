import { isRecord, type JsonRecord } from '@/common/object';

export const MAPS = ['exact', 'prefix', 'suffix'];
export const LISTS = ['all', 'any'];

/** The filter in another dialect, where what it holds can carry over. */
export function inDialect(filter: JsonRecord, dialect: string): JsonRecord | undefined {
  if (dialect in filter) return filter;
  const related = [MAPS, LISTS].find((family) => family.includes(dialect))?.find((other) => other in filter);
  if (related) return { [dialect]: filter[related] };
  if (dialect === 'not') return { not: filter };
  return LISTS.includes(dialect) ? { [dialect]: [filter] } : undefined;
}

/** A filter as the form starts one. */
export function blankFilter(dialect = 'exact'): JsonRecord {
  return { [dialect]: dialect === 'cesql' ? '' : {} };
}

/** Without the filters that are yet to be filled in. Knative would take each of them to pass every event. */
export function withoutBlanks(filters: readonly unknown[]): unknown[] {
  return filters.flatMap((filter) => filledIn(filter) ?? []);
}

/** Undefined for a filter that has a dialect and nothing in it. */
export function filledIn(filter: unknown): unknown {
  if (!isRecord(filter) || Object.keys(filter).length === 0) return filter;
  const dialects = Object.entries(filter).flatMap(([dialect, written]) => {
    const members = Array.isArray(written) ? withoutBlanks(written) : written;
    const content = dialect === 'not' ? filledIn(written) : members;
    return !content || (typeof content === 'object' && Object.keys(content).length === 0) ? [] : [[dialect, content]];
  });
  return dialects.length > 0 ? Object.fromEntries(dialects) : undefined;
}
