import { type RuleHeaders, unlessEmpty } from './design';

export interface HeaderChange {
  readonly side: 'request' | 'response';
  readonly operation: 'set' | 'add' | 'remove';
  readonly name: string;
  readonly value: string;
}

const SIDES = ['request', 'response'] as const;

export function readHeaderChanges(headers: RuleHeaders): HeaderChange[] {
  return SIDES.flatMap((side) => [
    ...(['set', 'add'] as const).flatMap((operation) =>
      Object.entries(headers[side]?.[operation] ?? {}).map(([name, value]) => ({ side, operation, name, value })),
    ),
    ...(headers[side]?.remove ?? []).map((name) => ({ side, operation: 'remove' as const, name, value: '' })),
  ]);
}

/** Rows that have no name yet are left out. */
export function writeHeaderChanges(changes: readonly HeaderChange[]): RuleHeaders {
  const [request, response] = SIDES.map((side) => {
    const rowsOf = (operation: HeaderChange['operation']): HeaderChange[] =>
      changes.filter((change) => change.side === side && change.operation === operation && change.name);
    const [set, add] = (['set', 'add'] as const).map((operation) =>
      unlessEmpty(Object.fromEntries(rowsOf(operation).map(({ name, value }) => [name, value]))),
    );
    return unlessEmpty({ set, add, remove: unlessEmpty(rowsOf('remove').map(({ name }) => name)) });
  });
  return { request, response };
}
