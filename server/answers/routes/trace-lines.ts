import { formatPath, type Origin } from '../../../common/field.ts';
import { describeObject } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { describeRequest } from '../../features/routes/request.ts';
import type { CallerOutcome } from '../../features/routes/trace/caller-groups.ts';
import type { Delivery } from '../../features/routes/trace/delivery.ts';
import type { ExplainedBackend, ExplainedStep, ExplainedTrace } from '../../features/routes/trace/explain.ts';
import { describeBackend, describePercent } from '../../features/routes/trace/words.ts';
import { describeGap } from '../../model/gap.ts';
import { locate } from '../../model/provenance.ts';
import { type Line, styled } from '../lines.ts';

const OUTCOME_STYLE = {
  FORWARD: 'green',
  REDIRECT: 'cyan',
  RESPOND: 'yellow',
  NO_ROUTE: 'red',
  UNKNOWN: 'yellow',
} as const;

export function traceLines(trace: ExplainedTrace): Line[] {
  const { request, outcome, headline, reason, steps, backends, endings, forwarded, assumptions } = trace;
  const unforwarded = endings.length > 1 ? endings.filter(({ backend }) => !backend) : [];
  const headers = Object.entries(forwarded?.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  return [
    styled('bold', describeRequest(request)),
    [styled(OUTCOME_STYLE[outcome], outcome), ` ${headline}`],
    ...(reason && endings.length === 1 && !trace.expected ? [reason] : []),
    ...(trace.expected ? trace.unless.map((gap) => `  ${describeGap({ ...gap, host: undefined })}`) : []),
    ...deliveryLines(trace.delivery),
    ...section('By caller', trace.callers.map(callerLine)),
    ...steps.flatMap(stepLines),
    ...section('Ends', [
      ...backends.map(backendLine),
      ...unforwarded.map((it) => `${describePercent(it.percent)} ${it.summary}${it.reason ? `: ${it.reason}` : ''}`),
    ]),
    ...section('The first backend receives', forwarded ? [`${forwarded.host}${forwarded.path}`, ...headers] : []),
    ...section('Assumed', assumptions),
  ];
}

const DELIVERY_STYLE = { REACHES: 'green', CONDITIONAL: 'cyan', UNKNOWN: 'yellow', BLOCKED: 'red' } as const;

function deliveryLines(delivery: Delivery | undefined): Line[] {
  if (!delivery) return [];
  const { status, partial, reasons } = delivery;
  return [
    ['Delivery: ', styled(DELIVERY_STYLE[status], status), partial ? ', but only for some of the requests' : ''],
    ...reasons.map(({ message, httpStatus }) => `  ${message}${httpStatus ? ` The caller gets ${httpStatus}.` : ''}`),
  ];
}

function callerLine({ names, count, summary, delivery }: CallerOutcome): string {
  const more = count > names.length ? ` and ${count - names.length} more` : '';
  return `${names.join(', ')}${more}: ${summary}${delivery && delivery !== 'REACHES' ? ` (${delivery})` : ''}`;
}

function stepLines(step: ExplainedStep): Line[] {
  const { entry, through, scheme, port, host, path, rule, influences, rivals, rivalCount } = step;
  const label = (number: number | undefined, name: string | undefined): string =>
    number === undefined ? 'left out' : `rule ${number}${name ? ` (${name})` : ''}`;
  return [
    '',
    styled(
      'bold',
      `${through ? `Back through ${through} to` : 'Enters'} ${entry.label}, ${scheme} port ${port}, as ${host}${path}`,
    ),
    ...(rule
      ? [
          ['  ', styled('green', 'won '), ` ${label(rule.number, rule.name)}: ${rule.match}`],
          styled('dim', `       ${describeOrigin(rule.origin)}`),
          ...rule.effects.map((effect) => `       ${effect}`),
        ]
      : []),
    ...influences.flatMap(({ origin, reason }) => [
      `  why  ${reason}`,
      styled('dim', `       ${describeOrigin(origin)}`),
    ]),
    ...rivals.flatMap((rival) => [
      `  lost ${label(rival.number, rival.name)}: ${rival.reason}`,
      styled('dim', `       ${describeOrigin(rival.origin)}`),
    ]),
    ...(rivalCount > rivals.length ? [`  and ${counted(rivalCount - rivals.length, 'more rule')}`] : []),
  ];
}

function backendLine(backend: ExplainedBackend): string {
  const { percent, namespace, pods } = backend;
  const ready = pods ? `, ${pods.ready} of ${counted(pods.total, 'pod')} ready` : '';
  return `${describePercent(percent)} ${namespace}/${describeBackend(backend)}${ready}`;
}

function describeOrigin(origin: Origin): string {
  const location = locate(origin);
  const parts = [
    describeObject(origin.object),
    formatPath(origin.path),
    location && `${location.file}:${location.line}`,
  ];
  return parts.filter(Boolean).join('  ');
}

function section(title: string, lines: readonly string[]): Line[] {
  return lines.length === 0 ? [] : ['', styled('bold', title), ...lines.map((line) => `  ${line}`)];
}
