// Network policies among 300 and 3,000 workloads: one question, a plan, and `diff` against parsing alone.
import type { KubeObject } from '../common/object.ts';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { serve } from '../e2e/support/signalbox.ts';
import { app, inNamespace, networkPolicy } from '../server/features/policy/network/testing.ts';
import { namespace, workload } from '../server/features/routes/testing/mesh.ts';
import { service } from '../server/features/routes/testing/objects.ts';
import { Client } from './scale/client.ts';
import { folderOf, onlyParsing } from './scale/files.ts';
import { inTurns, launcherIn, median, timeRounds } from './scale/measure.ts';
import { against } from './scale/report.ts';

const chain = (home: string, index: number, port: number): KubeObject =>
  networkPolicy(`${home}/w${index}`, {
    podSelector: app(`w${index}`),
    ingress: [{ from: [{ podSelector: app(`w${index - 1}`) }], ports: [{ port }] }],
  });

function objectsIn(home: string, port: number): KubeObject[] {
  const names = Array.from({ length: 10 }, (_, index) => `w${index}`);
  const dns = {
    to: [{ namespaceSelector: inNamespace('kube-system') }],
    ports: ['UDP', 'TCP'].map((protocol) => ({ protocol, port: 53 })),
  };
  return [
    namespace(home, {}),
    ...names.flatMap((name) => [
      workload(`${home}/${name}`),
      service(`${home}/${name}`, { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] }),
    ]),
    networkPolicy(`${home}/default-deny`, { podSelector: {}, policyTypes: ['Ingress', 'Egress'] }),
    networkPolicy(`${home}/out`, {
      podSelector: {},
      policyTypes: ['Egress'],
      egress: [dns, { to: [{ podSelector: {} }] }],
    }),
    networkPolicy(`${home}/scrape`, {
      podSelector: {},
      ingress: [{ from: [{ namespaceSelector: inNamespace('n0') }], ports: [{ port: 9090 }] }],
    }),
    ...[1, 2, 3].map((index) => chain(home, index, index === 1 ? port : 8080)),
  ];
}

function write(namespaces: number, port = 8080): string {
  const homes = Array.from({ length: namespaces }, (_, index) => `n${index}`);
  return folderOf(homes.map((home) => [`${home}.yaml`, objectsIn(home, home === 'n1' ? port : 8080)]));
}

async function measure(namespaces: number) {
  const server = await serve(['--dir', write(namespaces)]);
  const client = new Client(server.url);
  const medianOf = async (route: string, bodyOf: (home: string, round: number) => object): Promise<number> =>
    median(
      await timeRounds(20, (round) => client.send('POST', `/api/v1/${route}`, bodyOf(`n${1 + (round % 25)}`, round))),
    );
  try {
    await client.awaitFindings();
    return {
      question: await medianOf('reach', (home) => ({
        from: { namespace: home, name: 'w0' },
        to: { namespace: home, name: 'w1' },
        port: 8080,
      })),
      plan: await medianOf('plan', (home, round) => ({ manifests: JSON.stringify(chain(home, 1, 9000 + round)) })),
    };
  } finally {
    await server.stop();
  }
}

const [small, large] = [await measure(30), await measure(300)];
const report = against('a tenth of the size');
report('Whether one of 3,000 workloads reaches another', 'ms', large.question, small.question, 2);
report('Plan of one NetworkPolicy among them', 'ms', large.plan, small.plan, 2);

const sides = [write(300), write(300, 8081)];
const [diff, parsing] = await inTurns(3, [...launcherIn(PROJECT_ROOT), 'diff', ...sides], onlyParsing(...sides));
against('only parsing both sides')('`diff` of one port among them', 's', diff.seconds, parsing.seconds, 2);
