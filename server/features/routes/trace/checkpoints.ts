// The proxies that judge a request on each way through a trace. None of this depends on the request itself.

import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Enforcer, enforcesNothing } from '../../mesh/authorization/enforcer.ts';
import { anyOf, both, type Doubt, type Fact, known, open } from '../../mesh/authorization/facts.ts';
import { certainRefusal, judge } from '../../mesh/authorization/judge.ts';
import { type Connection, openMessage } from '../../mesh/authorization/message.ts';
import type { Provider } from '../../mesh/authorization/providers.ts';
import { signatureOfEnforcer } from '../../mesh/authorization/terms.ts';
import { identityOfPod } from '../../mesh/callers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { meshPodOf } from '../../mesh/pods.ts';
import { hostPortsOf } from '../../mesh/ports.ts';
import { whyCutOff } from '../lookup/provider-reach.ts';
import { isConnection } from '../request.ts';
import type { Destination, HostTable, Match, RequestEdit } from '../table/types.ts';
import type { Backend } from './backends.ts';
import { type GatewayPods, gatewayPodsOf } from './gateway-enforcers.ts';
import { type ServerPods, serversOf, signatureOfServer } from './sidecar-enforcers.ts';
import type { Ending, TraceStep } from './types.ts';

/** Whoever opens a connection. */
export interface Client extends Pick<Connection, 'hasIdentity' | 'identity'> {
  readonly address: Fact;
}

/** What happens to a request at one point of its way. */
export type Leg =
  /** `pods` is undefined for a proxy that is not Istio's. */
  | { readonly type: 'gateway'; readonly step: TraceStep; readonly pods: GatewayPods | undefined }
  | { readonly type: 'edit'; readonly edits: readonly RequestEdit[]; readonly match: Match }
  | { readonly type: 'normalize'; readonly mode: string | undefined }
  | { readonly type: 'server'; readonly backend: Backend; readonly pods: ServerPods; readonly isProxied: boolean };

/** To one ending, and there to one sort of pod. */
export interface Way {
  readonly ending: Ending;
  readonly legs: readonly Leg[];
}

export function waysThrough(snapshot: Snapshot, step: TraceStep): Way[] {
  const { table, winner, branches } = step;
  const pods = gatewayAt(snapshot, table);
  const byMesh: Leg = { type: 'normalize', mode: meshConfigOf(snapshot).pathNormalization };
  const here: Leg[] = [
    pods ? byMesh : { type: 'normalize', mode: table.pathNormalization },
    ...(table.entry.type === 'MESH' ? [] : [{ type: 'gateway', step, pods } as const]),
  ];
  return branches.flatMap((branch): Way[] => {
    const { destination } = branch;
    const edit: Leg[] = destination && winner ? [{ type: 'edit', edits: destination.edits, match: winner.match }] : [];
    const sofar = [...here, ...edit];
    if ('next' in branch)
      return waysThrough(snapshot, branch.next).map(({ ending, legs }) => ({ ending, legs: [...sofar, ...legs] }));
    const { ending } = branch;
    const { backend } = ending;
    const servers = backend ? serversAt(snapshot, table, backend) : [];
    if (!backend || servers.length === 0) return [{ ending, legs: sofar }];
    const isProxied = !destination?.isPassedThrough;
    return servers.map((it) => ({
      ending,
      legs: [...sofar, byMesh, { type: 'server', backend, pods: it, isProxied }],
    }));
  });
}

export function enforcerOf(leg: Leg): Enforcer | undefined {
  return leg.type === 'gateway' || leg.type === 'server' ? leg.pods?.enforcer : undefined;
}

/** For comparing two states: empty where the gateway enforces nothing, and equal where it is sure to judge alike. */
export function guardsAtGateway(snapshot: Snapshot, table: HostTable): string {
  const pods = gatewayAt(snapshot, table);
  if (!pods || enforcesNothing(pods.enforcer)) return '';
  const { enforcer, addresses, trustedProxies, keepsClientAddress } = pods;
  return JSON.stringify([
    signatureOfEnforcer(enforcer),
    table.listenerPort,
    addresses,
    trustedProxies,
    keepsClientAddress,
  ]);
}

/** The same of the pods behind a backend, and of the gateway as their caller. */
export function guardsAtBackend(
  snapshot: Snapshot,
  table: HostTable,
  destination: Destination,
  backend: Backend,
): string {
  const servers = serversAt(snapshot, table, backend).map(signatureOfServer);
  if (servers.length === 0) return '';
  const gateway = gatewayAt(snapshot, table);
  const caller = [gateway?.identity, gateway?.addresses, gateway?.keepsClientAddress, destination.isPassedThrough];
  return JSON.stringify([[...new Set(servers)].sort(), caller]);
}

