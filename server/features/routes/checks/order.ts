import { type KubeObject, keyOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { report } from '../catalogue.ts';
import { tablesFor } from '../lookup/tables.ts';
import { routeOrigin, writtenOrigin } from '../table/authorship.ts';
import { describeRow } from '../table/numbering.ts';
import { decidingCriterion } from '../table/ranking.ts';
import { ordinaryRows } from '../table/rows.ts';
import { signatureOf } from '../table/signature.ts';
import type { HostTable, LeftOut, Row } from '../table/types.ts';
import type { Trace } from '../trace/trace.ts';
import { describeFate } from '../trace/words.ts';
import { nameOf, nameOfRule, quoteRequest } from '../wording.ts';
import { isJudged, searchIn, type TableSearch } from './table-search.ts';

/** Where many objects all overlap, a finding for each pair would bury the rest. */
const MAX_RIVALS = 10;

/** No request's fate hangs on which of two objects is older. */
export function checkAmbiguity(snapshot: Snapshot, host: string): Finding[] {
  return tablesFor(snapshot, host).flatMap((table) => {
    const rows = ordinaryRows(table);
    if (table.unknown || rows.every(({ owner }) => owner === rows[0]?.owner)) return [];
    const searched = searchIn(snapshot, host, table);
    const judged = rows.filter((row) => isJudged(snapshot, row));
    return [
      ...judged.flatMap((row) => ambiguitiesOf(snapshot, searched, row)),
      ...searched.undecided('only age decides between two rules', judged[0]),
    ];
  });
}

/** No request that a wildcard would serve is a 404 because a more specific host exists. */
export function checkHiddenWildcards(snapshot: Snapshot, host: string): Finding[] {
  return tablesFor(snapshot, host).flatMap((table) =>
    table.rows.length > 0 ? table.leftOut.flatMap((leftOut) => hiddenBy(snapshot, host, table, leftOut)) : [],
  );
}

function ambiguitiesOf(snapshot: Snapshot, { table, space, confirm }: TableSearch, loser: Row): Finding[] {
  const above = space().above(loser);
  // Leaves out the requests that the loser's own object gives to an earlier rule, which it would not get anyway.
  const own = above.filter(({ owner }) => owner === loser.owner);
  const contests = new Map<KubeObject, { winner: Row; example: Trace }>();
  for (const winner of above) {
    if (contests.size === MAX_RIVALS) break;
    if (winner.owner === loser.owner || contests.has(winner.owner)) continue;
    if (!decidingCriterion(table, winner, loser).arbitrary || !space().mayOverlap(winner, loser)) continue;
    if (signatureOf(winner) === signatureOf(loser)) continue;
    const outside = [...space().above(winner, [loser.match]), ...own].map(({ match }) => match);
    const example = confirm(space().find([winner.match, loser.match], outside), winner);
    if (example) contests.set(winner.owner, { winner, example });
  }
  return [...contests.values()].map(({ winner, example }) =>
    report('route/ambiguous-order', routeOrigin(snapshot, loser.rule.origin), {
      subject: `${keyOf(winner.owner)} ${describeRow(loser)}`,
      message: `${capitalised(nameOfRule(snapshot, loser.rule))} loses some requests to ${nameOfRule(snapshot, winner.rule)} only because the winner ${decidingCriterion(table, winner, loser).reason}. For example, ${quoteRequest(example.request)} fits both, and ${describeFate(example)}. Narrow one match, or keep both rules in one object.`,
      related: [writtenOrigin(snapshot, winner.rule.origin)],
    }),
  );
}

function hiddenBy(snapshot: Snapshot, host: string, table: HostTable, { origin, hiddenRows = [] }: LeftOut): Finding[] {
  if (isControllerGenerated(origin.object)) return [];
  const { space, confirm, undecided } = searchIn(snapshot, host, table);
  const served = ordinaryRows(table);
  for (const { match } of hiddenRows) {
    const example = confirm(
      space().find(
        [match],
        served.map((row) => row.match),
      ),
      undefined,
    );
    if (!example) continue;
    const message = `${nameOf(origin.object)} would serve ${quoteRequest(example.request)}, but it gets a 404: ${table.virtualHost} has rules of its own, and the proxy never falls back to a wildcard. Add that host to \`${origin.path.at(-1)}\` if its rules should apply there too.`;
    const related = served.slice(0, 1).map(({ rule }) => writtenOrigin(snapshot, rule.origin));
    return [report('route/wildcard-host-hidden', origin, { subject: table.virtualHost, message, related })];
  }
  return undecided("its own rules hide a wildcard's", hiddenRows[0]);
}
