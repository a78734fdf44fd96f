import { type Command, InvalidArgumentError } from 'commander';
import { gapLines } from '../../answers/core/gaps.ts';
import { presentFlow, presentTraces } from '../../answers/events/flow-json.ts';
import { flowLines, kindLines, sourceLines, sourceTable, traceLines } from '../../answers/events/lines.ts';
import { presentKinds, presentSource, presentSources } from '../../answers/events/source-json.ts';
import type { State } from '../../changes/state.ts';
import { flowOf } from '../../features/events/flow.ts';
import { sourceKinds } from '../../features/events/source-kinds.ts';
import {
  eventingGaps,
  findSource,
  listSources,
  reportOn,
  type SourceReport,
} from '../../features/events/source-report.ts';
import { traceEvents } from '../../features/events/trace-request.ts';
import { parseNamed } from '../../model/snapshot/find-named.ts';
import { printAbout } from '../answer.ts';
import { exitCodeFor } from '../exit-codes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { namespaceOf, withState } from '../view.ts';

type Attributes = Readonly<Record<string, string>>;

export function addEvents(program: Command): void {
  const events = program
    .command('events')
    .description('Show event sources, whether they are safe, and where their events go.');

  viewCommand(events, 'sources', { isDefault: true })
    .description('List the sources of all namespaces, or of -n; or show one with its evidence. This is the default.')
    .argument('[source]', 'as KIND/NAME')
    .action((source: string | undefined, options: ViewOptions) =>
      withState(options, (state) =>
        source ? showSource(state, source, namespaceOf(state, options), options) : showSources(state, options),
      ),
    );

  viewCommand(events, 'kinds')
    .description('List the kinds of source on offer, with their event types.')
    .action((options: ViewOptions) =>
      withState(options, (state) => {
        const { snapshot } = state;
        printAbout(
          state,
          options,
          () => presentKinds(snapshot),
          () => [...kindLines(sourceKinds(snapshot)), ...gapLines(eventingGaps(snapshot))],
        );
      }),
    );

  viewCommand(events, 'flow')
    .description('List the links from sources to sinks, with replies and dead letters.')
    .action((options: ViewOptions) =>
      withState(options, (state) => {
        const { snapshot } = state;
        const { namespace } = options;
        printAbout(
          state,
          options,
          () => presentFlow(snapshot, namespace),
          () => [...flowLines(flowOf(snapshot, namespace)), ...gapLines(eventingGaps(snapshot, namespace))],
        );
      }),
    );

  viewCommand(events, 'trace')
    .description('Show which Triggers pass an event, and why the others do not.')
    .argument('<from>', 'a source, Broker or channel, as KIND/NAME')
    .argument('[attributes...]', 'CloudEvent attributes, as NAME=VALUE', addAttribute)
    .action((from: string, attributes: Attributes | [], options: ViewOptions) =>
      withState(options, (state) => {
        const traces = traceEvents(state.snapshot, parseNamed(from, namespaceOf(state, options)), { ...attributes });
        printAbout(
          state,
          options,
          () => presentTraces(traces),
          () => traces.flatMap(traceLines),
        );
      }),
    );

  withExamples(events, [
    ['signalbox events apiserversource/pods -n shop', 'See why a source is not ready, and what it may do'],
    ['signalbox events trace broker/default type=order.paid region=eu -n shop', 'Follow an event'],
    ['signalbox events trace pingsource/nightly -n shop -f trigger.yaml', 'Follow a source’s events, with a draft'],
  ]);
}

function showSources(state: State, options: ViewOptions): void {
  const { snapshot } = state;
  const { namespace } = options;
  const reports = (): SourceReport[] => listSources(snapshot, namespace).map((source) => reportOn(snapshot, source));
  printAbout(
    state,
    options,
    () => presentSources(snapshot, namespace),
    () => [...sourceTable(reports()), ...gapLines(eventingGaps(snapshot, namespace))],
  );
}

function showSource(state: State, source: string, namespace: string, options: ViewOptions): void {
  const { snapshot } = state;
  const report = reportOn(snapshot, findSource(snapshot, parseNamed(source, namespace)));
  printAbout(
    state,
    options,
    () => presentSource(report),
    () => sourceLines(report, new Date()),
  );
  process.exitCode = exitCodeFor(report.findings);
}

function addAttribute(pair: string, earlier: Attributes | undefined): Attributes {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...earlier, [pair.slice(0, equals)]: pair.slice(equals + 1) };
}
