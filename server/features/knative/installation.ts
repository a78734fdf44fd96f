import semver from 'semver';
import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isComplete } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Obstacle, unreadable } from './generation.ts';
import { operatorEntries } from './operator.ts';

const USUAL_NAMESPACE = 'knative-serving';
const NET_ISTIO_CONTROLLERS = ['net-istio-controller', 'networking-istio'];
const VERSION_LABELS = ['app.kubernetes.io/version', 'networking.knative.dev/release', 'serving.knative.dev/release'];
const KEEPS_ONE_HEADER = '<1.14.2 || 1.15.0';
export const HEADERS_FIXED_IN = '1.14.2, 1.15.1 and 1.16.0';

function isServingController({ metadata: { name, labels = {} } }: KubeObject): boolean {
  return (
    name === 'controller' &&
    (labels['app.kubernetes.io/name'] === 'knative-serving' || 'serving.knative.dev/release' in labels)
  );
}

/** Where the user says that Knative Serving runs, else where its controller does, else where the operator puts it. */
const knownNamespace = derive((snapshot: Snapshot): string | undefined => {
  const given = snapshot.setting('knativeNamespace');
  if (given) return given;
  const controllers = snapshot.list(Kind.Deployment).filter(isServingController);
  const found = controllers.length > 0 ? controllers : snapshot.list(Kind.KnativeServing);
  return (found.find(({ metadata }) => metadata.namespace === USUAL_NAMESPACE) ?? found[0])?.metadata.namespace;
});

export function knativeNamespace(snapshot: Snapshot): string {
  return knownNamespace(snapshot) ?? USUAL_NAMESPACE;
}

export type ConfigData = ReadonlyMap<string, Field>;

export function knativeServingIn(snapshot: Snapshot): KubeObject | undefined {
  return snapshot.list(Kind.KnativeServing, knativeNamespace(snapshot))[0];
}

/** The entries of one of Knative's ConfigMaps, with the operator's over them. None where the defaults apply. */
export function readConfigMap(snapshot: Snapshot, name: string): { readonly data: ConfigData } | Obstacle {
  const namespace = knativeNamespace(snapshot);
  const configMap = snapshot.get(Kind.ConfigMap, namespace, name);
  const serving = knativeServingIn(snapshot);
  const data = new Map([
    ...(configMap ? Field.of(configMap, 'data').entries() : []),
    ...operatorEntries(serving, name),
  ]);
  if (configMap || (serving && snapshot.coverage(Kind.ConfigMap, namespace) === 'NOT_READ')) return { data };
  if (!snapshot.lacks(Kind.ConfigMap, namespace, name)) {
    const { reason } = unreadable(snapshot, Kind.ConfigMap, namespace);
    return { type: 'UNKNOWN', cause: 'NOT_READ', reason: `Knative's ${name} cannot be read: ${reason}` };
  }
  const mayRunElsewhere =
    !knownNamespace(snapshot) &&
    !isComplete(snapshot.coverage(Kind.Deployment)) &&
    !snapshot.list(Kind.ConfigMap, namespace).some(({ metadata }) => metadata.name.startsWith('config-'));
  if (!mayRunElsewhere) return { data };
  const { reason } = unreadable(snapshot, Kind.Deployment, undefined);
  return {
    type: 'UNKNOWN',
    cause: 'NOT_READ',
    reason: `Knative's configuration is not in ${namespace}, and its controller cannot be looked for: ${reason}`,
    hint: ' Name its namespace with --knative-namespace.',
  };
}

/** The version in the labels of net-istio's controller, or else of its ConfigMap. */
export const discoveredNetIstioVersion = derive((snapshot: Snapshot): string | undefined => {
  const namespace = knativeNamespace(snapshot);
  const labelled = [
    ...NET_ISTIO_CONTROLLERS.map((name) => snapshot.get(Kind.Deployment, namespace, name)),
    snapshot.get(Kind.ConfigMap, namespace, 'config-istio'),
  ];
  return labelledVersionOf(labelled);
});

export function labelledVersionOf(objects: readonly (KubeObject | undefined)[]): string | undefined {
  return objects
    .flatMap((object) => VERSION_LABELS.map((label) => parseVersion(object?.metadata.labels?.[label])))
    .find((version) => version !== undefined);
}

export function netIstioVersion(snapshot: Snapshot): string | undefined {
  const given = snapshot.setting('netIstioVersion');
  if (!given) return discoveredNetIstioVersion(snapshot);
  const version = parseVersion(given);
  if (version) return version;
  throw new UserError('BAD_INPUT', `"${given}" is not a net-istio version. Write it as 1.14.1 or 1.16.`);
}

/** Whether net-istio keeps only one of a path's header conditions, picked at random. */
export function keepsOneHeader(snapshot: Snapshot): boolean {
  const version = netIstioVersion(snapshot);
  return version !== undefined && semver.satisfies(version, KEEPS_ONE_HEADER);
}

/** Nightly builds are labelled `v20240101-abcdef`, which is a date and no version. */
export function parseVersion(text: string | undefined): string | undefined {
  return text && /^(knative-)?v?\d+\.\d+/.test(text) ? semver.coerce(text)?.version : undefined;
}
