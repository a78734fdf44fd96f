import { uniqueBy } from '../../../../common/collections.ts';
import { keyOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../apis/traefik/catalogue.ts';
import { tablesFor } from '../lookup/tables.ts';
import { describeRow } from '../table/numbering.ts';
import { areUnranked } from '../table/ranking.ts';
import { signatureOf } from '../table/signature.ts';
import { nameOfRule, quoteRequest } from '../wording.ts';
import { searchIn } from './table-search.ts';

/** No request fits two of Traefik's routes that have one priority and do different things. */
export function checkTies(snapshot: Snapshot, host: string): Finding[] {
  return tablesFor(snapshot, host).flatMap((table) => {
    const tied = table.rows.filter(({ rule, unranked }) => unranked && rule.api === 'TRAEFIK');
    const { space, confirm, undecided } = searchIn(snapshot, host, table);
    const findings = tied.flatMap((row, index) => {
      const rival = tied
        .slice(0, index)
        .filter((it) => areUnranked(it, row) && space().mayOverlap(it, row) && signatureOf(it) !== signatureOf(row))
        .map((first) => ({ first, example: confirm(space().wonBy(first, [row.match]), first) }))
        .find(({ example }) => example);
      if (!rival?.example) return [];
      const { first, example } = rival;
      return report('traefik/equal-priority', row.match.origin, {
        subject: `${keyOf(first.owner)} ${describeRow(row)}`,
        message: `${capitalised(nameOfRule(snapshot, row.rule))} and ${nameOfRule(snapshot, first.rule, row.rule)} both have the priority ${-Number(row.rank[0])}, and ${quoteRequest(example.request)} fits both. Give one of them a higher \`priority\`.`,
        related: [first.match.origin],
      });
    });
    return [
      ...uniqueBy(findings, ({ origin }) => `${keyOf(origin.object)} ${origin.path}`),
      ...undecided('two routes tie', tied[0]),
    ];
  });
}
