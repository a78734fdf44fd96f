import { expect, it } from 'vitest';
import { isHarmlessValue } from './harmless-values.ts';

type Case = [path: string, before?: unknown, after?: unknown];

const isHarmless = ([path, before = 'a', after = 'b']: Case) => isHarmlessValue(path.split(' '), before, after);

it.each<Case>([
  ['image tag'],
  ['gateway image repository'],
  ['controller resources limits memory'],
  ['replicaCount', 1, 3],
  ['controllers app containers main env HOST'],
  ['controllers app containers main args'],
  ['persistence config size'],
  ['metrics serviceMonitor labels release'],
  ['podAnnotations reloader.stakater.com/auto'],
  ['spec', { replicas: 2, image: 'a' }, { replicas: 3, image: 'b' }],
  ['helm values', 'image:\n  tag: a', 'image:\n  tag: b'],
])('passes %s', (...change) => {
  expect(isHarmless(change)).toBe(true);
});

it.each<Case>([
  ['replicaCount', 1, 0],
  ['replicaCount', 1, '$REPLICAS'],
  ['ingress hosts'],
  ['service port'],
  ['fullnameOverride'],
  ['global env'],
  ['podLabels env'],
  ['podLabels image'],
  ['extraObjects spec podSelector matchLabels env'],
  ['persistence ingress enabled'],
  ['ingress dashboards host'],
  ['image ingress enabled'],
  ['controller extraArgs default-ssl-certificate'],
  ['podAnnotations sidecar.istio.io/inject'],
  ['spec', { image: 'a', host: 'a' }, { image: 'b', host: 'b' }],
  ['helm values', 'host: a', 'host: b'],
])('does not pass %s', (...change) => {
  expect(isHarmless(change)).toBe(false);
});

it('does not overlook a second document of values', () => {
  const first = (tag: string) => `# Ours\n---\nimage: { tag: ${tag} }\n`;
  expect(isHarmlessValue(['values'], first('a'), first('b'))).toBe(true);
  expect(isHarmlessValue(['values'], `${first('a')}---\nhost: a\n`, `${first('a')}---\nhost: b\n`)).toBe(false);
});
