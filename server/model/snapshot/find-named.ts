import { UserError } from '../../../common/errors.ts';
import { describeObject, type KindId, type KubeObject } from '../../../common/object.ts';
import { didYouMean, listed, sortedUnique } from '../../../common/text.ts';
import { Kind } from '../kube/kinds.ts';
import { explainCoverage, isComplete } from './coverage.ts';
import type { Snapshot } from './snapshot.ts';

/** An object as a person names it. */
export interface Named {
  /** As kubectl takes it: `Deployment`, `deployments`, `deploy`, or with its group where two kinds share a name. */
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

const SHORT_NAMES: ReadonlyMap<string, KindId> = new Map([
  ['app', Kind.OamApplication],
  ['appconfig', Kind.OamApplicationConfiguration],
  ['cj', Kind.CronJob],
  ['cm', Kind.ConfigMap],
  ['deploy', Kind.Deployment],
  ['dr', Kind.DestinationRule],
  ['ds', Kind.DaemonSet],
  ['gc', Kind.GatewayClass],
  ['gtw', Kind.Gateway],
  ['gw', Kind.IstioGateway],
  ['hpa', Kind.HorizontalPodAutoscaler],
  ['imc', Kind.InMemoryChannel],
  ['ing', Kind.Ingress],
  ['ksvc', Kind.KnativeService],
  ['netpol', Kind.NetworkPolicy],
  ['no', Kind.Node],
  ['ns', Kind.Namespace],
  ['po', Kind.Pod],
  ['rc', Kind.ReplicationController],
  ['rs', Kind.ReplicaSet],
  ['sa', Kind.ServiceAccount],
  ['se', Kind.ServiceEntry],
  ['sts', Kind.StatefulSet],
  ['svc', Kind.Service],
  ['vs', Kind.VirtualService],
]);

/** The one object of these kinds that fits, or else an error that tells the user why there is none. */
export function findNamed(snapshot: Snapshot, candidates: readonly KindId[], named: Named): KubeObject {
  const { kind, namespace, name } = named;
  const kinds = sortedUnique(candidates).filter((id) => isSpeltAs(id, kind.toLowerCase()));
  if (kinds.length === 0) {
    const names = sortedUnique(candidates.map(bareKind));
    throw new UserError('BAD_INPUT', `The kind must be ${listed(names, 'or', 20)}, not "${kind}".`);
  }
  const [object, rival] = kinds.flatMap((id) => snapshot.get(id, namespace, name) ?? []);
  if (object && rival) {
    throw new UserError('BAD_INPUT', `There is more than one ${describeObject(object)}. Say ${listed(kinds, 'or')}.`);
  }
  if (object) return object;

  const wanted = `${bareKind(kinds[0] ?? kind)} ${namespace}/${name}`;
  const unread = kinds.find((id) => !isComplete(snapshot.coverage(id, namespace)));
  if (unread) {
    const coverage = snapshot.coverage(unread, namespace);
    const message = `It is not known whether ${wanted} exists: ${explainCoverage(coverage, unread, namespace)}.`;
    throw new UserError(coverage === 'FORBIDDEN' ? 'FORBIDDEN' : 'NOT_FOUND', message);
  }
  const [elsewhere] = kinds.flatMap((id) => snapshot.list(id).find(({ metadata }) => metadata.name === name) ?? []);
  const neighbours = kinds.flatMap((id) => snapshot.list(id, namespace)).map(({ metadata }) => metadata.name);
  const hint = elsewhere ? ` There is one in ${elsewhere.metadata.namespace}.` : didYouMean(name, neighbours);
  throw new UserError('NOT_FOUND', `There is no ${wanted}.${hint}`);
}

/** `KIND/NAME`, or `NAME` alone where there is a default kind. */
export function parseNamed(text: string, namespace: string, defaultKind?: string): Named {
  const parts = text.split('/');
  const [kind, name] = parts.length === 1 ? [defaultKind, text] : parts;
  if (!kind || !name || parts.length > 2) {
    throw new UserError('BAD_INPUT', `Name an object as KIND/NAME, not "${text}", and its namespace with -n.`);
  }
  return { kind, namespace, name };
}

/** `spelling` is in lower case. */
export function isSpeltAs(id: KindId, spelling: string): boolean {
  const [singular = '', ...group] = id.toLowerCase().split('.');
  const names = [singular, `${singular}s`, `${singular}es`].flatMap((name) => [name, [name, ...group].join('.')]);
  return SHORT_NAMES.get(spelling) === id || names.includes(spelling);
}

function bareKind(id: KindId): string {
  return id.split('.')[0] ?? id;
}
