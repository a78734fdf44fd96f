import { expect, it } from 'vitest';
import { withValueAt } from '../../../../common/field.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { nginxIngress, TLS } from '../../routes/testing/nginx.ts';
import { HOST, object, service } from '../../routes/testing/objects.ts';
import { CLASSES, migrated, seen } from '../testing.ts';

const run = (...objects) => migrated(Snapshot.of([...CLASSES, service('one'), ...objects]));
const ofClass = (name, ingress) => withValueAt(ingress, ['spec', 'ingressClassName'], name);
const WEB = nginxIngress('web', ['/ one']);
const ADMIN = ofClass(undefined, nginxIngress('admin', ['/admin one'], { 'allowlist-source-range': '10.0.0.0/8' }));

it('takes a ConfigMap that is not in view to allow a CA of another namespace, and says so', () => {
  const { hosts, assumptions, after } = run(nginxIngress('web', ['/ one'], { 'auth-tls-secret': 'other/ca' }, TLS));
  expect([hosts[0]?.verdict, seen(after, { url: `https://${HOST}/` }).guards]).toEqual([
    'SAME',
    ['CLIENT_CERTIFICATE'],
  ]);
  expect(assumptions).toContainEqual(expect.stringMatching(/allow-cross-namespace-resources.*Ingress app\/web/));
});

it('names the Ingresses that it leaves out, unless they are plainly another controller’s', () => {
  const others = [undefined, 'internal', 'traefik'].map((name, at) =>
    ofClass(name, nginxIngress(`other-${at}`, ['/ one'], {}, { host: `${at}.test` })),
  );
  expect(run(WEB, ...others).assumptions.filter((it) => it.includes('does not serve'))).toEqual([
    expect.stringMatching(/app\/other-0\. No class is named/),
    expect.stringMatching(/app\/other-1\. .* the class internal/),
  ]);
});

it('shuts a host whose guard is on an Ingress that may have the same controller', () => {
  const { hosts, after } = run(WEB, ADMIN);
  expect(hosts.map(({ verdict }) => verdict)).toEqual(['NEEDS_HAND', 'NEEDS_HAND']);
  expect(seen(after, { url: `${HOST}/admin`, gateway: 'app/nginx' }).services).toEqual([]);
});

it('knows the default class from the values of a chart that is not rendered', () => {
  const release = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge', {
    chart: { spec: { chart: 'ingress-nginx', version: '4.13.3' } },
    values: { controller: { ingressClassResource: { default: true } } },
  });
  const { hosts } = run(release, WEB, ADMIN);
  expect(hosts.map(({ verdict, ingresses }) => [verdict, ingresses.length])).toEqual([['SAME', 2]]);
});
