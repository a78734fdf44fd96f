import { expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { ingress, ingressPath, object, stateWith } from '../testing/objects.ts';
import { traceRequest } from '../trace/trace.ts';
import { describeOutcome } from '../trace/words.ts';

const ingressClass = (controller: string): KubeObject => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name: 'public', annotations: { 'ingressclass.kubernetes.io/is-default-class': 'true' } },
  spec: { controller },
});
const trace = (controller: string, url: string, ...objects: KubeObject[]) =>
  traceRequest(stateWith(ingressClass(controller), ...objects), { url });

const [NGINX, TRAEFIK, OTHER] = ['k8s.io/ingress-nginx', 'traefik.io/ingress-controller', 'example.com/proxy'];

it('reads the path / by the controller of the class, whatever the class is called', () => {
  const site = ingress('site', [ingressPath('/', 'one', 'ImplementationSpecific')]);
  const outcomes = [NGINX, TRAEFIK, OTHER].map((controller) => trace(controller, 'a.test/x', site).outcome);
  expect(outcomes).toEqual(['FORWARD', 'FORWARD', 'UNKNOWN']);
});

it('lets one Ingress’s TLS bear on another’s paths under ingress-nginx alone', () => {
  const other = ingress('other', [ingressPath('/b', 'two')]);
  const objects = [
    ingress('site', [ingressPath('/a', 'one')]),
    { ...other, spec: { ...(other.spec as object), tls: [{ hosts: ['a.test'] }] } },
  ];
  const outcomes = [NGINX, TRAEFIK].map((controller) => describeOutcome(trace(controller, 'a.test/a', ...objects)));
  expect(outcomes).toEqual(['308 to https://a.test/a', 'one']);
});

it('looks middlewares up under Traefik alone', () => {
  const annotations = { 'traefik.ingress.kubernetes.io/router.middlewares': 'app-zip@kubernetescrd' };
  const objects = [
    ingress('site', [ingressPath('/', 'one')], { annotations }),
    object('traefik.io/v1alpha1', 'Middleware', 'zip', { compress: {} }),
  ];
  expect(describeOutcome(trace(TRAEFIK, 'a.test', ...objects))).toBe('one');
  expect(describeOutcome(trace(OTHER, 'a.test', ...objects))).toMatch(/^one, unless the annotation/);
});
