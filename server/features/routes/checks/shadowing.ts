import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { type KubeObject, keyOf } from '../../../../common/object.ts';
import { capitalised, counted, listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { hostsServedBy } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { rowsAbove } from '../request-space/table-space.ts';
import { routeOrigin, writtenOrigin } from '../table/authorship.ts';
import { describeRow } from '../table/numbering.ts';
import type { Row, Rule } from '../table/types.ts';
import type { Trace } from '../trace/trace.ts';
import { describeFate } from '../trace/words.ts';
import { nameOf, nameOfRule, quoteRequest } from '../wording.ts';
import { checkConnectionRules } from './connections.ts';
import { keyOfOrigin, moveUp } from './move-up.ts';
import { isJudged, notChecked, searchIn, type TableSearch } from './table-search.ts';

/** A row in one table. It is shadowed there only if `cover` is set. */
interface Verdict {
  readonly row: Row;
  readonly cover?: { readonly takers: readonly Rule[]; readonly example: Trace | undefined };
  /** The host, if the budget ran out there before the row was found to be reached or shadowed. */
  readonly undecidedAt?: string;
}

const MAX_TAKERS = 5;

/** Each rule, and each of its matches, gets some request on some host, port and gateway. */
export function checkShadowing(snapshot: Snapshot, route: KubeObject): Finding[] {
  const verdicts = hostsServedBy(snapshot, route).flatMap((host) => verdictsAt(snapshot, host, route));
  const compared = checkConnectionRules(snapshot, route);
  const isNew = ({ origin }: Finding): boolean =>
    !compared.some((it) => keyOfOrigin(it.origin) === keyOfOrigin(origin));
  return [...compared, ...shadowed(snapshot, verdicts).filter(isNew), ...undecided(snapshot, route, verdicts)];
}

function shadowed(snapshot: Snapshot, verdicts: readonly Verdict[]): Finding[] {
  if (verdicts.every(({ cover }) => !cover)) return [];
  // A design's rule may be compiled to several, and is only dead if they all are.
  return [...groupBy(verdicts, ({ row }) => writtenRuleKey(snapshot, row.rule)).values()].flatMap((ofRule) => {
    if (ofRule.every(({ cover }) => cover)) return finding(snapshot, 'route/shadowed-rule', ofRule);
    const dead = byMatch(snapshot, ofRule).filter((ofMatch) => ofMatch.every(({ cover }) => cover));
    return dead.flatMap((ofMatch) => finding(snapshot, 'route/shadowed-match', ofMatch));
  });
}

/** A match that is reached at one host needs no answer at the others. */
function undecided(snapshot: Snapshot, route: KubeObject, verdicts: readonly Verdict[]): Finding[] {
  if (verdicts.every(({ undecidedAt }) => !undecidedAt)) return [];
  const open = byMatch(snapshot, verdicts)
    .filter((ofMatch) => !ofMatch.every(({ cover }) => cover) || !ofMatch.some(({ cover }) => cover?.example))
    .filter((ofMatch) => ofMatch.every(({ cover, undecidedAt }) => cover ?? undecidedAt))
    .flat()
    .filter(({ undecidedAt }) => undecidedAt);
  const [first, ...others] = uniqueBy(open, ({ row }) => writtenRuleKey(snapshot, row.rule));
  if (!first) return [];
  const hosts = listed([...new Set(open.flatMap(({ undecidedAt }) => undecidedAt ?? []))]);
  const whether =
    others.length > 0
      ? `${counted(others.length + 1, 'rule')} of ${nameOf(route)} ever get a request`
      : `${nameOfRule(snapshot, first.row.rule)} ever gets a request`;
  return [notChecked(routeOrigin(snapshot, first.row.rule.origin), hosts, whether, 'shadowing')];
}

function byMatch(snapshot: Snapshot, verdicts: readonly Verdict[]): Verdict[][] {
  return [...groupBy(verdicts, ({ row }) => keyOfOrigin(routeOrigin(snapshot, row.match.origin))).values()];
}

function verdictsAt(snapshot: Snapshot, host: string, route: KubeObject): Verdict[] {
  return judgedRowsAt(snapshot, host).flatMap(({ table, byRoute }) => {
    const searched = searchIn(snapshot, host, table);
    const rows = byRoute.get(keyOf(route)) ?? [];
    return rows.map((row) => (rowsAbove(table, row).length === 0 ? { row } : verdictOn(snapshot, host, searched, row)));
  });
}

/** A host's tables, with their rows by the key of the route object that holds the rule. */
const judgedRowsAt = derive((snapshot, host: string) =>
  tablesFor(snapshot, host).map((table) => ({
    table,
    byRoute: groupBy(
      table.rows.filter((row) => isJudged(snapshot, row)),
      ({ rule }) => keyOf(routeOrigin(snapshot, rule.origin).object),
    ),
  })),
);

function verdictOn(snapshot: Snapshot, host: string, { table, space, confirm }: TableSearch, row: Row): Verdict {
  // Where the table itself is in doubt, only the order within one object is sure.
  const above = space()
    .above(row)
    .filter(({ owner }) => !table.unknown || owner === row.owner);
  const left = space().find(
    [row.match],
    above.map(({ match }) => match),
  );
  if (left.state === 'found') return { row };
  if (left.state === 'undecided') return { row, undecidedAt: host };

  const takings = above
    .map((taker) => ({ taker, search: space().wonBy(taker, [row.match]) }))
    .filter(({ search }) => search.state !== 'none');
  const ownKey = writtenRuleKey(snapshot, row.rule);
  const own = takings.filter(({ taker }) => writtenRuleKey(snapshot, taker.rule) === ownKey);
  if (own.length > 0) return own.some(({ search }) => search.state === 'found') ? { row } : { row, undecidedAt: host };
  const inOrder = takings.filter(({ search }) => search.state === 'found');
  // A rule that would take them all by itself is the cause, so it is named first and gives the example.
  const cause = inOrder.slice(1).find(({ taker }) => space().find([row.match], [taker.match]).state === 'none');
  const found = cause ? [cause, ...inOrder.filter((taking) => taking !== cause)] : inOrder;
  const examples = found.slice(0, MAX_TAKERS).map(({ taker, search }) => confirm(search, taker));
  const example = examples.find(Boolean);
  const cover = { takers: found.map(({ taker }) => taker.rule), example };
  // A finding needs an example, and the search for one may be what ran out.
  return example || found.length === takings.length ? { row, cover } : { row, cover, undecidedAt: host };
}

function finding(
  snapshot: Snapshot,
  code: 'route/shadowed-rule' | 'route/shadowed-match',
  verdicts: readonly Verdict[],
): Finding[] {
  const example = verdicts.find(({ cover }) => cover?.example)?.cover?.example;
  const row = verdicts[0]?.row;
  if (!example || !row) return [];
  const takers = uniqueBy(
    verdicts.flatMap(({ cover }) => cover?.takers ?? []),
    (rule) => writtenRuleKey(snapshot, rule),
  );
  const names = listed(
    takers.map((rule) => nameOfRule(snapshot, rule, row.rule)),
    'and',
    MAX_TAKERS,
  );
  const matches = [...new Set(verdicts.map((verdict) => describeRow(verdict.row)))].join(', or ');
  const isRule = code === 'route/shadowed-rule';
  const dead = isRule
    ? capitalised(nameOfRule(snapshot, row.rule))
    : `The match \`${matches}\` of ${nameOfRule(snapshot, row.rule)}`;
  return [
    report(code, routeOrigin(snapshot, isRule ? row.rule.origin : row.match.origin), {
      subject: matches,
      message: `${dead} never gets a request: ${names} ${takers.length > 1 ? 'take' : 'takes'} them all. For example, ${quoteRequest(example.request)} ${describeFate(example)}.`,
      related: takers.slice(0, MAX_TAKERS).map(({ origin }) => writtenOrigin(snapshot, origin)),
      fixes: isRule
        ? moveUp(
            snapshot,
            row.rule,
            verdicts.map(({ cover }) => cover?.takers ?? []),
          )
        : [],
    }),
  ];
}

function writtenRuleKey(snapshot: Snapshot, { origin }: Rule): string {
  const written = writtenOrigin(snapshot, origin);
  return keyOfOrigin(written.path.length > 2 ? written : routeOrigin(snapshot, origin));
}
