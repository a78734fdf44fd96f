// The Services behind a location, with their ports as the controller finds them.
import { Field, type Origin } from '../../../../../../common/field.ts';
import { namespaceOf } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { Destination } from '../../../table/types.ts';
import type { NginxController } from './controllers.ts';
import type { NginxPath } from './ingresses.ts';
import type { SettingMap } from './settings.ts';

/** The first port fits whose number, name or `targetPort` is the one written. */
export function destinationOf(snapshot: Snapshot, { backend }: NginxPath): Destination {
  const { target, port: written } = backend;
  const ports = target.type === 'service' ? portsOf(snapshot, target.namespace, target.name) : [];
  const port = ports.find((it) => ['port', 'name', 'targetPort'].some((key) => it.at(key).value === written));
  return written === undefined ? backend : { ...backend, port: port?.at('port').number() ?? written };
}

/** What the annotation `default-backend` names. */
export function standInOf(snapshot: Snapshot, inForce: SettingMap): Destination | undefined {
  const setting = inForce.get('default-backend');
  return setting && atFirstPort(snapshot, setting.field, namespaceOf(setting.field.object), setting.value);
}

/** What `--default-backend-service` names. */
export function defaultBackendOf(snapshot: Snapshot, { settings, evidence }: NginxController): Destination | undefined {
  const [namespace, name] = settings.flags.get('default-backend-service')?.split('/') ?? [];
  return evidence && namespace && name ? atFirstPort(snapshot, Field.of(evidence), namespace, name) : undefined;
}

function atFirstPort(snapshot: Snapshot, origin: Origin, namespace: string, name: string): Destination {
  const port = portsOf(snapshot, namespace, name)[0]?.at('port').number();
  return { origin, target: { type: 'service', namespace, name }, port, weight: 1, edits: [], traits: [] };
}

export function portsOf(snapshot: Snapshot, namespace: string, name: string): Field[] {
  const service = snapshot.get(Kind.Service, namespace, name);
  return service ? Field.of(service, 'spec', 'ports').items() : [];
}
