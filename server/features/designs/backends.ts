import { Field, type FieldPath } from '../../../common/field.ts';
import type { Labels } from '../../../common/object.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isAbsent } from '../../model/snapshot/presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { networkConfig } from '../knative/config.ts';
import { isObstacle } from '../knative/generation.ts';
import { knativeServiceNamed } from '../knative/implied.ts';
import { Header, localHostOf } from '../knative/names.ts';
import { revisionHeaders } from '../knative/serving/revisions.ts';
import { addressNameOf } from '../knative/serving/route.ts';
import { invalid, notSupported, rulePath } from './problems.ts';
import type { DesignDestination, DesignRule } from './schema.ts';
import type { Writing } from './targets/target.ts';

/** A destination as a Kubernetes Service, with what a request needs in order to arrive. */
export interface Backend {
  readonly at: FieldPath;
  readonly type: 'service' | 'knativeService' | 'revision' | 'host';
  readonly namespace: string;
  readonly name: string;
  /** Its full host name. */
  readonly host: string;
  readonly port: number | string | undefined;
  readonly subset: string | undefined;
  /** The percent or weight, as written. */
  readonly share: number | undefined;
  readonly headers: Labels;
}

export function backendsOf(writing: Writing, index: number): Backend[] {
  const rule = writing.spec.rules[index] ?? {};
  return (rule.to ?? []).map((destination, position) => {
    const at = rulePath(index, 'to', position);
    const { service = '', knativeService, revision, host, port, subset, percent, weight } = destination;
    const namespace = destination.namespace ?? writing.namespace;
    const common = { at, namespace, port, subset, share: percent ?? weight, headers: {} };
    const named = (name: string): Pick<Backend, 'name' | 'host'> => ({ name, host: localHostOf(name, namespace) });
    if (host) return { ...common, type: 'host', name: host, host };
    refuseWrongKind(writing, namespace, destination, at);
    if (knativeService) {
      const name = knativeAddressOf(writing, namespace, destination, at);
      return { ...common, type: 'knativeService', ...named(name), port: 80 };
    }
    if (revision) {
      const port = revisionPort(writing, namespace, revision, at);
      return { ...common, type: 'revision', ...named(revision), port, headers: revisionHeaders(namespace, revision) };
    }
    refuseKnativeAsPlain(writing, rule, namespace, service, [...at, 'service']);
    return { ...common, type: 'service', ...named(service) };
  });
}

/** The number of a backend's port, looked up in its Service where the design gives a name or nothing. */
export function portNumberOf({ snapshot, report }: Writing, { at, namespace, name, port }: Backend): number {
  if (port !== undefined && /^\d+$/.test(String(port))) return Number(port);
  const ports = portsOf(snapshot, namespace, name);
  const fitting = port === undefined ? ports : ports?.filter((candidate) => candidate.name === port);
  if (fitting?.length === 1 && fitting[0]) return fitting[0].number;
  const service = `Service ${namespace}/${name}`;
  if (!ports) {
    const hint = didYouMean(
      name,
      snapshot.list(Kind.Service, namespace).map(({ metadata }) => metadata.name),
    );
    const state = isAbsent(snapshot, Kind.Service, namespace, name) ? 'does not exist' : 'cannot be read';
    report(invalid([...at, 'port'], `${service} ${state}, so its port must be given as a number.${hint}`));
  } else {
    const choices = listed(ports.map((one) => (one.name ? `${one.number} (${one.name})` : `${one.number}`)));
    const fault = port === undefined ? `Say which port of ${service} to use` : `${service} has no port named "${port}"`;
    report(invalid([...at, 'port'], `${fault}: it has ${choices || 'none'}.`));
  }
  return 0;
}

export interface ServicePort {
  readonly number: number;
  readonly name: string | undefined;
}

export function portsOf(snapshot: Snapshot, namespace: string, name: string): ServicePort[] | undefined {
  const service = snapshot.get(Kind.Service, namespace, name);
  const ports = service && Field.of(service, 'spec', 'ports').items();
  return ports?.map((port) => ({ number: port.at('port').number() ?? 0, name: port.at('name').text() }));
}

function knativeAddressOf(writing: Writing, namespace: string, destination: DesignDestination, at: FieldPath): string {
  const { knativeService: name = '', tag } = destination;
  if (!tag) return name;
  const config = networkConfig(writing.snapshot);
  if (isObstacle(config)) {
    writing.report(invalid([...at, 'tag'], `The address of the tag ${tag} is unknown, as ${config.reason}.`));
    return name;
  }
  const absent = { apiVersion: 'serving.knative.dev/v1', kind: 'Service', metadata: { name } };
  return addressNameOf(knativeServiceNamed(writing.snapshot, namespace, name)?.object ?? absent, tag, config);
}

function revisionPort({ snapshot, spec, report }: Writing, namespace: string, name: string, at: FieldPath): number {
  const config = networkConfig(snapshot);
  if (!isObstacle(config) && config.internalTls) {
    if (spec.target === 'knative') return 443;
    report(
      notSupported([...at, 'revision'], "With system-internal-tls, only Knative's own ingress can reach a Revision."),
    );
  }
  const backend = knativeServiceNamed(snapshot, namespace, name);
  return backend?.type === 'revision' ? backend.port : 80;
}

function refuseWrongKind(writing: Writing, namespace: string, destination: DesignDestination, at: FieldPath): void {
  const { knativeService, revision } = destination;
  const typeOf = (name = ''): string | undefined => knativeServiceNamed(writing.snapshot, namespace, name)?.type;
  if (revision && typeOf(revision) === 'route') {
    writing.report(invalid([...at, 'revision'], `${revision} is no Revision. Write {knativeService: ${revision}}.`));
  }
  if (knativeService && typeOf(knativeService) === 'revision') {
    const message = `${knativeService} is a Revision. Write {revision: ${knativeService}}.`;
    writing.report(invalid([...at, 'knativeService'], message));
  }
}

/** Sent to as a plain Service, Knative answers 404: always for a Route, and at zero pods for a Revision. */
function refuseKnativeAsPlain(
  writing: Writing,
  rule: DesignRule,
  namespace: string,
  name: string,
  at: FieldPath,
): void {
  const backend = knativeServiceNamed(writing.snapshot, namespace, name);
  if (!backend || rule.rewrite?.host || rule.headers?.request?.set?.[Header.revision]) return;
  const tag = backend.type === 'route' && backend.tag ? `, tag: ${backend.tag}` : '';
  const cure = backend.type === 'route' ? `knativeService: ${backend.object.metadata.name}${tag}` : `revision: ${name}`;
  writing.report(
    invalid(at, `${name} belongs to Knative, which answers 404 when sent to as a Service. Write {${cure}}.`),
  );
}
