// From a refusal to the narrowest ALLOW rule that ends it, or else to what must change.
import { Field, withValueAt } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import {
  authoredPart,
  describeObject,
  type JsonRecord,
  type KubeObject,
  keyOf,
  type Labels,
  namespaceOf,
} from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Fix } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { knownValue } from '../../mesh/authorization/facts.ts';
import { certainRefusal, type Refusal } from '../../mesh/authorization/judge.ts';
import { GATEWAY_NAME_LABEL, selectorOf } from '../../mesh/gateway-proxies.ts';
import { movedRequests } from '../../routes/compare/moved-requests.ts';
import { describeRequest, type TraceRequest } from '../../routes/request.ts';
import { type Check, judgedWays, refusedAt } from '../../routes/trace/authorization.ts';
import { nameOfRule } from '../../routes/trace/authorization-words.ts';
import { traceRequest } from '../../routes/trace/trace.ts';

/** It has a fix, or else says what must change. */
export interface Remedy {
  readonly fix?: Fix;
  readonly advice?: string;
}

/** One for each proxy on the way, and for each sort of pod behind it. */
const MAX_RULES = 8;

/** Undefined where none of Istio's policies is sure to refuse the request. */
export function remedyFor(snapshot: Snapshot, request: TraceRequest): Remedy | undefined {
  const policies = new Map<string, KubeObject>();
  const places: string[] = [];
  let cured = snapshot;
  // A refusal at the gateway hides any behind it.
  for (let check = refusalIn(cured, request); check; check = refusalIn(cured, request)) {
    const { policy, advice } = cureAt(cured, check, request);
    if (!policy) return { advice };
    if (places.length === MAX_RULES)
      return { advice: 'It is refused in too many places for one change to be offered.' };
    policies.set(keyOf(policy), policy);
    places.push(check.enforcer.name);
    cured = snapshot.edit([...policies.values()], []).asDraftOf(snapshot.beforeDraft());
  }
  if (places.length === 0) return undefined;

  const { moves, undecided } = movedRequests(snapshot, cured);
  const harm = moves.find(({ kind }) => kind === 'STOPS')?.summary ?? undecided[0]?.reason;
  if (harm)
    return {
      advice: `An ALLOW rule at ${listed(places)} would let it through, but the plan does not confirm that it is safe. ${harm}`,
    };
  const token = request.jwt ? ' A token’s claims stay out of it, so it takes any user of the issuer.' : '';
  const objects = [...policies.values()];
  const description = `Allows ${describeRequest({ ...request, headers: {}, jwt: undefined })} at ${listed(places)}, in ${listed(objects.map(describeObject))}.${token}`;
  return { fix: { title: 'Allow this request', description, objects, deletions: [] } };
}

function refusalIn(snapshot: Snapshot, request: TraceRequest): Check | undefined {
  return judgedWays(snapshot, traceRequest(snapshot, request)).map(refusedAt).find(Boolean);
}

function cureAt(snapshot: Snapshot, check: Check, request: TraceRequest): { policy?: KubeObject; advice?: string } {
  const refusal = certainRefusal(check.verdict) as Refusal;
  const advice = refusal.type === 'NO_ALLOW' ? whyNoNarrowRule(check, request) : adviceOn(check, refusal);
  if (advice) return { advice };
  const scope = scopeOf(snapshot, check);
  if (!scope)
    return { advice: `Add an ALLOW rule for ${check.enforcer.name}. No labels are known that select just those pods.` };
  return { policy: withRule(snapshot, check, refusal.origin.object, scope, narrowestRule(check)) };
}

function adviceOn({ enforcer }: Check, { type, origin }: Refusal): string {
  const policy = describeObject(origin.object);
  if (type === 'DENY')
    return `No ALLOW rule overrides a DENY. Narrow ${nameOfRule(origin)}, for example with \`notPaths\` or \`notPrincipals\`, or remove it.`;
  if (type === 'PROVIDER')
    return `No ALLOW rule helps while ${policy} cannot ask its provider. Mend the provider, or narrow ${nameOfRule(origin)}.`;
  const change = type === 'AUDIENCE' ? 'add its audience to' : 'add a rule for its issuer to';
  return `The token is checked at ${enforcer.name} before any ALLOW rule. Send a token that it accepts, or ${change} ${policy}.`;
}

