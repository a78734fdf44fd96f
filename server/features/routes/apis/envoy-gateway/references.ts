// Whether Envoy Gateway can use what a filter or policy names. It decides so as it builds its tables.

import { Field } from '../../../../../common/field.ts';
import { describeObject, type KindId, namespaceOf } from '../../../../../common/object.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { isAbsent, mayBePlacedElsewhere } from '../../../../model/snapshot/presence.ts';
import { secretPresence } from '../../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { lacksEndpoints } from '../../table/backing.ts';
import { serviceObjectNamed } from '../../table/services.ts';
import { whyUnread } from '../../table/unread.ts';
import { isGranted } from '../gateway-api/attachment.ts';

/** What keeps a rule or policy from being built. */
export interface Fault {
  readonly field: Field;
  /** A sentence. */
  readonly reason: string;
  readonly isMissingService?: boolean;
}

const MISSING = 'does not exist';

export function nameIn(reference: Field): ServiceName {
  return {
    namespace: reference.at('namespace').text() || namespaceOf(reference.object),
    name: reference.at('name').text() ?? '',
  };
}

export function grantFaults(snapshot: Snapshot, field: Field, defaultKind: KindId): Fault[] {
  const [target, own, kind] = [nameIn(field), namespaceOf(field.object), kindIn(field, defaultKind, '')];
  const mayBeAllowed =
    target.namespace === own ||
    hasPlaceholder(target.namespace) ||
    mayBePlacedElsewhere(snapshot, own) ||
    whyUnread(snapshot, Kind.ReferenceGrant, target.namespace) !== undefined ||
    isGranted(snapshot, field.object, target, kind);
  const what = `the ${kind.split('.')[0]} ${target.name}`;
  const reason = `No ReferenceGrant in ${target.namespace} lets ${describeObject(field.object)} use ${what}.`;
  return mayBeAllowed ? [] : [{ field, reason }];
}

export function secretFaults(snapshot: Snapshot, field: Field): Fault[] {
  const { namespace, name } = nameIn(field);
  const isMissing =
    kindIn(field, Kind.Secret, '') === Kind.Secret && secretPresence(snapshot, namespace, name).state === 'MISSING';
  return isMissing
    ? [{ field, reason: `Secret ${namespace}/${name} does not exist.` }]
    : grantFaults(snapshot, field, Kind.Secret);
}

export function serviceFaults(snapshot: Snapshot, field: Field): Fault[] {
  const lack = kindIn(field, Kind.Service, '') === Kind.Service && lackOfService(snapshot, field);
  const { namespace, name } = nameIn(field);
  return lack
    ? [{ field, reason: `Service ${namespace}/${name} ${lack}.`, isMissingService: lack === MISSING }]
    : grantFaults(snapshot, field, Kind.Service);
}

export function endpointFaults(snapshot: Snapshot, field: Field): Fault[] {
  const { namespace, name } = nameIn(field);
  const isIdle = kindIn(field, Kind.Service, '') === Kind.Service && lacksEndpoints(snapshot, namespace, name);
  return isIdle ? [{ field, reason: `Service ${namespace}/${name} has no ready endpoint.` }] : [];
}

function lackOfService(snapshot: Snapshot, reference: Field): string | undefined {
  const { namespace, name } = nameIn(reference);
  const service = serviceObjectNamed(snapshot, { namespace, name });
  if (!service) return isAbsent(snapshot, Kind.Service, namespace, name) ? MISSING : undefined;
  if (service.apiVersion !== 'v1') return undefined;
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName') return 'is an ExternalName';
  const port = reference.at('port').number();
  const ports = Field.of(service, 'spec', 'ports').items();
  return port === undefined || ports.some((it) => it.at('port').number() === port) ? undefined : `has no port ${port}`;
}
