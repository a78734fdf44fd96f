import { uniqueBy } from '../../../common/collections.ts';
import { formatPath } from '../../../common/field.ts';
import { type KubeObject, keyOf, kindLabel, refOf } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { authorOf } from '../knative/ownership.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { TableSpace } from '../routes/request-space/table-space.ts';
import { describeRow, type NumberedRule, numberedRules } from '../routes/table/numbering.ts';
import type { HostTable } from '../routes/table/types.ts';
import { isServing } from '../routes/trace/entry.ts';
import { tryTrace } from '../routes/trace/trace.ts';
import type { Trace } from '../routes/trace/types.ts';
import type { Card } from './picture.ts';

/** One rule of one host at one entry point. */
export interface PlacedRule {
  readonly host: string;
  readonly table: HostTable;
  readonly line: NumberedRule;
  /** What is stored. For a design that is the object that it compiles to, which both sides of a change have. */
  readonly author: KubeObject;
  /** Its author and its matches. Unlike its number, this stays when a rule is inserted above it. */
  readonly key: string;
}

export function rulesOfHost(snapshot: Snapshot, host: string): PlacedRule[] {
  const all = tablesFor(snapshot, host)
    .filter(isServing)
    .flatMap((table) => numberedRules(snapshot, table).map((line) => placed(snapshot, host, table, line)));
  return uniqueBy(all, ({ table, key }) => `${table.entry.id} ${key}`);
}

/** The rule that a request meets first. */
export function ruleTakenBy(snapshot: Snapshot, host: string, { steps: [step] }: Trace): PlacedRule | undefined {
  const winner = step?.winner;
  if (!step || !winner) return undefined;
  const lines = [...numberedRules(snapshot, step.table), ...numberedRules(snapshot, step.table, [winner])];
  const line = lines.find(({ rows }) => rows.includes(winner));
  return line && placed(snapshot, host, step.table, line);
}

/** The same rule in another state, if it is there. */
export function counterpartIn(snapshot: Snapshot, { host, table, key }: PlacedRule): PlacedRule | undefined {
  return rulesOfHost(snapshot, host).find((other) => other.key === key && other.table.entry.id === table.entry.id);
}

/** The trace of a request that the rule takes, or why there is none. */
export function exampleOf(snapshot: Snapshot, { host, table, line, key }: PlacedRule): Trace | 'NONE' | 'UNDECIDED' {
  const space = new TableSpace(snapshot, host, table);
  const searches = line.rows.map((row) => space.wonBy(row));
  const found = searches.find((search) => search.state === 'found');
  const trace = found && tryTrace(snapshot, space.aim(found.request));
  if (trace && ruleTakenBy(snapshot, host, trace)?.key === key) return trace;
  return searches.every(({ state }) => state === 'none') ? 'NONE' : 'UNDECIDED';
}

export function ruleCard(rule: PlacedRule): Card {
  const { origin, name, number } = rule.line;
  const matches = matchesOf(rule.line);
  return {
    id: idOfRule(rule),
    column: 'RULE',
    kind: `${kindLabel(rule.author)} ${rule.author.metadata.name}`,
    name: matches === 'every request' && number > 1 ? 'every other request' : matches,
    detail: name,
    object: refOf(origin.object),
    path: formatPath(origin.path),
  };
}

export function idOfRule({ host, key }: PlacedRule): string {
  return `rule ${host} ${key}`;
}

function placed(snapshot: Snapshot, host: string, table: HostTable, line: NumberedRule): PlacedRule {
  const author = authorOf(snapshot, line.rule.origin.object);
  return { host, table, line, author, key: `${keyOf(author)} ${matchesOf(line)}` };
}

function matchesOf({ rows }: NumberedRule): string {
  return [...new Set(rows.map(describeRow))].join(', or ');
}
