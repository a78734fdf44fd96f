import { type DocumentNode, GraphQLError, Kind, parse, type SelectionSetNode } from 'graphql';
import { UserError } from '../../../common/errors.ts';
import { MAX_QUERY_DEPTH, MAX_QUERY_FIELDS, MAX_QUERY_TOKENS, MAX_ROOT_FIELDS } from '../limits.ts';

/**
 * Refuses a query that is too long, deep or wide. It runs before validation, whose own work grows faster than the
 * query. Returns nothing for one that does not parse, which is for the executor to explain.
 */
export function parseWithinLimits(query: unknown): DocumentNode | undefined {
  if (typeof query !== 'string') return undefined;
  let document: DocumentNode;
  try {
    document = parse(query, { maxTokens: MAX_QUERY_TOKENS, noLocation: true });
  } catch (error) {
    if (error instanceof GraphQLError && !error.message.includes(`${MAX_QUERY_TOKENS} tokens`)) return undefined;
    // Anything else is the parser's stack running out.
    const message = `A query may have at most ${MAX_QUERY_TOKENS} tokens, and be ${MAX_QUERY_DEPTH} fields deep.`;
    throw new UserError('TOO_LARGE', message);
  }
  const excess = excessOf(document);
  if (excess) throw new UserError('TOO_LARGE', excess);
  return document;
}

/** Stops at the limit, however often fragments multiply each other. */
function excessOf({ definitions }: DocumentNode): string | undefined {
  const fragments = new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node] as const] : [])),
  );
  let [selections, rootFields] = [0, 0];

  function excessIn(set: SelectionSetNode | undefined, depth: number, spread: readonly string[]): string | undefined {
    for (const selection of set?.selections ?? []) {
      if (++selections > MAX_QUERY_FIELDS) return `A query may have at most ${MAX_QUERY_FIELDS} fields.`;
      if (depth > MAX_QUERY_DEPTH) return `A query may be at most ${MAX_QUERY_DEPTH} fields deep.`;
      const isField = selection.kind === Kind.FIELD;
      if (isField && depth === 1 && ++rootFields > MAX_ROOT_FIELDS) {
        return `A query may have at most ${MAX_ROOT_FIELDS} fields at its top.`;
      }
      const name = selection.kind === Kind.FRAGMENT_SPREAD ? selection.name.value : undefined;
      // A cycle is for validation to report.
      if (name && spread.includes(name)) continue;
      const inner = selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection;
      const excess = excessIn(inner?.selectionSet, depth + Number(isField), name ? [...spread, name] : spread);
      if (excess) return excess;
    }
    return undefined;
  }

  for (const operation of definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION)) {
    rootFields = 0;
    const excess = excessIn(operation.selectionSet, 1, []);
    if (excess) return excess;
  }
  return undefined;
}
