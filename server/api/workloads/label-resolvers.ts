import { refOf } from '../../../common/object.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { selectPods } from '../../features/workloads/label-index.ts';
import { selectPodless } from '../../features/workloads/selectors/candidates.ts';
import { completeSelector } from '../../features/workloads/selectors/complete.ts';
import { nearMisses, selectorFix } from '../../features/workloads/selectors/near-misses.ts';
import { parseSelector } from '../../features/workloads/selectors/parse.ts';
import { formatSelector, type Selector } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { LabelQueryMapper } from './mappers.ts';
import { objectPage } from './pages.ts';

export const labelResolvers: Resolvers = {
  State: {
    labelQuery: ({ snapshot }, { selector, namespace }) => ({
      graph: workloadGraphOf(snapshot),
      text: selector,
      namespace: namespace || undefined,
      parsed: parseSelector(selector),
    }),
  },
  LabelQuery: {
    fault: ({ parsed }) => ('fault' in parsed ? parsed.fault : null),
    pods: (query, page) => objectPage(query.graph, ask(query, selectPods), page),
    templates: (query, page) => objectPage(query.graph, ask(query, selectPodless), page),
    nearMisses: (query) => ask(query, nearMisses),
    completions: ({ graph, namespace, text }, { cursor }) =>
      completeSelector(graph.snapshot, namespace, text, Math.max(0, Math.min(cursor ?? text.length, text.length))),
  },
  LabelNearMiss: {
    podCount: ({ pods }) => pods.length,
    workloads: ({ workloads }) => workloads.map(refOf),
    suggestion: ({ suggestion }) => suggestion && formatSelector(suggestion),
    fix: ({ service, suggestion, message }) => service && selectorFix(service, suggestion, message),
  },
};

function ask<Item>(
  { graph, namespace, parsed }: LabelQueryMapper,
  question: (snapshot: Snapshot, namespace: string | undefined, selector: Selector) => Item[],
): Item[] {
  return 'selector' in parsed ? question(graph.snapshot, namespace, parsed.selector) : [];
}
