// One host's verdict, from the comparison of its requests and from what no comparison can see.

import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { keyOfRef } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { secretPresence } from '../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { tablesAt } from '../routes/apis/ingress/nginx/tables.ts';
import type { Sides } from '../routes/compare/addresses.ts';
import { exampleHost } from '../routes/request-space/table-space.ts';
import { ordinaryRows } from '../routes/table/rows.ts';
import type { HostTable } from '../routes/table/types.ts';
import { type Crossing, compareHost, type HostComparison } from './compare/host.ts';
import type { Dialect } from './dialect.ts';
import { certificateToMake, type NginxHost } from './nginx/hosts.ts';
import { tasksOfKeys, underscoresKeptBy } from './nginx/keys.ts';
import { lostOffload, lostRestrictions } from './nginx/load-balancer.ts';
import { externalNames, type Note } from './nginx/notes.ts';
import { lostGuardTask, tasksOf } from './nginx/tasks.ts';
import { unplacedAt } from './nginx/unseen.ts';
import type { Source } from './source.ts';
import { whyMissing, withStandIns } from './stand-ins.ts';
import { usualTablesAt } from './targets.ts';
import { type Task, taskAt } from './task.ts';
import { overtakenGuards, traefikTasks } from './traefik.ts';
import { secretsOf } from './write/gateway.ts';

export const VERDICTS = ['SAME', 'DIFFERS', 'NEEDS_HAND'] as const;

export type Verdict = (typeof VERDICTS)[number];

export function worstFirst<Host extends { readonly verdict: Verdict }>(hosts: readonly Host[]): Host[] {
  return hosts.toSorted((a, b) => VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict));
}

export interface Assessment extends Pick<HostComparison, 'moves' | 'minor' | 'example'> {
  readonly verdict: Verdict;
  /** Lost guards first. */
  readonly tasks: readonly Task[];
  readonly notes: readonly Note[];
  /** Some request reaches its backend without a guard that it has today. */
  readonly isExposed: boolean;
  /** For choosing between two ways of writing the host. Lower is better, the gravest first. */
  readonly cost: readonly number[];
  readonly crossing: Crossing;
}

export interface Subject {
  readonly host: NginxHost;
  readonly source: Source;
  readonly dialect: Dialect;
}

