import { Field, valueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { capitalised, didYouMean, listed, nearMatch } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { type ServiceName, serviceHost, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeServiceNames } from '../../knative/implied.ts';
import { appliedRules, destinationRulesFor } from '../../mesh/destination-rules.ts';
import type { Viewpoint } from '../../mesh/visibility.ts';
import { GATEWAY_API_GROUP } from '../apis/gateway-api/attachment.ts';
import { report } from '../catalogue.ts';
import { rulesAsRead } from '../lookup/whole-proxies.ts';
import { hostOfTarget, serviceBehind } from '../table/targets.ts';
import type { BackendRef, Rule } from '../table/types.ts';
import { below, nameOfRule } from '../wording.ts';
import { arrivalsOfRule, callersOfRule, faultFor, portsOfHost, type Unusable } from './rule-callers.ts';

const MAX_FIXES = 3;

/** Every backend and mirror can be reached. */
export function checkBackends(snapshot: Snapshot, route: KubeObject): Finding[] {
  return rulesAsRead(snapshot, route).flatMap((rule) =>
    rule.backendRefs.flatMap((ref) => [...checkPortNamed(snapshot, rule, ref), ...checkBackend(snapshot, rule, ref)]),
  );
}

function checkBackend(snapshot: Snapshot, rule: Rule, ref: BackendRef): Finding[] {
  const unusable = faultFor(snapshot, ref) ?? faultAtSomeProxy(snapshot, rule, ref);
  if (!unusable) return [];
  const host = hostOfTarget(ref.target);
  const service = serviceBehind(ref.target);
  const message = `${capitalised(nameOfRule(snapshot, rule))} has a backend that cannot be used. ${unusable.reason}`;
  switch (unusable.fault) {
    case 'not-found':
      return [missingBackend(snapshot, ref, message)];
    case 'port-not-found':
      return [report('route/backend-port-not-found', ref.origin, { subject: `${host}:${ref.port ?? ''}`, message })];
    case 'subset-not-found': {
      const defined = appliedRules(snapshot, undefined, host, '').subsets.flatMap((it) => it.at('name').text() ?? []);
      const hint = defined.includes(ref.subset ?? '') ? '' : didYouMean(ref.subset ?? '', defined);
      const details = { subject: `${host} ${ref.subset}`, message: message + hint };
      return [report('route/subset-not-found', below(ref.origin, 'subset'), details)];
    }
    case 'not-permitted': {
      const fixes = service ? [grantFor(snapshot, rule.origin.object, service)] : [];
      // The grant is only the first obstacle: the Service may be missing too.
      const further = checkBackend(snapshot, rule, { ...ref, needsGrant: false });
      return [report('route/reference-not-permitted', ref.origin, { subject: host, message, fixes }), ...further];
    }
    case 'not-exported':
    case 'dangling':
      return [];
  }
}

/** What is there may not be so for the proxy that uses the rule. What `exportTo` hides is `istio/backend-not-exported`. */
function faultAtSomeProxy(snapshot: Snapshot, rule: Rule, ref: BackendRef): Unusable | undefined {
  // The sidecar that stands for the mesh has no labels, so a rule for some pods would seem to be for none.
  const dependsOnLabels = ({ type, namespace }: Viewpoint): boolean =>
    type === 'SIDECAR' &&
    destinationRulesFor(snapshot, hostOfTarget(ref.target)).some(
      (it) => namespaceOf(it) === namespace && Field.of(it, 'spec', 'workloadSelector').exists,
    );
  return callersOfRule(snapshot, rule)
    .flatMap(({ viewpoint }) => (viewpoint && !dependsOnLabels(viewpoint) && faultFor(snapshot, ref, viewpoint)) || [])
    .find(({ fault }) => fault !== 'not-exported');
}

/** Istio gives a destination with no port the one that the request came in on. */
function checkPortNamed(snapshot: Snapshot, rule: Rule, { origin, target, port }: BackendRef): Finding[] {
  if (target.type !== 'host' || port !== undefined) return [];
  const ports = [...new Set(portsOfHost(snapshot, target.host).map(({ number }) => number))];
  const [only, another] = ports;
  if (!only) return [];
  const lost = arrivalsOfRule(snapshot, rule).filter((it) => !ports.includes(it.port) && (another || it.keepsPort));
  if (lost.length === 0) return [];
  const lostPorts = listed([...new Set(lost.map((it) => `${it.port}`))], 'or');
  return [
    report('route/backend-port-required', origin, {
      subject: target.host,
      message: `${capitalised(nameOfRule(snapshot, rule))} names no port of ${target.host}, which has ${listed(ports.map(String))}. What comes in on port ${lostPorts} is sent to the same port there, and fails. Set \`port.number\`.`,
      fixes: ports
        .slice(0, MAX_FIXES)
        .flatMap((number) =>
          fixBySetting(`Use port ${number}`, 'Sends all of the rule’s requests to that port.', [
            below(origin, 'port'),
            { number },
          ]),
        ),
    }),
  ];
}

function missingBackend(
  snapshot: Snapshot,
  { origin, target, nameField = 'name' }: BackendRef,
  message: string,
): Finding {
  const field = below(origin, nameField);
  const host = hostOfTarget(target);
  const written = valueAt(field.object, field.path);
  const meant = target.type === 'other' ? undefined : likelyService(snapshot, host);
  const spelling =
    meant &&
    (typeof written === 'string' && written.includes('.') ? inClusterDomain(snapshot, serviceHost(meant)) : meant.name);
  return report('route/backend-not-found', field, {
    subject: host,
    message: spelling ? `${message} Did you mean "${spelling}"?` : message,
    fixes:
      spelling && written !== undefined
        ? fixBySetting(`Use ${spelling}`, 'Names that Service as the backend.', [field, spelling])
        : [],
  });
}

function likelyService(snapshot: Snapshot, host: string): ServiceName | undefined {
  const named = serviceReachedAs(inUsualDomain(snapshot, host));
  if (!named) return undefined;
  const names = [
    ...snapshot.list(Kind.Service, named.namespace).map(({ metadata }) => metadata.name),
    ...knativeServiceNames(snapshot, named.namespace),
  ];
  const name = names.includes(named.name) ? named.name : nearMatch(named.name, names);
  return name ? { namespace: named.namespace, name } : undefined;
}

function grantFor(snapshot: Snapshot, route: KubeObject, { namespace, name }: ServiceName): Fix {
  const from = namespaceOf(route);
  let grantName = `${from}-to-${name}`;
  while (snapshot.get(Kind.ReferenceGrant, namespace, grantName)) grantName += '-too';
  const grant = {
    apiVersion: `${GATEWAY_API_GROUP}/v1beta1`,
    kind: 'ReferenceGrant',
    metadata: { name: grantName, namespace },
    spec: {
      from: [{ group: GATEWAY_API_GROUP, kind: route.kind, namespace: from }],
      to: [{ group: '', kind: 'Service', name }],
    },
  };
  const description = `Lets ${route.kind}s of ${from} use ${namespace}/${name}, and no other Service.`;
  return { title: 'Add a ReferenceGrant', description, objects: [grant], deletions: [] };
}
