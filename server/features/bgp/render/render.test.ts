import { expect, it } from 'vitest';
import { formatPath } from '../../../../common/field.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { linesOf, requireNode } from '../groups.ts';
import {
  ALL,
  cluster,
  configIn,
  configuration,
  daemonSet,
  EVERY_FIELD,
  frrObject,
  peering,
  secret,
} from '../testing.ts';
import { numbered } from './line.ts';

const linesIn = (snapshot: Snapshot) => numbered(linesOf(requireNode(snapshot, 'n1')) ?? []);

const sourcesOf = (snapshot: Snapshot, text: string) =>
  linesIn(snapshot)
    .find((line) => line.text.includes(text))
    ?.origins.map(
      ({ object, path }) => `${object.metadata.name} ${formatPath(path).replace('spec.bgp.routers[0].', '')}`,
    );

it('prints every field', async () => {
  await expect(configIn(cluster(EVERY_FIELD, daemonSet('--always-block=10.96.0.9/12, FD00::/8')))).toMatchFileSnapshot(
    'every-field.conf',
  );
});

it('explains every line, by its fields or else in words', () => {
  const unexplained = linesIn(cluster(EVERY_FIELD).withSettings({ alwaysBlock: ['10.0.0.0/8'] })).filter(
    ({ text, origins, note }) => text && origins.length === 0 && !note,
  );
  expect(unexplained).toEqual([]);
});

it('leads from a line to every field that asks for it', () => {
  const net = { prefixes: ['198.51.100.0/24'] };
  const snapshot = cluster(
    peering('a', { toAdvertise: ALL, password: 'same' }, net),
    peering('b', { toAdvertise: { allowed: net }, passwordSecret: { name: 'tor' } }, { ...net, id: '10.0.0.1' }),
    secret('tor', 'same'),
    daemonSet('--always-block', '10.96.0.0/12'),
  );
  expect(sourcesOf(snapshot, 'permit 198.51.100.0/24')).toEqual([
    'a neighbors[0].toAdvertise.allowed.mode',
    'a prefixes[0]',
    'b neighbors[0].toAdvertise.allowed.prefixes[0]',
  ]);
  expect(sourcesOf(snapshot, 'router-id')).toEqual(['b id']);
  expect(sourcesOf(snapshot, 'password')).toEqual([
    'a neighbors[0].password',
    'b neighbors[0].passwordSecret.name',
    'tor data.password',
  ]);
  expect(sourcesOf(snapshot, '10.96.0.0/12')).toEqual(['frr-k8s spec.template.spec.containers[0].args[0]']);
});

it('appends raw text by priority, then by name, with its passwords masked', () => {
  const raw = (name: string, rawConfig: string, priority?: number) =>
    configuration(name, { raw: { rawConfig, priority } });
  const text = configIn(
    cluster(
      raw('a', '! last', 10),
      raw('b', 'neighbor x password hunter2'),
      raw('c', '! third'),
      raw('d', '! first', -1),
    ),
  );
  expect(text?.split('\n').filter(Boolean).slice(-4)).toEqual([
    '! first',
    'neighbor x password <hidden by signalbox>',
    '! third',
    '! last',
  ]);
});

it('takes the log level from the FRRK8sConfiguration before the flag', () => {
  const config = frrObject(
    'FRRK8sConfiguration',
    { name: 'config', namespace: 'frr' },
    { spec: { logLevel: 'debug' } },
  );
  expect(configIn(cluster(daemonSet('--log-level=warn')))).toMatch(/^log stdout warnings\n.*\nhostname n1\n/);
  expect(configIn(cluster(daemonSet('--log-level=warn'), config))).toMatch(
    /^log stdout debugging\n.*\n(debug .*\n){13}hostname/,
  );
});