/** `unwritten` are the tasks that came of writing its routes. */
export function assess(
  { host, source, dialect }: Subject,
  sides: Sides<Snapshot>,
  gateway: string,
  unwritten: readonly Task[] = [],
): Assessment {
  const { id, entry } = host.controller;
  const crossingOf = ([before, after]: Sides<Snapshot>): Crossing => ({
    sides: [before, after],
    source,
    entries: [entry.gateway, gateway],
    isSelfSigned: !host.certificate,
    keepsUnderscores: underscoresKeptBy(host.controller.settings) !== undefined,
    tablesOf: (name) => (host.tables.length > 0 ? tablesAt(before, id, name) : []),
  });
  const crossing = crossingOf(sides);
  const asItIs = compareHost(crossing, host.host);
  const { moves, minor, example } = asItIs;
  const missing = sortedUnique(
    host.tables
      .flatMap(ordinaryRows)
      .flatMap(({ rule }) => rule.backendRefs.flatMap((it) => whyMissing(sides[0], it) ?? [])),
  );
  const mended =
    missing.length > 0
      ? compareHost(crossingOf([withStandIns(sides[0]), withStandIns(sides[1])]), host.host)
      : undefined;
  const lostGuards = [...asItIs.lostGuards, ...(mended?.lostGuards ?? [])];
  const doubts = [...asItIs.doubts, ...(mended?.doubts ?? [])];
  const hidden = moves.length === 0 && lostGuards.length === 0 ? (mended?.moves ?? []) : [];
  const [plain, secure] = usualTablesAt(sides[1], gateway, exampleHost(sides, host.host));
  const unplaced = unplacedAt(sides[0], host);
  const unrestricted = lostRestrictions(sides, host, gateway, dialect);
  const overtaken = dialect.id === 'TRAEFIK' ? overtakenGuards(sides, gateway, host) : [];
  const all: Task[] = [
    ...unrestricted,
    ...overtaken,
    ...lostGuards
      .toSorted((a, b) => Number(b.isOpen) - Number(a.isOpen))
      .map(({ interceptor, isOpen }) => lostGuardTask(interceptor, dialect, isOpen)),
    ...tasksOf(sides[0], host, source, dialect),
    ...unplaced,
    ...unwritten,
    ...tasksOfKeys(
      host,
      [plain, secure].flatMap((it) => (it?.rows.length ? it : [])),
    ),
    ...lostOffload(sides, host, secretsAt(secure)),
    ...(dialect.id === 'TRAEFIK' ? traefikTasks(sides[0], host, source) : []),
    ...missingCertificate(sides[1], host, secure),
    ...(dialect.id === 'STANDARD' ? [plain, secure].flatMap(unknownRegexes) : []),
    ...doubts,
    ...hidden.map(({ summary }) => ({
      reason: `${missing[0]} Once that is mended, this request differs: ${summary}.`,
      isGuard: false,
    })),
  ];
  const tasks = uniqueBy(all, ({ object, path, reason }) =>
    object && path ? `${keyOfRef(object)} ${path}` : reason,
  ).sort((a, b) => Number(b.isGuard) - Number(a.isGuard));
  const verdict = (tasks.length > 0 && 'NEEDS_HAND') || (moves.length > 0 ? 'DIFFERS' : 'SAME');
  const isExposed =
    lostGuards.some(({ isOpen }) => isOpen) ||
    [...unplaced, ...unrestricted, ...overtaken].some(({ isGuard }) => isGuard);
  const notes = [
    ...missing.map((text) => ({ subject: 'Failing today', text })),
    ...otherCertificate(host, secure),
    ...externalNames(sides[0], host, dialect),
  ];
  const cost = [Number(isExposed), unwritten.length, tasks.length - hidden.length, (mended?.moves ?? moves).length];
  return { verdict, moves, minor, tasks, notes, cost, isExposed, example, crossing };
}

function secretsAt(table: HostTable | undefined): ReturnType<typeof secretsOf> {
  const listener = table?.rows.length ? table.listener : undefined;
  return listener ? secretsOf({ origin: Field.of(listener.object, ...listener.path) }) : [];
}

function missingCertificate(after: Snapshot, host: NginxHost, secure: HostTable | undefined): Task[] {
  const { secret } = certificateToMake(host);
  const isAwaited = !host.certificate && secretsAt(secure).some((it) => sameJson(it, secret));
  if (!isAwaited || secretPresence(after, secret.namespace, secret.name).state === 'PRESENT') return [];
  return [
    {
      reason:
        'The host is meant for HTTPS, and no certificate for it is in view. nginx serves its default one, unless TLS ends before it.',
      remedy: `Make Secret ${secret.namespace}/${secret.name}, which its listener names, or name another there.`,
      isGuard: false,
    },
  ];
}

function otherCertificate({ certificate }: NginxHost, secure: HostTable | undefined): Note[] {
  const secrets = secretsAt(secure);
  const [first] = secrets;
  if (!certificate || !first || secrets.some((it) => sameJson(it, certificate.secret))) return [];
  return [
    {
      subject: 'The certificate',
      text: `The listener has Secret ${first.namespace}/${first.name}, which is taken to cover the host.`,
    },
  ];
}

function unknownRegexes(table: HostTable | undefined): Task[] {
  const row = table?.rows.find(({ match }) => match.conditions.some(({ test }) => test.type === 'regex'));
  if (!row) return [];
  const reason =
    'The Gateway API leaves it to each class whether it takes regexes, how it reads them and how it ranks them. That is not known of this class.';
  return [
    { ...taskAt(row.match.origin, reason, 'Try the rules with a regex on the Gateway itself.'), path: undefined },
  ];
}
