import { expect, it } from 'vitest';
import { workload } from '../routes/testing/mesh.ts';
import { isNetworkComponent } from './network-components.ts';

it.each([
  ['docker.io/istio/proxyv2:1.24.0', true],
  ['registry.example.com/demo/traefik:v3', true],
  ['docker.io/istio/examples-bookinfo-reviews-v1:1.20.3', false],
  ['docker.io/istio/tcp-echo-server:1.3', false],
  ['traefik/whoami', false],
])('takes %s for a part of the network: %s', (image, expected) => {
  expect(isNetworkComponent(workload('web', {}, { image }))).toBe(expected);
});
