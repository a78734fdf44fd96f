import type { Row } from '../../table/types.ts';
import type { Attached, Implementation } from './implementation.ts';
import { HTTP_ORDER, rankBy, writtenPathOf } from './order.ts';
import { writtenRows } from './rows.ts';

const DIALECT = 'Regular expressions are RE2 and match the whole value; Gateway API leaves that to the implementation.';

/** For a controller whose own ways are not known. What is left open is then an assumption, or unknown. */
export const specification = {
  name: 'the Gateway API',
  controller: /^/,
  hostnames: 'RANKED',
  criteria: HTTP_ORDER,
  rowsOf: (_: unknown, attached: Attached): Row[] =>
    writtenRows(attached).map((row) => {
      const isOpen = row.match.conditions.some(({ test }) => test.type === 'regex' && !test.written);
      return {
        ...row,
        rank: rankBy(HTTP_ORDER, row),
        unranked: writtenPathOf(row.match).type === 'RegularExpression',
        assumptions: isOpen ? [DIALECT] : [],
      };
    }),
} satisfies Implementation;
