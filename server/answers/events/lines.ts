import { describeObject, describeRef } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { describeDestination } from '../../features/events/destination.ts';
import type { Flow, FlowNode } from '../../features/events/flow.ts';
import type { Rule } from '../../features/events/rbac/grants.ts';
import { describeScope, qualifiedResource } from '../../features/events/rbac/needs.ts';
import type { AccountRights, Assessment } from '../../features/events/safety.ts';
import type { EventKind } from '../../features/events/source-kinds.ts';
import { type SourceReport, upcomingRuns } from '../../features/events/source-report.ts';
import type { LabelledTrace } from '../../features/events/trace-request.ts';
import { describeGap } from '../../model/gap.ts';
import { findingLines } from '../core/finding-lines.ts';
import { inWords, type Line, styled, table } from '../lines.ts';

const COLOURS = { FINE: 'green', CONCERN: 'yellow', UNKNOWN: 'dim', PASS: 'green', FAIL: 'red' } as const;

export function kindLines(kinds: readonly EventKind[]): Line[] {
  if (kinds.length === 0) return ['No kind of event source is installed.'];
  return kinds.flatMap(({ kind, apiVersion, description, eventTypes, problems }) => [
    [styled('bold', kind), ` ${apiVersion}`],
    ...(description ? [`  ${description}`] : []),
    ...eventTypes.map(({ type }) => styled('dim', `  ${type}`)),
    ...problems.map((problem) => styled('yellow', `  ${problem}`)),
  ]);
}

export function sourceTable(reports: readonly SourceReport[]): Line[] {
  if (reports.length === 0) return ['No event sources.'];
  const rows = reports.map(({ object, status, sink, rights, confinement, exposure }) => [
    describeObject(object),
    inWords(status.readiness),
    `${describeDestination(sink)}${sink.state === 'RESOLVED' ? '' : ` (${inWords(sink.state)})`}`,
    ...[rights, confinement, exposure].map(({ assessment }) => inWords(assessment)),
  ]);
  return table(['source', 'status', 'sink', 'rights', 'pods', 'reach'], rows);
}

export function sourceLines(report: SourceReport, now: Date): Line[] {
  const { object, status, sink, adapter, rights, confinement, exposure } = report;
  const runs = upcomingRuns(object, now);
  const workloads = adapter.workloads.map(describeObject).join(', ');
  return [
    [styled('bold', describeObject(object)), `: ${inWords(status.readiness)}`],
    ...status.conditions.map(({ type, status }) => `  ${type}: ${status}`),
    ...(status.explanation ? [styled('yellow', `  ${status.explanation}`)] : []),
    `Sink: ${[describeDestination(sink), sink.ref && sink.uri, sink.problem].filter(Boolean).join(', ')}`,
    `Adapter: ${workloads && `${workloads}, with ${counted(adapter.pods.length, 'pod')}. `}${adapter.explanation}`,
    ...(runs ? [`Next runs: ${runs.nextRuns.join(', ') || 'never'}`] : []),
    '',
    ...question('What may it do?', rights, rights.accounts.flatMap(accountEvidence)),
    ...question(
      'How does it run?',
      confinement,
      confinement.violations.map(({ standard, text }) => `${inWords(standard)}: ${text}`),
    ),
    ...question(
      'Where do its events go?',
      exposure,
      exposure.destinations.map((destination) => `${describeDestination(destination)}: ${inWords(destination.reach)}`),
    ),
    ...findingLines(report.findings),
  ];
}

export function flowLines({ links }: Flow): Line[] {
  if (links.length === 0) return ['No events flow here.'];
  const name = ({ ref, id }: FlowNode): string => (ref ? describeRef(ref) : id);
  const rows = links.map(({ from, to, type, problem }) => [
    name(from),
    name(to),
    inWords(type),
    problem ?? (to.role === 'RELAY' ? (to.detail ?? '') : ''),
  ]);
  return table(['from', 'to', 'carries', 'filter or problem'], rows);
}

export function traceLines({ label, summary, hops, notes }: LabelledTrace): Line[] {
  return [
    [styled('bold', `${label}: `), summary],
    ...hops.flatMap(({ subscribable, steps }) => [
      `  ${describeObject(subscribable)}`,
      ...steps.flatMap(({ subscription, verdict, reasons }) => [
        [
          '    ',
          styled(COLOURS[verdict], verdict.padEnd(8)),
          `${subscription.object.metadata.name} → ${describeDestination(subscription.subscriber)}`,
        ],
        styled('dim', `            ${reasons.join(' ')}`),
      ]),
    ]),
    ...notes.map((note) => styled('yellow', `  ${note}`)),
    '',
  ];
}

function question(
  title: string,
  answer: { assessment: Assessment; summary: string },
  evidence: readonly string[],
): Line[] {
  return [
    [styled('bold', `${title} `), styled(COLOURS[answer.assessment], answer.assessment)],
    `  ${answer.summary}`,
    ...evidence.map((line) => styled('dim', `  ${line}`)),
    '',
  ];
}

function accountEvidence({ grants, needs, gaps }: AccountRights): string[] {
  return [
    ...needs.map(
      (need) => `needs ${qualifiedResource(need)} ${describeScope(need.namespace)}; granted: ${inWords(need.granted)}`,
    ),
    ...grants.flatMap(({ binding, roleKind, roleName, namespace, rules = [] }) => [
      `${describeObject(binding)} gives ${roleKind} ${roleName} ${describeScope(namespace)}`,
      ...rules.map((rule) => `  ${describeRule(rule)}`),
    ]),
    ...gaps.map(describeGap),
  ];
}

function describeRule({ verbs, resources, resourceNames, nonResourceURLs }: Rule): string {
  const only = resourceNames.length > 0 ? `, only ${resourceNames.join(', ')}` : '';
  return `${verbs.join(', ')} on ${[...resources, ...nonResourceURLs].join(', ')}${only}`;
}
