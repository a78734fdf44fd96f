// Each proxy judges a request as it arrives there: its path, headers, token and caller all change on the way.
import { Field } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Enforcer } from '../../mesh/authorization/enforcer.ts';
import {
  ABSENT,
  anyOf,
  type Doubt,
  type Fact,
  type Guess,
  isDoubt,
  isPresent,
  known,
  mapped,
  open,
} from '../../mesh/authorization/facts.ts';
import { certainRefusal, judge, type Verdict } from '../../mesh/authorization/judge.ts';
import {
  type Connection,
  type Message,
  NO_TOKEN,
  openMessage,
  tokenWith,
  withHeader,
} from '../../mesh/authorization/message.ts';
import { findPodAt, identityOfPod } from '../../mesh/callers.ts';
import type { MeshPod } from '../../mesh/pods.ts';
import { podAddressOf } from '../../workloads/pods.ts';
import { claimsOf, hostIn, parseRequest, type Scheme, type TraceRequest } from '../request.ts';
import type { Match, RequestEdit } from '../table/types.ts';
import {
  type Client,
  connectionTo,
  gatewayAsClient,
  type Leg,
  speaksHttp,
  type Way,
  waysThrough,
} from './checkpoints.ts';
import { rewritePath } from './edits.ts';
import type { GatewayPods } from './gateway-enforcers.ts';
import { normalizedPath } from './paths.ts';
import type { Trace } from './types.ts';

/** A request as it leaves its sender. */
export interface Sending {
  readonly scheme: Scheme;
  readonly message: Message;
  readonly client: Client;
  readonly sni: Fact;
  /** Whether it comes to a gateway from outside the cluster, by way of the gateway's Service. */
  readonly isFromOutside: boolean;
}

/** What one proxy on the way decided. */
export interface Check {
  readonly leg: Extract<Leg, { type: 'gateway' | 'server' }>;
  readonly enforcer: Enforcer;
  readonly verdict: Verdict;
}

export interface JudgedWay extends Way {
  /** Up to the first refusal. */
  readonly checks: readonly Check[];
}

const FORWARDED_FOR = 'x-forwarded-for';

export function judgedWays(snapshot: Snapshot, { request, steps: [root] }: Trace): JudgedWay[] {
  if (!root) return [];
  const sending = sendingOf(snapshot, request);
  return waysThrough(snapshot, root).map((way) => follow(way, sending));
}

export function follow(way: Way, sending: Sending, guess?: Guess): JudgedWay {
  const checks: Check[] = [];
  let { message, client, isFromOutside } = sending;
  let isHttp = sending.scheme === 'http';
  /** The last entry of `X-Forwarded-For`, once a gateway has added one. */
  let added: Fact | undefined;

  function passes(leg: Check['leg'], connection: Connection, readsHttp: boolean): boolean {
    const enforcer = leg.pods?.enforcer;
    if (!enforcer) return true;
    const arriving = isHttp ? message : openMessage({ status: 'CONDITIONAL', about: 'what is sent on the connection' });
    const verdict = judge(enforcer, connection, readsHttp ? arriving : undefined, guess);
    checks.push({ leg, enforcer, verdict });
    message = verdict.seen.message ?? message;
    return !certainRefusal(verdict);
  }

  for (const leg of way.legs) {
    if (leg.type === 'normalize') {
      message = { ...message, path: mapped(message.path, (path) => normalizedPath(path, leg.mode)) };
    } else if (leg.type === 'edit') {
      message = leg.edits.reduce((edited, edit) => withEdit(edited, edit, leg.match), message);
      if (leg.edits.some((edit) => 'name' in edit && edit.name === FORWARDED_FOR)) added = undefined;
    } else if (leg.type === 'server') {
      const { protocol } = leg.pods;
      const readsHttp = protocol === 'HTTP' || (protocol === 'SNIFFED' && isHttp);
      const remote = readsHttp ? (added ?? forwardedFor(message, 1, client.address)) : client.address;
      passes(leg, { ...connectionTo(leg, client), remote }, readsHttp);
    } else {
      const { step, pods } = leg;
      const readsHttp = speaksHttp(step);
      const peer = isFromOutside ? peerAt(pods, client, step.table.entry.label) : client.address;
      const remote = readsHttp ? forwardedFor(message, pods?.trustedProxies ?? 0, peer) : peer;
      const sni = step.table.scheme === 'https' || step.table.scheme === 'tls' ? sending.sni : ABSENT;
      if (readsHttp) message = withHeader(message, 'x-forwarded-proto', known(step.table.scheme));
      isHttp ||= readsHttp;
      if (!passes(leg, { ...gatewayEnd(leg), peer, remote, sni }, readsHttp)) break;
      if (readsHttp) [message, added] = [withPeerAdded(message, peer), peer];
      [client, isFromOutside] = [gatewayAsClient(pods, step.table), false];
    }
  }
  return { ...way, checks };
}

export function refusedAt({ checks }: JudgedWay): Check | undefined {
  return checks.find(({ verdict }) => certainRefusal(verdict));
}

