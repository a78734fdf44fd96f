// A migration in words, for the terminal and as Markdown.
import { describeObject } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import type { Verdict } from '../../features/migrate/assess.ts';
import type { MigratedHost, Migration } from '../../features/migrate/migrate.ts';
import type { Note } from '../../features/migrate/nginx/notes.ts';
import { describeRequest } from '../../features/routes/request.ts';
import { type Line, styled, table } from '../lines.ts';
import { asText, fenced } from '../plan/markdown.ts';

interface Section {
  readonly title: string;
  readonly items: readonly string[];
}

type Counts = Record<'hosts' | 'done' | 'same' | 'differs' | 'needsHand' | 'moved', number>;

const VERDICT_WORDS = { SAME: 'the same', DIFFERS: 'differs', NEEDS_HAND: 'needs a hand' } as const;
const VERDICT_STYLES = { SAME: 'green', DIFFERS: 'yellow', NEEDS_HAND: 'red' } as const;
const STAGE_WORDS = { PROPOSED: 'proposed', DRAFTED: 'in the draft', STORED: 'stored' } as const;
const HEADINGS = ['Host', 'Class', 'Verdict', 'Routes', 'Gateway'];

export function countsOf({ hosts, movedHosts }: Migration): Counts {
  const judged = (wanted: Verdict): number => hosts.filter(({ verdict }) => verdict === wanted).length;
  return {
    hosts: hosts.length,
    done: hosts.filter(({ isDone }) => isDone).length,
    same: judged('SAME'),
    differs: judged('DIFFERS'),
    needsHand: judged('NEEDS_HAND'),
    moved: movedHosts,
  };
}

export function summaryOf(migration: Migration): string {
  const { hosts, done, same, differs, needsHand, moved } = countsOf(migration);
  const verdicts = `${same} the same, ${counted(differs, 'differs', 'differ')}, ${counted(needsHand, 'needs', 'need')} a hand`;
  const others = moved > 0 ? ` The class serves ${counted(moved, 'further host')} with no Ingress.` : '';
  return hosts > 0
    ? `${done} of ${counted(hosts, 'host')} done. On ${migration.dialect.name}: ${verdicts}.${others}`
    : `ingress-nginx serves no host here.${others}`;
}

export function migrationLines(migration: Migration): Line[] {
  const { hosts, objects } = migration;
  const listed = (sections: readonly Section[], margin: string): Line[] =>
    sections.flatMap(({ title, items }) => [`${margin}${title}:`, ...items.map((item) => `${margin}  - ${item}`)]);
  return [
    styled('bold', summaryOf(migration)),
    ...(hosts.length > 0 ? ['', ...table(HEADINGS, hosts.map(cellsOf))] : []),
    ...hosts.flatMap((host) => [
      '',
      [styled('bold', `${host.host}: `), styled(VERDICT_STYLES[host.verdict], VERDICT_WORDS[host.verdict])],
      ...listed(sectionsOfHost(host), '  '),
      `  Try it: ${host.curl}`,
    ]),
    ...sectionsOfAll(migration).flatMap((section) => ['', ...listed([section], '')]),
    ...(objects.length > 0
      ? ['', `Print the ${counted(objects.length, 'object')} with -o yaml, or write them with --out FOLDER.`]
      : []),
  ];
}

export function migrationMarkdown(migration: Migration): string {
  const { hosts, gatewayClass } = migration;
  const row = (cells: readonly string[]): string => `| ${cells.map(asText).join(' | ')} |`;
  const list = (items: readonly string[]): string => items.map((item) => `- ${asText(item)}`).join('\n');
  const blocks = [
    `# From ingress-nginx to the GatewayClass ${asText(gatewayClass)}`,
    `**${asText(summaryOf(migration))}**`,
    ...(hosts.length > 0
      ? [[row(HEADINGS), `|${' --- |'.repeat(HEADINGS.length)}`, ...hosts.map(cellsOf).map(row)].join('\n')]
      : []),
    ...hosts.flatMap((host) => [
      `## ${asText(host.host)}: ${VERDICT_WORDS[host.verdict]}`,
      ...sectionsOfHost(host).flatMap(({ title, items }) => [`### ${title}`, list(items)]),
      fenced(`${host.curl}\n`, 'sh'),
    ]),
    ...sectionsOfAll(migration).flatMap(({ title, items }) => [`## ${title}`, list(items)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function cellsOf({ host, ingressClass, verdict, stage, isDone, gateway }: MigratedHost): string[] {
  return [host, ingressClass || '(none)', VERDICT_WORDS[verdict], isDone ? 'done' : STAGE_WORDS[stage], gateway];
}

function sectionsOfHost({ tasks, compared, plain, notCarriedOver, cutover, objects, routes }: MigratedHost): Section[] {
  return [
    { title: 'Needs a hand', items: tasks.map(({ reason, remedy }) => (remedy ? `${reason} ${remedy}` : reason)) },
    { title: 'Requests that differ', items: compared.moves.map(({ summary }) => summary) },
    {
      title: 'With plain rules (--plain), these would differ',
      items: plain?.moves.map(({ summary }) => summary) ?? [],
    },
    { title: 'Not carried over', items: notCarriedOver.map(describeNote) },
    { title: 'When DNS moves', items: cutover.map(describeNote) },
    { title: 'Objects to add', items: objects.map(describeObject) },
    { title: 'Compared with', items: routes.map(describeObject) },
  ].filter(({ items }) => items.length > 0);
}

function sectionsOfAll({ minorDifferences, notCarriedOver, assumptions }: Migration): Section[] {
  return [
    {
      title: 'Minor differences',
      items: minorDifferences.map(
        ({ description, request, from, to }) =>
          `${description} For example, ${describeRequest(request)}: ${from} → ${to}`,
      ),
    },
    { title: 'Defaults that do not carry over', items: notCarriedOver.map(describeNote) },
    { title: 'Assumptions', items: assumptions },
  ].filter(({ items }) => items.length > 0);
}

function describeNote({ subject, text }: Note): string {
  return `${subject}: ${text}`;
}
