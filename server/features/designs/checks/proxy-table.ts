// A design compiles to what its target's specification would do. A proxy that builds its own table may do otherwise.
import { uniqueBy } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import { type KubeObject, keyOf } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { searchIn } from '../../routes/checks/table-search.ts';
import { hostsNamedBy, writtenRulesOf } from '../../routes/lookup/route-objects.ts';
import { tablesFor } from '../../routes/lookup/tables.ts';
import { wholeProxyOf } from '../../routes/lookup/whole-proxies.ts';
import { describeMatch, isTrivial, pathTestOf } from '../../routes/table/conditions.ts';
import type { HostTable, Match, Row } from '../../routes/table/types.ts';
import { isServing } from '../../routes/trace/entry.ts';
import { describeFate } from '../../routes/trace/words.ts';
import { nameOf, nameOfRule, quoteRequest } from '../../routes/wording.ts';
import { carriedDesign } from '../annotations.ts';
import { report } from '../catalogue.ts';

export function checkAgainstProxy(snapshot: Snapshot, object: KubeObject): Finding[] {
  if (!carriedDesign(object)?.isCurrent || !wholeProxyOf(snapshot, object)) return [];
  const findings = hostsNamedBy(object).flatMap((host) =>
    tablesFor(snapshot, host)
      .filter((table) => isServing(table) && table.rows.some(({ owner }) => owner === object))
      // HTTPS first, where plain HTTP is only redirected.
      .reverse()
      .flatMap((table) => departuresIn(snapshot, object, host, table)),
  );
  return uniqueBy(findings, ({ subject }) => subject);
}

/** The requests that a rule gains, and those that it loses to a row that was not written to take them. */
function departuresIn(snapshot: Snapshot, object: KubeObject, host: string, table: HostTable): Finding[] {
  const literals = new Map(table.rows.map((row) => [row, writtenMatchOf(row)]));
  const { space, confirm } = searchIn(snapshot, host, table);
  const own = table.rows.filter(({ owner, rule }) => owner === object && !rule.implicit);
  return own.flatMap((row) => {
    const written = literals.get(row);
    // A rule for every path is meant to give way to any other.
    if (!written || written.conditions.every(isTrivial)) return [];
    const [example] = table.rows.flatMap((taker) => {
      const meant = literals.get(taker);
      if (!meant || (taker.owner !== object && !isPattern(taker))) return [];
      const within = taker === row ? [row.match] : [taker.match, written];
      const above = space()
        .above(taker)
        .map(({ match }) => match);
      return confirm(space().find(within, [...above, meant]), taker) ?? [];
    });
    const taker = example?.steps[0]?.winner;
    if (!example || !taker) return [];
    const causes = taker.influences?.filter(({ origin }) => origin.object !== object) ?? [];
    const fact =
      taker === row
        ? 'takes more requests than the design says'
        : `loses requests to ${taker.owner === object ? 'an answer of the proxy’s own' : nameOfRule(snapshot, taker.rule)}`;
    return report('design/changed-by-proxy', row.rule.origin, {
      subject: `${host} ${describeMatch(written)}`,
      message: [
        `At ${table.entry.label}, the rule of ${nameOf(object)} whose ${describeMatch(written)} ${fact}.`,
        `For example, ${quoteRequest(example.request)} ${describeFate(example)}.`,
        ...causes.map(({ reason }) => reason),
      ].join(' '),
      related: uniqueBy(
        [taker.rule, ...causes].map(({ origin }) => origin),
        (it) => keyOf(it.object),
      ).filter((it) => it.object !== object),
    });
  });
}

/** What the row's path takes by the specification. */
function writtenMatchOf({ match: { origin } }: Row): Match | undefined {
  const isAt = ({ path }: Origin): boolean => `${path}` === `${origin.path}`;
  return writtenRulesOf(origin.object)
    .flatMap(({ matches }) => matches)
    .find((it) => isAt(it.origin));
}

function isPattern({ match }: Row): boolean {
  const test = pathTestOf(match);
  return !!test && 'ignoreCase' in test && !!test.ignoreCase;
}
