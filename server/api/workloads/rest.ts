import { z } from 'zod';
import {
  graphJson,
  listJson,
  offersJson,
  presentGraph,
  presentList,
  presentOffers,
  presentPreview,
  presentSelection,
  previewJson,
  selectionJson,
} from '../../answers/workloads/json.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { requireVertex } from '../../features/workloads/graph/lookup.ts';
import { applicationsAffectedBy } from '../../features/workloads/oam/preview.ts';
import { requireSelector } from '../../features/workloads/selectors/parse.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';

const inNamespace = z.string().nullish().describe('Looks in this namespace only.');

const object = z
  .object({
    kind: z.string().describe('Such as Deployment, deploy or Service.serving.knative.dev.'),
    namespace: z.string().nullish(),
    name: z.string(),
  })
  .describe('An object of the graph: an application, component, workload, Service, route, pod or node.');

export const workloadRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/workloads',
    summary: 'The top-level workloads and the Services, each with its pods.',
    body: { inNamespace },
    response: listJson,
    answer: ({ snapshot }, body) => presentList(snapshot, { namespace: body.inNamespace || undefined }),
  }),
  viewRoute({
    path: '/workloads/select',
    summary: 'The pods that a label selector matches, and those that it nearly matches.',
    body: { selector: z.string().describe('In the syntax of kubectl -l.'), inNamespace },
    response: selectionJson,
    answer: ({ snapshot }, body) =>
      presentSelection(snapshot, body.inNamespace || undefined, requireSelector(body.selector)),
  }),
  viewRoute({
    path: '/workloads/graph',
    summary: 'What an object is related to, and why.',
    body: { object },
    response: graphJson,
    answer: ({ snapshot }, body) => {
      const graph = workloadGraphOf(snapshot);
      return presentGraph(graph, requireVertex(graph, body.object));
    },
  }),
  viewRoute({
    path: '/workloads/offers',
    summary: 'A Service, an autoscaler and a route for a workload or an OAM component, ready for a draft.',
    body: { object, host: z.string().nullish().describe('The host of the route.') },
    response: offersJson,
    answer: ({ snapshot }, body) => {
      const graph = workloadGraphOf(snapshot);
      return presentOffers(graph, requireVertex(graph, body.object), body.host ?? undefined);
    },
  }),
  viewRoute({
    path: '/workloads/preview',
    summary: 'The workloads and traits of the OAM applications that the draft holds, or whose Components it holds.',
    body: {},
    response: previewJson,
    answer: ({ snapshot, draft }) => presentPreview(snapshot, applicationsAffectedBy(snapshot, draft.objects)),
  }),
];
