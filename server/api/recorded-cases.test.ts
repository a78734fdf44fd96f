// Asks the REST routes what real programs were once asked. cases/README.md has the format.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { yamlValueOf } from '../../common/yaml/read.ts';
import { openFolder } from '../stores/folder/folder-store.ts';
import { singleStore } from '../stores/stores.ts';
import { MODULES } from './modules.ts';

const FOLDER = join(import.meta.dirname, '../../cases');
const FILES = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
const ROUTES = new Map(MODULES.flatMap(({ routes = [] }) => routes.map((route) => [route.path, route])));

const empty = mkdtempSync(join(tmpdir(), 'signalbox-cases-'));
const stores = singleStore(await openFolder(empty, { watch: false }));
afterAll(() => stores.close().finally(() => rmSync(empty, { recursive: true })));

function expectTrace({ delivery, backends, forwarded, ...ending }, answer) {
  expect(answer).toMatchObject({ ...ending, ...(delivery && { delivery: { status: delivery } }) });
  if (backends) {
    const served = (all) => all.filter(({ percent }) => percent !== 0);
    // Shares were counted over real requests, or rounded.
    const like = (it) =>
      expect.objectContaining({ ...it, ...(it.percent && { percent: expect.closeTo(it.percent, 0) }) });
    expect(served(answer.backends)).toHaveLength(served(backends).length);
    expect(answer.backends.map((it) => ({ subset: null, ...it }))).toEqual(
      expect.arrayContaining(served(backends).map(like)),
    );
  }
  const { headers = {}, absentHeaders = [], ...line } = forwarded ?? {};
  if (forwarded) expect(answer.forwarded).toMatchObject(line);
  for (const [name, value] of [...Object.entries(headers), ...absentHeaders.map((name) => [name])])
    expect(answer.forwarded.headers[name.toLowerCase()], name).toBe(value);
}

function expectNodes({ nodes }, answer) {
  const linesOf = (config: string) => config.match(/\S.*\S|\S/g);
  for (const [name, { config, conflict }] of Object.entries(nodes)) {
    const node = answer.nodes.find((it) => it.name === name);
    if (conflict)
      expect([node.config, node.conflicts.map(({ code }) => code)]).toEqual([null, expect.arrayContaining([conflict])]);
    else expect(linesOf(node.config), name).toEqual(linesOf(config));
  }
}

function expectGenerated({ objects }, answer) {
  const generated = answer.objects.map(({ apiVersion, kind, metadata: { namespace, name }, spec }) => ({
    apiGroup: apiVersion.split('/')[0],
    kind,
    namespace,
    name,
    spec,
  }));
  expect(generated).toHaveLength(objects.length);
  expect(generated).toEqual(expect.arrayContaining(objects));
}

function expectPods(expected, answer) {
  const sorted = (it) => ({ ...it, pods: it.pods.toSorted() });
  for (const list of ['workloads', 'services'])
    for (const one of expected[list] ?? [])
      expect(answer[list].map(sorted)).toContainEqual(expect.objectContaining(sorted(one)));
}

function expectResolvConf({ options, ...lists }, answer) {
  expect({ ...answer, options: answer.options.toSorted() }).toMatchObject({ ...lists, options: options.toSorted() });
}

const EXPECTATIONS = {
  '/trace': expectTrace,
  '/bgp/nodes': expectNodes,
  '/routes/preview': expectGenerated,
  '/workloads': expectPods,
  '/dns/pod': expectResolvConf,
  '/reach': ({ verdict }, answer) => expect(answer.verdict).toBe(verdict),
};

const QUESTIONS = FILES.flatMap((file) => {
  const [, header, manifests] = /^(.*?)^---\n(.*)/ms.exec(readFileSync(join(FOLDER, file), 'utf8'));
  const { questions, ...rest } = yamlValueOf(header);
  return questions.map((question, index) => [file, index + 1, { ...rest, ...question, manifests }]);
});

test.each(QUESTIONS)(
  '%s, question %i',
  async (_, __, { about, answeredBy, route, ask, manifests, expect: recorded }) => {
    expect([about, answeredBy]).toEqual([expect.any(String), expect.any(String)]);

    const answer = await ROUTES.get(route).handle({ ...ask, manifests }, { stores, settings: {} });

    EXPECTATIONS[route](recorded, JSON.parse(JSON.stringify(answer)));
  },
);
