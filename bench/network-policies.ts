// Network policies among 300 and 3,000 workloads: one question, a plan, and `diff` against parsing alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '../common/object.ts';
import { toYamlDocuments } from '../common/yaml/read.ts';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { serve, tempFolder } from '../e2e/support/signalbox.ts';
import { app, inNamespace, networkPolicy } from '../server/features/policy/network/testing.ts';
import { namespace, workload } from '../server/features/routes/testing/mesh.ts';
import { service } from '../server/features/routes/testing/objects.ts';
import { percentile, reportHeading, reportRatio, runMeasured, timeRounds } from './scale/measure.ts';
import { PARSE_ONLY } from './scale/on-folder.ts';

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

function write(folder: string, namespaces: number, port = 8080): string {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < namespaces; index += 1)
    writeFileSync(join(folder, `n${index}.yaml`), toYamlDocuments(objectsIn(`n${index}`, index === 1 ? port : 8080)));
  return folder;
}

async function measure(namespaces: number) {
  const server = await serve(['--dir', write(tempFolder(), namespaces)]);
  const median = async (route: string, bodyOf: (home: string, round: number) => object): Promise<number> => {
    const times = await timeRounds(20, async (round) => {
      const body = JSON.stringify(bodyOf(`n${1 + (round % 25)}`, round));
      const answer = await fetch(`${server.url}/api/v1/${route}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      });
      if (!answer.ok) throw new Error(await answer.text());
      await answer.json();
    });
    return percentile(times, 0.5);
  };
  try {
    return {
      question: await median('reach', (home) => ({
        from: { namespace: home, name: 'w0' },
        to: { namespace: home, name: 'w1' },
        port: 8080,
      })),
      plan: await median('plan', (home, round) => ({ manifests: JSON.stringify(chain(home, 1, 9000 + round)) })),
    };
  } finally {
    await server.stop();
  }
}

const [small, large] = [await measure(30), await measure(300)];
reportHeading('3,000 workloads', '300');
reportRatio('One question', 'ms', large.question, small.question, 2);
reportRatio('The plan of one policy', 'ms', large.plan, small.plan, 2);

const both = tempFolder();
const sides = [write(join(both, 'old'), 300), write(join(both, 'new'), 300, 8081)];
const diff = await runMeasured(process.execPath, [join(PROJECT_ROOT, 'bin/signalbox.js'), 'diff', ...sides]);
const parse = await runMeasured(process.execPath, ['-e', PARSE_ONLY, both]);
reportHeading('Signalbox', 'js-yaml only parsing');
reportRatio('`diff` with one port changed', 's', diff.seconds, parse.seconds, 2);
