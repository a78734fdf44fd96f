import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks, program } from '../support/programs.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';
import { renderingEnv, service, yaml } from './support.ts';

const ingress = (name: string, host: string) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name },
  spec: {
    rules: [
      {
        host,
        http: {
          paths: [{ path: '/', pathType: 'Prefix', backend: { service: { name: 'web', port: { number: 80 } } } }],
        },
      },
    ],
  },
});

describe.skipIf(lacks('an environment and a cluster', 'etcd', 'kube-apiserver', 'kubectl', 'kustomize', 'helm'))(
  'an environment and a live cluster',
  () => {
    let plane: ControlPlane;
    beforeAll(async () => {
      plane = await startControlPlane();
    });
    afterAll(() => plane.stop());

    it("differ by what drifted, and not by the API server's defaults", () => {
      const input = yaml(
        service('web'),
        ingress('web', 'shop.example.com'),
        ingress('drifted', 'old.example.com'),
        ingress('by-hand', 'extra.example.com'),
      );
      execFileSync(program('kubectl'), ['--kubeconfig', plane.kubeconfig, 'apply', '-n', 'default', '-f', '-'], {
        input,
      });
      const cwd = tempFolder({
        'kustomization.yaml': 'namespace: trial\nresources: [all.yaml]\n',
        'all.yaml': yaml(service('web'), ingress('web', 'shop.example.com'), ingress('drifted', 'new.example.com')),
      });
      const run = signalbox(
        [
          'compare',
          'cluster:',
          '.',
          '--kubeconfig',
          plane.kubeconfig,
          '--map-namespace',
          'default=trial',
          '-o',
          'json',
        ],
        { cwd, env: renderingEnv() },
      );
      const { changes, requests } = JSON.parse(run.stdout);
      expect(changes).toMatchObject([
        { action: 'UPDATE', object: { name: 'drifted' } },
        { action: 'DELETE', object: { name: 'by-hand' } },
      ]);
      expect(JSON.stringify(requests)).toContain('new.example.com');
    });
  },
);
