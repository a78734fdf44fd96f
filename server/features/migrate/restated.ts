// Rows of proxies that change a path in several steps or name a port, restated in the terms that an HTTPRoute has.
import { Field } from '../../../common/field.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { pathTestOf } from '../routes/table/conditions.ts';
import type { Destination, HostTable, Match, PathRewrite, RequestEdit, Row } from '../routes/table/types.ts';
import { rewritePath } from '../routes/trace/edits.ts';
import { type Source, TABLES_ALONE } from './source.ts';

export function restatingSource(snapshot: Snapshot): Source {
  return { ...TABLES_ALONE, rowsOf: (table) => TABLES_ALONE.rowsOf(table).map((it) => restated(snapshot, table, it)) };
}

function restated(snapshot: Snapshot, { scheme }: HostTable, row: Row): Row {
  const { action, earlyAnswers = [] } = row.rule;
  if (action.type !== 'forward') return row;
  const destinations = action.destinations.map((it) => ({
    ...it,
    port: portNumberOf(snapshot, it),
    edits: withOneRewrite(it.edits, row.match),
  }));
  // A redirect to the scheme that the request has already is one that no usual request gets.
  const answers = earlyAnswers.filter((it) => it.action.type !== 'redirect' || it.action.redirect.scheme !== scheme);
  return { ...row, rule: { ...row.rule, action: { ...action, destinations }, earlyAnswers: answers } };
}

function portNumberOf(snapshot: Snapshot, { target, port }: Destination): Destination['port'] {
  const service = target.type === 'service' ? snapshot.get(Kind.Service, target.namespace, target.name) : undefined;
  const ports = service ? Field.of(service, 'spec', 'ports').items() : [];
  const named = ports.find((it) => port !== undefined && it.at('name').value === port);
  return named?.at('port').number() ?? port;
}

/** What the steps make of the matched prefix replaces it. Edits that cannot be told so stay as they are. */
function withOneRewrite(edits: readonly RequestEdit[], match: Match): readonly RequestEdit[] {
  const test = pathTestOf(match) ?? { type: 'prefix', value: '/' };
  const steps = edits.filter((it) => it.type === 'path');
  if (!steps.some(({ keptIn, rewrite }) => keptIn || rewrite.type === 'prepend')) return edits;
  if (test.type === 'regex' || test.type === 'present') return edits;
  const headers: RequestEdit[] = [];
  let [path, isWhole] = [test.value, test.type === 'exact'];
  for (const { rewrite, keptIn } of steps) {
    if (!isWhole && dependsOnRest(rewrite, path)) return edits;
    const kept = rewrite.type === 'strip' ? rewrite.prefixes.find((it) => path.startsWith(it)) : isWhole && path;
    if (keptIn && kept) headers.push({ type: 'add', name: keptIn, value: kept });
    path = rewritePath(path, rewrite, match);
    isWhole ||= rewrite.type === 'full';
  }
  const rewrite = { type: isWhole ? 'full' : 'segments', value: path || '/' } as const;
  return [...edits.filter(({ type }) => type !== 'path'), ...headers, { type: 'path', rewrite }];
}

function dependsOnRest(rewrite: PathRewrite, start: string): boolean {
  if (rewrite.type !== 'strip') return rewrite.type !== 'prepend' && rewrite.type !== 'full';
  const first = rewrite.prefixes.find((it) => start.startsWith(it) || it.startsWith(start));
  return first !== undefined && first.length > start.length;
}
