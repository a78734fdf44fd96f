import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Field } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import type { ControlPlane } from '../support/control-plane.ts';
import { namespace } from '../support/objects.ts';
import { PROJECT_ROOT, program } from '../support/programs.ts';
import { serve, tempFolder } from '../support/signalbox.ts';

export const RELEASE_NAMESPACE = 'signalbox';

export function renderChart(values: object = {}): readonly KubeObject[] {
  const args = ['template', 'signalbox', join(PROJECT_ROOT, 'deploy/chart'), '-n', RELEASE_NAMESPACE, '-f', '-'];
  const options = { input: JSON.stringify(values), env: { HOME: tempFolder() }, stdio: 'pipe' } as const;
  return readManifests('chart', execFileSync(program('helm'), args, options).toString()).objects;
}

export function podTemplateIn(rendered: readonly KubeObject[]): Field {
  return Field.of(rendered.find(({ kind }) => kind === 'Deployment') as KubeObject, 'spec', 'template');
}

/**
 * Applies the chart, and does what a kubelet would: `startReplica` runs the server with the container's arguments,
 * environment and service account, but on loopback and on free ports.
 */
export async function installChart(plane: ControlPlane, values: object, secrets: readonly KubeObject[] = []) {
  const rendered = renderChart(values);
  await plane.apply([namespace(RELEASE_NAMESPACE), ...secrets, ...rendered]);
  const pod = podTemplateIn(rendered).at('spec');
  const token = await tokenOfAccount(plane, RELEASE_NAMESPACE, `${pod.at('serviceAccountName').text()}`);
  const kubeconfig = plane.writeKubeconfig('signalbox', { token });
  const [, ...args] = pod.at('containers', 0, 'args').texts();
  const onLoopback = args.map((arg) => arg.replace('0.0.0.0', '127.0.0.1').replace(/port=\d+$/, 'port=0'));
  const env: Record<string, string> = {};
  for (const variable of pod.at('containers', 0, 'env').items()) {
    const path = variable.at('value').text();
    if (path) {
      env[`${variable.at('name').text()}`] = await mounted(plane, pod, path);
      continue;
    }
    const { name = '', key = '' } = variable.at('valueFrom', 'secretKeyRef').textMap();
    const { data } = await plane.get({ apiVersion: 'v1', kind: 'Secret', namespace: RELEASE_NAMESPACE, name });
    env[`${variable.at('name').text()}`] = atob(data[key]);
  }
  return {
    token,
    startReplica: (extraArgs: string[] = [], extraEnv = {}) =>
      serve([...onLoopback, '--kubeconfig', kubeconfig, ...extraArgs], { ...env, ...extraEnv }),
  };
}

/** Puts the pod's one volume, a ConfigMap, in a temporary folder. Returns where a path of the container is in that. */
async function mounted(plane: ControlPlane, pod: Field, path: string): Promise<string> {
  const volume = pod.at('volumes', 0, 'configMap');
  const name = `${volume.at('name').text()}`;
  const { data } = await plane.get({ apiVersion: 'v1', kind: 'ConfigMap', namespace: RELEASE_NAMESPACE, name });
  const { key = '', path: file = '' } = volume.at('items', 0).textMap();
  const mountPath = `${pod.at('containers', 0, 'volumeMounts', 0, 'mountPath').text()}`;
  return join(tempFolder({ [join(mountPath, file)]: data[key] }), path);
}

export async function tokenOfAccount(plane: ControlPlane, namespace: string, name: string): Promise<string> {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
  return (await plane.request('POST', path, { body: { spec: {} } })).body.status.token;
}
