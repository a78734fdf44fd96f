import { Field } from '../../../../common/field.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { tablesFor } from '../lookup/tables.ts';
import { parseRequest } from '../request.ts';
import { pathCondition, pathTestOf } from '../table/conditions.ts';
import type { Row } from '../table/types.ts';
import { rewritePath } from '../trace/edits.ts';
import { below, nameOfRule, quoteRequest } from '../wording.ts';
import { searchIn } from './table-search.ts';

/** No Istio rewrite leaves a slash of the request's beside one of its own. */
export function checkDoubleSlashes(snapshot: Snapshot, host: string): Finding[] {
  return tablesFor(snapshot, host).flatMap((table) => {
    const suspects = table.rows.flatMap((row) => suspectOf(row) ?? []);
    const { space, confirm, undecided } = searchIn(snapshot, host, table);
    const findings = suspects.flatMap(({ row, prefix, uri, deeper }) => {
      const [example] = deeper.flatMap((set) => confirm(space().wonBy(row, [set]), row) ?? []);
      if (!example) return [];
      const path = rewritePath(parseRequest(example.request).path, { type: 'prefix', value: uri }, row.match);
      const message = `${capitalised(nameOfRule(snapshot, row.rule))} replaces \`${prefix}\` with \`${uri}\`, so ${quoteRequest(example.request)} is forwarded as \`${path}\`.`;
      const fixes = matchSlashFirst(row, prefix);
      return [
        report('route/rewrite-double-slash', below(row.rule.origin, 'rewrite'), { subject: prefix, message, fixes }),
      ];
    });
    return findings.length < suspects.length
      ? [...findings, ...undecided('a rewrite doubles a slash', suspects[0]?.row)]
      : findings;
  });
}

interface Suspect {
  readonly row: Row;
  readonly prefix: string;
  readonly uri: string;
  /** Paths of the prefix and a slash; the first makes the clearer example. */
  readonly deeper: readonly Pick<Row['match'], 'conditions'>[];
}

function suspectOf(row: Row): Suspect | undefined {
  const { action } = row.rule;
  const test = pathTestOf(row.match);
  const edits = action.type === 'forward' ? (action.destinations[0]?.edits ?? []) : [];
  const rewrite = edits.find((edit) => edit.type === 'path')?.rewrite;
  if (rewrite?.type !== 'prefix' || !rewrite.value.endsWith('/') || test?.type !== 'prefix' || test.value.endsWith('/'))
    return undefined;
  const deeper = ['/x', '/'].map((rest) => ({ conditions: [pathCondition({ ...test, value: test.value + rest })] }));
  return { row, prefix: test.value, uri: rewrite.value, deeper };
}

function matchSlashFirst({ match: { origin } }: Row, prefix: string): Fix[] {
  const match = Field.of(origin.object, ...origin.path);
  if (match.at('uri', 'prefix').text() !== prefix) return [];
  const list = Field.of(origin.object, ...origin.path.slice(0, -1));
  const withSlash = { ...match.record(), uri: { prefix: `${prefix}/` } };
  const matches = list
    .items()
    .map(({ value }) => value)
    .toSpliced(Number(origin.path.at(-1)), 0, withSlash);
  return fixBySetting(`Match ${prefix}/ first`, 'The slash is then replaced along with the prefix.', [list, matches]);
}