function sendingOf(snapshot: Snapshot, request: TraceRequest): Sending {
  const { scheme, authority, method, path, headers } = parseRequest(request);
  const claims = claimsOf(request);
  const pod = request.from && findPodAt(snapshot, request.from);
  return {
    scheme,
    message: {
      host: known(authority),
      method: known(method),
      path: known(path),
      header: (name) => known(headers.get(name)),
      token: claims ? tokenWith(claims) : NO_TOKEN,
    },
    client: pod ? podAsClient(snapshot, pod) : anyClient(request.from?.ip),
    sni: known(hostIn(parseRequest({ url: request.url }).authority)),
    isFromOutside: !pod,
  };
}

export function podAsClient(snapshot: Snapshot, pod: MeshPod): Client {
  const unknown = (about: string): Doubt => ({ status: 'UNKNOWN', about });
  const [name, address] = [describeObject(pod.object), podAddressOf(pod.object)];
  const doubts = {
    UNKNOWN: unknown(`whether ${name} has a sidecar, as its Namespace is not in view`),
    AMBIENT: unknown(`how ${name} calls in ambient mode, which is not modelled`),
  };
  return {
    hasIdentity: () => (pod.proxy === 'UNKNOWN' || pod.proxy === 'AMBIENT' ? doubts[pod.proxy] : pod.proxy !== 'NONE'),
    identity: known(identityOfPod(snapshot, pod)),
    address: address ? known(address) : open(unknown(`the address of ${name}, which is not in view`)),
  };
}

/** Inside the cluster, it is any pod with a sidecar. */
function anyClient(address: string | undefined): Client {
  return {
    hasIdentity: () => true,
    identity: open({ status: 'CONDITIONAL', about: 'who calls' }),
    address: address ? known(address) : open({ status: 'CONDITIONAL', about: 'the client’s address' }),
  };
}

function peerAt(pods: GatewayPods | undefined, client: Client, label: string): Fact {
  if (pods?.keepsClientAddress) return client.address;
  const why = pods?.hidesClient
    ? `${describeObject(pods.hidesClient)} does not have externalTrafficPolicy: Local`
    : 'that may be a load balancer’s';
  return open({ status: 'UNKNOWN', about: `the address that ${label} sees, as ${why}` });
}

/** PeerAuthentication does not apply to a gateway, whose callers have an identity only by a client certificate. */
function gatewayEnd({
  step: { table, request },
  pods,
}: Extract<Leg, { type: 'gateway' }>): Omit<Connection, 'peer' | 'remote' | 'sni'> {
  const { listener, listenerPort, port, entry } = table;
  const unknown = (what: string): Doubt => ({ status: 'UNKNOWN', about: `${what} the pods of ${entry.label}` });
  const mode = listener && Field.of(listener.object, ...listener.path, 'tls', 'mode').text();
  const certificate: Doubt = { status: 'CONDITIONAL', about: 'the client’s certificate' };
  return {
    hasIdentity: () => !!mode?.endsWith('MUTUAL') && certificate,
    identity: open(certificate),
    port: pods?.enforcer.unseen ? open(unknown('the port on')) : known(`${listenerPort ?? port ?? request.port}`),
    address: anyOf(pods?.addresses ?? [], unknown('the address of')),
  };
}

/** The entry at this place from the right or, where there are too few, the peer. */
function forwardedFor(message: Message, place: number, peer: Fact): Fact {
  const header = message.header(FORWARDED_FOR);
  return (fits) => {
    const hasEntry = place > 0 && header((value) => value.split(',').length >= place);
    if (isDoubt(hasEntry)) return hasEntry;
    return hasEntry ? header((value) => fits(value.split(',').at(-place)?.trim() ?? '')) : peer(fits);
  };
}

function withPeerAdded(message: Message, peer: Fact): Message {
  const whole = open({ status: 'UNKNOWN', about: 'what gateways make of X-Forwarded-For' });
  return withHeader(message, FORWARDED_FOR, (fits) => (isPresent(message.header(FORWARDED_FOR)) ? whole : peer)(fits));
}

function withEdit(message: Message, edit: RequestEdit, match: Match): Message {
  if (edit.type === 'host') return { ...message, host: known(edit.value) };
  if (edit.type === 'hostFromHeader' || edit.type === 'hostFromPath')
    return { ...message, host: open({ status: 'UNKNOWN', about: 'the host that a filter gives the request' }) };
  if (edit.type === 'path')
    return { ...message, path: mapped(message.path, (it) => rewritePath(it, edit.rewrite, match)) };
  if (edit.type === 'remove') return withHeader(message, edit.name, ABSENT);
  if (/%[A-Z_]+(\(.*\))?%/.test(edit.value))
    return withHeader(message, edit.name, open({ status: 'UNKNOWN', about: `what Envoy puts in ${edit.name}` }));
  const [sent, value] = [message.header(edit.name), known(edit.value)];
  const joined: Fact = (fits) => (isPresent(sent) ? mapped(sent, (it) => `${it},${edit.value}`) : value)(fits);
  return withHeader(message, edit.name, edit.type === 'set' ? value : joined);
}
