import { describe, expect, it } from 'vitest';
import { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { object } from '../../testing/objects.ts';
import { traefiksIn } from './installations.ts';
import { whyNoEntryPoint } from './listeners.ts';
import { isOn } from './options.ts';

const released = (values: object, version = '37.0.0') =>
  Snapshot.of([
    object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge/traefik', {
      chart: { spec: { chart: 'traefik', version } },
      values,
    }),
  ]);

describe('the values of the chart', () => {
  it.each([
    ['{{ port }}', undefined],
    ['80', undefined],
    [8000, expect.stringContaining('no entry point on port 80')],
  ])('with the port %j refuse a listener only if they surely lack its port', (port, reason) => {
    const values = { providers: { kubernetesGateway: { enabled: true } }, ports: { web: { port } } };
    expect(whyNoEntryPoint(released(values), 80)).toEqual(reason);
  });

  it.each([
    [{ hostNetwork: true, ports: { web: { port: 80, expose: { default: false } } } }, [80]],
    [{ hostNetwork: true, service: { enabled: false } }, [8000]],
    [{ ports: { web: { hostPort: 81, expose: { default: false } } } }, [81]],
    [{ ports: { web: { port: 80, expose: { default: false } } } }, []],
  ])('%j open the ports %j', (values, ports) => {
    expect(traefiksIn(released(values))[0]?.entryPoints.find(({ name }) => name === 'web')?.ports).toEqual(ports);
  });

  it.each([
    ['28.3.0', true],
    ['37.0.0', false],
  ])('under chart %s take the experimental switch for the Gateway provider: %s', (version, expected) => {
    const traefiks = traefiksIn(released({ experimental: { kubernetesGateway: { enabled: true } } }, version));
    expect(traefiks.map(({ options }) => isOn(options, 'providers.kubernetesgateway'))).toEqual([expected]);
  });
});
