import { Argument, type Command } from 'commander';
import { UserError } from '../../../common/errors.ts';
import { describeRef } from '../../../common/object.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import type { Line } from '../../answers/lines.ts';
import {
  presentGraph,
  presentList,
  presentOffers,
  presentPreview,
  presentSelection,
} from '../../answers/workloads/json.ts';
import { graphLines, listLines, selectionLines } from '../../answers/workloads/lines.ts';
import type { State } from '../../changes/state.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { type LooseRef, requireVertex } from '../../features/workloads/graph/lookup.ts';
import { listObjects } from '../../features/workloads/listing.ts';
import { applicationsAffectedBy } from '../../features/workloads/oam/preview.ts';
import { requireSelector } from '../../features/workloads/selectors/parse.ts';
import type { OfferType } from '../../features/workloads/wiring/offer.ts';
import { printAbout } from '../answer.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote } from '../output.ts';
import { withState } from '../view.ts';

const OFFERS: Readonly<Record<string, OfferType>> = {
  service: 'SERVICE',
  'pinned-service': 'PINNED_SERVICE',
  autoscaler: 'AUTOSCALER',
  route: 'ROUTE',
};

const OBJECT_HELP = 'KIND/NAME or KIND/NAMESPACE/NAME';

export function addWorkloads(program: Command): void {
  const workloads = program.command('workloads').description('Say which pods belong to what, by owner and by label.');
  viewCommand(workloads, 'list', { isDefault: true })
    .description('List workloads and Services, or with -l the pods that match and nearly match. The default.')
    .option('-l, --selector <selector>', 'a label selector, as kubectl takes it')
    .action(list);
  viewCommand(workloads, 'show')
    .description('Show what an object is related to, and why.')
    .argument('<object>', OBJECT_HELP)
    .action(show);
  viewCommand(workloads, 'wire')
    .description('Print a Service, an autoscaler or a route for a workload or an OAM component.')
    .argument('<object>', OBJECT_HELP)
    .addArgument(new Argument('<what>', 'what to make').choices(Object.keys(OFFERS)))
    .option('--host <host>', 'the host of the route')
    .action(wire);
  viewCommand(workloads, 'preview')
    .description('Print the workloads and traits that OAM applications would make: those of the draft, or else all.')
    .action(preview);
  withExamples(workloads, [
    ['signalbox workloads -n shop', 'List one namespace; without -n, all'],
    ["signalbox workloads -l 'app=web,tier in (front,edge)'", 'See what a selector matches, and why it misses'],
    ['signalbox workloads show svc/shop/web', 'Follow a Service to its pods and its routes'],
    ['signalbox workloads wire deploy/shop/cart service | signalbox plan -f -', 'Plan a Service without typing it'],
  ]);
}

async function list(options: ViewOptions & { readonly selector?: string }): Promise<void> {
  const selector = options.selector === undefined ? undefined : requireSelector(options.selector);
  await withState(options, (state) => {
    const { snapshot } = state;
    if (selector) print(state, options, presentSelection(snapshot, options.namespace, selector), selectionLines);
    else print(state, options, presentList(snapshot, { namespace: options.namespace }), listLines);
  });
}

async function show(object: string, options: ViewOptions): Promise<void> {
  const ref = readRef(object, options);
  await withState(options, (state) => {
    const graph = workloadGraphOf(state.snapshot);
    print(state, options, presentGraph(graph, requireVertex(graph, ref)), graphLines);
  });
}

async function wire(object: string, what: string, options: ViewOptions & { readonly host?: string }): Promise<void> {
  const ref = readRef(object, options);
  await withState(options, (state) => {
    const graph = workloadGraphOf(state.snapshot);
    const vertex = requireVertex(graph, ref);
    const offers = presentOffers(graph, vertex, options.host).offers.filter(({ type }) => type === OFFERS[what]);
    const objects = offers.flatMap((offer) => offer.objects);
    if (objects.length === 0) {
      const reasons = offers.map(({ description }) => ` ${description}`).join('');
      throw new UserError('BAD_INPUT', `No ${what} can be made for ${describeRef(vertex.ref)}.${reasons}`);
    }
    for (const { description } of offers) printNote(`note: ${description}`);
    print(state, options, { offers }, () => [toYamlDocuments(objects).trimEnd()]);
  });
}

async function preview(options: ViewOptions): Promise<void> {
  await withState(options, (state) => {
    const { snapshot, draft } = state;
    const applications =
      draft.objects.length > 0
        ? applicationsAffectedBy(snapshot, draft.objects)
        : listObjects(snapshot, 'APPLICATIONS', { namespace: options.namespace });
    const answer = presentPreview(snapshot, applications);
    if (applications.length === 0) printNote('note: There is no OAM application to preview.');
    for (const { component, problem } of answer.components) if (problem) printNote(`note: ${component}: ${problem}`);
    print(state, options, answer, () => [
      toYamlDocuments(answer.components.flatMap(({ objects }) => objects)).trimEnd(),
    ]);
  });
}

function print<Json extends object>(
  state: State,
  options: ViewOptions,
  json: Json,
  lines: (json: Json) => readonly Line[],
): void {
  printAbout(
    state,
    options,
    () => json,
    () => lines(json),
  );
}

function readRef(text: string, { namespace }: ViewOptions): LooseRef {
  const [, kind, written, name] = /^([^/]+)\/(?:([^/]*)\/)?([^/]+)$/.exec(text) ?? [];
  if (!kind || !name) throw new UserError('BAD_INPUT', `Name an object as ${OBJECT_HELP}, not as "${text}".`);
  return { kind, namespace: written || namespace, name };
}
