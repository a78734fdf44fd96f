// A seeded cluster. At scale 1: 800 namespaces, 30,000 pods, 3,000 Services, 3,000 routes and 1,000 nodes.
import type { KubeObject } from '../../common/object.ts';
import { frrConfiguration, gateways, node } from './infrastructure.ts';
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
    ['edge', 'frr-k8s-system', 'knative-serving', ...namespaces].map((name) => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    })),
  );
  add('cluster/gateways.yaml', gateways());
  add('cluster/nodes.yaml', nodes);
  add(
    'cluster/bgp.yaml',
    nodes.map((_, index) => frrConfiguration(index, random)),
  );
  for (const app of apps) {
    add(`teams/${app.namespace}.yaml`, [...workloadOf(app, podsPerApp, nodeCount, random), routeOf(app)]);
  }
  return { apps, files };
}
