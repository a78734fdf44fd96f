import { valueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { capitalised, didYouMean, listed, nearMatch } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { type ServiceName, serviceHost, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeServiceNamed, knativeServiceNames } from '../../knative/implied.ts';
import { appliedRules } from '../../mesh/destination-rules.ts';
import { GATEWAY_API_GROUP } from '../apis/gateway-api/attachment.ts';
import { report } from '../catalogue.ts';
import { rulesOf } from '../lookup/route-objects.ts';
import { hostOfTarget, serviceBehind } from '../table/targets.ts';
import type { BackendRef, Rule } from '../table/types.ts';
import { portsOfService, resolveBackend } from '../trace/backends.ts';
import { below, nameOfRule } from '../wording.ts';

const NO_ARRIVAL = { port: undefined };

/** Every backend and mirror can be reached. */
export function checkBackends(snapshot: Snapshot, route: KubeObject): Finding[] {
  return rulesOf(route).flatMap((rule) => rule.backendRefs.flatMap((ref) => checkBackend(snapshot, rule, ref)));
}

function checkBackend(snapshot: Snapshot, rule: Rule, ref: BackendRef): Finding[] {
  const host = hostOfTarget(ref.target);
  const service = serviceBehind(ref.target);
  const portless =
    ref.target.type === 'host' && ref.port === undefined && service ? severalPorts(snapshot, service) : [];
  const resolution = resolveBackend(snapshot, { ...ref, port: ref.port ?? portless[0] }, NO_ARRIVAL);
  if (resolution.state !== 'unusable' && portless.length === 0) return [];

  const lead = capitalised(nameOfRule(snapshot, rule));
  const findings = portless.slice(0, 1).map(() =>
    report('route/backend-port-required', ref.origin, {
      subject: host,
      message: `${lead} names no port of ${host}, which has ${listed(portless.map(String))}. Set \`port.number\`.`,
    }),
  );
  if (resolution.state !== 'unusable') return findings;
  const message = `${lead} has a backend that cannot be used. ${resolution.reason}`;
  switch (resolution.fault) {
    case 'not-found':
      return [...findings, missingBackend(snapshot, ref, message)];
    case 'port-not-found':
      return [
        ...findings,
        report('route/backend-port-not-found', ref.origin, { subject: `${host}:${ref.port ?? ''}`, message }),
      ];
    case 'subset-not-found': {
      const hint = didYouMean(
        ref.subset ?? '',
        appliedRules(snapshot, undefined, host, '').subsets.flatMap((it) => it.at('name').text() ?? []),
      );
      const details = { subject: `${host} ${ref.subset}`, message: message + hint };
      return [...findings, report('route/subset-not-found', below(ref.origin, 'subset'), details)];
    }
    case 'not-permitted': {
      const fixes = service ? [grantFor(snapshot, rule.origin.object, service)] : [];
      // The grant is only the first obstacle: the Service may be missing too.
      const further = checkBackend(snapshot, rule, { ...ref, needsGrant: false });
      return [report('route/reference-not-permitted', ref.origin, { subject: host, message, fixes }), ...further];
    }
    case 'not-exported':
    case 'dangling':
      return findings;
  }
}

function severalPorts(snapshot: Snapshot, { namespace, name }: ServiceName): number[] {
  const service = knativeServiceNamed(snapshot, namespace, name)
    ? undefined
    : snapshot.get(Kind.Service, namespace, name);
  const ports = (service ? portsOfService(service) : []).flatMap((port) => port.at('port').number() ?? []);
  return new Set(ports).size > 1 ? ports : [];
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
    fixes: spelling ? fixBySetting(`Use ${spelling}`, 'Names that Service as the backend.', [field, spelling]) : [],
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