export function gatewayAsClient(pods: GatewayPods | undefined, { entry }: HostTable): Client {
  const unknown = (about: string): Doubt => ({ status: 'UNKNOWN', about });
  const unseen = unknown(`the identity of the pods of ${entry.label}, which are not in view`);
  return {
    hasIdentity: () => !!pods || unknown(`whether the proxy of ${entry.label} has an Istio sidecar`),
    identity: pods?.identity ? known(pods.identity) : open(unseen),
    address: anyOf(pods?.addresses ?? [], unknown(`the address of the pods of ${entry.label}`)),
  };
}

export function connectionTo(
  { pods, backend, isProxied }: Extract<Leg, { type: 'server' }>,
  client: Client,
): Connection {
  const { isMutual, port, address, enforcer } = pods;
  const unknown = (what: string): Fact => open({ status: 'UNKNOWN', about: `${what} ${enforcer?.name}` });
  const hasIdentity = (): ReturnType<Client['hasIdentity']> => isProxied && both(isMutual, client.hasIdentity);
  const name = `outbound_.${backend.port}_.${backend.subset ?? ''}_.${backend.service}.${backend.namespace}.svc.cluster.local`;
  return {
    hasIdentity,
    identity: typeof isMutual === 'object' ? open(isMutual) : client.identity,
    peer: client.address,
    remote: client.address,
    port: port === undefined ? unknown('the port at') : known(`${port}`),
    address: address === undefined ? unknown('the address of') : known(address),
    sni: (fits) => both(fits(name), hasIdentity),
  };
}

export function speaksHttp({ table }: TraceStep): boolean {
  return !isConnection(table.scheme);
}

const checkedIn = perObject((snapshot: Snapshot) => ({
  gateway: perObject((pods: GatewayPods) => ({
    ...pods,
    enforcer: withProviderCalls(snapshot, pods.enforcer, pods.owner, pods.identity),
  })),
  server: perObject((pods: ServerPods) => {
    const pod = pods.owner && meshPodOf(snapshot, pods.owner);
    const identity = pod && identityOfPod(snapshot, pod);
    return { ...pods, enforcer: pods.enforcer && withProviderCalls(snapshot, pods.enforcer, pods.owner, identity) };
  }),
}));

function gatewayAt(snapshot: Snapshot, table: HostTable): GatewayPods | undefined {
  const pods = gatewayPodsOf(snapshot, table);
  return pods && asksProvider(pods.enforcer) ? checkedIn(snapshot).gateway(pods) : pods;
}

function serversAt(snapshot: Snapshot, table: HostTable, backend: Backend): ServerPods[] {
  return serversOf(snapshot, backend, table.viewpoint).map((pods) =>
    asksProvider(pods.enforcer) ? checkedIn(snapshot).server(pods) : pods,
  );
}

function asksProvider(enforcer: Enforcer | undefined): boolean {
  return enforcer?.policies.some(({ asks }) => asks?.service && !asks.fault) ?? false;
}

/** The call to a provider is a request like any other, and where it fails, the answer is no, unless it fails open. */
function withProviderCalls(
  snapshot: Snapshot,
  enforcer: Enforcer,
  owner: KubeObject | undefined,
  identity: string | undefined,
): Enforcer {
  const policies = enforcer.policies.map((policy) => {
    const { asks } = policy;
    if (!asks || asks.fault) return policy;
    const cut = owner && whyCutOff(snapshot, asks, owner);
    if (cut && asks.failsOpen) return { ...policy, asks: { ...asks, isSkipped: true } };
    return { ...policy, asks: { ...asks, fault: cut ?? whyCallFails(snapshot, asks, identity) } };
  });
  return { ...enforcer, policies };
}

function whyCallFails(
  snapshot: Snapshot,
  { name, service, port }: Provider,
  identity: string | undefined,
): string | undefined {
  if (!service || Field.of(service, 'spec', 'type').text() === 'ExternalName') return undefined;
  if (!hostPortsOf(service).some(({ number }) => number === port))
    return `the provider ${name} is at port ${port}, which ${describeObject(service)} lacks`;
  const doubt: Doubt = { status: 'UNKNOWN', about: `the call to ${hostOfService(service)}` };
  const client = { hasIdentity: () => true, identity: identity ? known(identity) : open(doubt), address: open(doubt) };
  const backend = { namespace: namespaceOf(service), service: service.metadata.name, port, subset: undefined };
  const refusals = serversOf(snapshot, backend, undefined).map((pods) => {
    const connection = connectionTo({ type: 'server', backend, pods, isProxied: true }, client);
    return pods.enforcer && certainRefusal(judge(pods.enforcer, connection, openMessage(doubt)));
  });
  const [first] = refusals;
  return first && refusals.every(Boolean)
    ? `the call to the provider ${name} is itself refused, by ${describeObject(first.origin.object)}`
    : undefined;
}