function whyNoNarrowRule({ enforcer, verdict: { seen } }: Check, request: TraceRequest): string | undefined {
  const { connection, message } = seen;
  const values = message ? [message.host, message.method, message.path].map(knownValue) : [];
  if (values.some((it) => it === undefined || /[*{}]/.test(it)))
    return `Add an ALLOW rule at ${enforcer.name}. None is offered, as its path cannot be written as an exact value.`;
  if (enforcer.type === 'GATEWAY') return undefined;
  if (connection.hasIdentity() === false)
    return `The caller has no identity at ${enforcer.name}, so a rule for it would admit anyone. Give it a sidecar, with mutual TLS to this port.`;
  if (connection.hasIdentity() === true && knownValue(connection.identity)) return undefined;
  return `Add an ALLOW rule at ${enforcer.name}. ${request.from ? 'None is offered, as the identity of the pods that call it is not known.' : 'Name the caller, or put the gateway’s pods in view, to be offered one.'}`;
}

function narrowestRule({ enforcer, verdict: { seen, acceptedBy } }: Check): JsonRecord {
  const { connection, message } = seen;
  const isGateway = enforcer.type === 'GATEWAY';
  const trusts = isGateway && message ? 'remoteIpBlocks' : 'ipBlocks';
  const source = listsOf({
    principals: isGateway ? undefined : knownValue(connection.identity),
    [trusts]: isGateway ? knownValue(connection.remote) : undefined,
    requestPrincipals: acceptedBy && `${acceptedBy.issuer ? `${acceptedBy.issuer}/` : ''}*`,
  });
  const operation = listsOf({
    hosts: isGateway && message ? knownValue(message.host) : undefined,
    ports: knownValue(connection.port),
    methods: message && knownValue(message.method),
    paths: message && knownValue(message.path),
  });
  return { ...(source && { from: [{ source }] }), ...(operation && { to: [{ operation }] }) };
}

function listsOf(values: Readonly<Record<string, string | undefined>>): JsonRecord | undefined {
  const entries = Object.entries(values).flatMap(([key, value]) => (value ? [[key, [value]]] : []));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A workload's own selector where it has one, since a Service's may take in others. */
function scopeOf(snapshot: Snapshot, { leg, enforcer }: Check): JsonRecord | undefined {
  const gateway = enforcer.labels[GATEWAY_NAME_LABEL];
  if (gateway) return { targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', name: gateway }] };
  const service = leg.type === 'server' && snapshot.get(Kind.Service, leg.backend.namespace, leg.backend.service);
  const owner = leg.type === 'server' && leg.pods.owner;
  const choices: (Labels | false | undefined)[] = [
    leg.type === 'gateway' && leg.step.table.entry.podSelector,
    owner && Field.of(owner, 'spec', 'selector', 'matchLabels').textMap(),
    service && selectorOf(service),
  ];
  const matchLabels = choices.find((labels) => labels && Object.keys(labels).length > 0);
  return matchLabels ? { selector: { matchLabels } } : undefined;
}

/** The rules offered for one workload gather in a policy of their own, so that no shared policy is widened. */
function withRule(
  snapshot: Snapshot,
  { leg, enforcer }: Check,
  refuser: KubeObject,
  scope: JsonRecord,
  rule: JsonRecord,
): KubeObject {
  const namespace = enforcer.namespace ?? namespaceOf(refuser);
  const target =
    leg.type === 'server'
      ? (leg.pods.owner?.metadata.name ?? leg.backend.service)
      : leg.step.table.entry.gateway.split('/').at(-1);
  const spec = { ...scope, action: 'ALLOW' };
  for (let number = 1; ; number += 1) {
    const name = `allow-${target}${number > 1 ? `-${number}` : ''}`;
    const taken = snapshot.get(Kind.AuthorizationPolicy, namespace, name);
    if (!taken)
      return {
        apiVersion: refuser.apiVersion,
        kind: refuser.kind,
        metadata: { name, namespace },
        spec: { ...spec, rules: [rule] },
      };
    const { rules, ...rest } = Field.of(taken, 'spec').record() ?? {};
    const isBound = enforcer.policies.some(({ object }) => object === taken);
    if (isBound && sameJson(rest, spec))
      return withValueAt(authoredPart(taken), ['spec', 'rules'], [...[rules ?? []].flat(), rule]);
  }
}
