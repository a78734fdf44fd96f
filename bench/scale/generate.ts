// A seeded cluster. At scale 1: 800 namespaces, 30,000 pods, 3,000 Services, 3,000 routes and 1,000 nodes, with
// ingress-nginx, MetalLB, and policies in each namespace.
import type { KubeObject } from '../../common/object.ts';
import { stateOf } from '../../server/changes/state.ts';
import { Kind } from '../../server/model/kube/kinds.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';
import { gateways, ingressNginx, metalLb, node } from './infrastructure.ts';
import { policiesIn } from './policies.ts';
import { seededRandom } from './random.ts';
import { routeOf } from './routes.ts';
import { type App, workloadOf } from './workloads.ts';

export interface GeneratedCluster {
  apps: App[];
  /** By file name, as a repository would hold them. */
  files: Map<string, KubeObject[]>;
}

export function generateCluster(scale: number, podsPerApp = 10): GeneratedCluster {
  const random = seededRandom(1);
  const [namespaceCount, appCount, nodeCount] = [800, 3_000, 1_000].map((count) => Math.round(count * scale));
  const namespaces = Array.from({ length: namespaceCount }, (_, index) => `team-${index}`);
  const nodes = Array.from({ length: nodeCount }, (_, index) => node(index));
  const apps = Array.from({ length: appCount }, (_, index) => ({
    index,
    name: `app-${index}`,
    namespace: namespaces[index % namespaceCount],
  }));

  const files = new Map<string, KubeObject[]>();
  const add = (file: string, objects: KubeObject[]) => files.set(file, [...(files.get(file) ?? []), ...objects]);
  add(
    'cluster/namespaces.yaml',
    ['edge', 'frr', 'ingress-nginx', 'knative-serving', ...namespaces].map((name) => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    })),
  );
  add('cluster/gateways.yaml', gateways());
  add('cluster/nodes.yaml', nodes);
  add('cluster/nginx.yaml', ingressNginx());
  add('cluster/metallb.yaml', metalLb(nodeCount));
  for (const namespace of namespaces) add(`teams/${namespace}.yaml`, policiesIn(namespace));
  for (const app of apps) {
    add(`teams/${app.namespace}.yaml`, [...workloadOf(app, podsPerApp, nodeCount, random), routeOf(app)]);
  }
  // What MetalLB's speakers would have written: one for each node.
  add('cluster/bgp.yaml', [...stateOf(Snapshot.of([...files.values()].flat())).snapshot.list(Kind.FrrConfiguration)]);
  return { apps, files };
}
