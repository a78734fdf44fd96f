// Faults for which the controller keeps a path, but has it answer with an error.
import { Field } from '../../../../../../common/field.ts';
import { namespaceOf } from '../../../../../../common/object.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import { mayBePlacedElsewhere } from '../../../../../model/snapshot/presence.ts';
import { secretPresence } from '../../../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { type Annotation, describeBadValue } from './annotations.ts';
import type { NginxIngress } from './ingresses.ts';
import { configMapNamed, type Setting } from './settings.ts';
import { itemsOf } from './values.ts';

export interface Denial {
  readonly field: Field;
  /** A sentence. */
  readonly reason: string;
}

/** Why every path of an Ingress answers 503. */
export function denialOf(snapshot: Snapshot, ingress: NginxIngress): Denial | undefined {
  return badValue(ingress) ?? badLoginUrl(ingress) ?? badPasswords(snapshot, ingress) ?? badHeaders(snapshot, ingress);
}

/** Why every host of an Ingress answers 403, on the paths of other Ingresses too. */
export function hostDenialOf(snapshot: Snapshot, ingress: NginxIngress): Denial | undefined {
  const secret = ingress.inForce.get('auth-tls-secret');
  if (!secret || hasPlaceholder(secret.value)) return undefined;
  return secret.value.split('/').length === 2
    ? badSecret(snapshot, ingress, secret)
    : { field: secret.field, reason: 'The value of auth-tls-secret must be NAMESPACE/NAME.' };
}

export function namesOtherNamespace({ object, inForce }: NginxIngress): boolean {
  return ['auth-secret', 'auth-tls-secret'].some((name) => {
    const [namespace, secret] = inForce.get(name)?.value.split('/') ?? [];
    return secret !== undefined && namespace !== namespaceOf(object);
  });
}

/** The annotation whose bad value makes the controller forget `auth-url`. */
export function loginLostTo({ annotations }: NginxIngress): Annotation | undefined {
  const bad = [...annotations.values()].find(({ hasBadValue, type }) => hasBadValue && type?.onBadValue === 'NO_LOGIN');
  return annotations.has('auth-url') ? bad : undefined;
}

function badValue({ annotations }: NginxIngress): Denial | undefined {
  const isRead = (name: string): boolean =>
    name === 'whitelist-source-range'
      ? !annotations.has('allowlist-source-range')
      : !name.startsWith('auth-') || annotations.has('auth-url');
  const bad = [...annotations.values()].find(
    ({ name, hasBadValue, type }) => hasBadValue && type?.onBadValue === 'DENIED' && isRead(name),
  );
  return bad && { field: bad.field, reason: describeBadValue(bad) };
}

function badLoginUrl({ inForce }: NginxIngress): Denial | undefined {
  const url = inForce.get('auth-url');
  if (!url || /^[a-z][a-z\d.-]*:\/\/[^/?]/i.test(url.value) || hasPlaceholder(url.value)) return undefined;
  return { field: url.field, reason: 'The value of auth-url needs a scheme and a host.' };
}

function badPasswords(snapshot: Snapshot, ingress: NginxIngress): Denial | undefined {
  const [type, secret] = [ingress.inForce.get('auth-type'), ingress.inForce.get('auth-secret')];
  if (!type) return undefined;
  return secret
    ? badSecret(snapshot, ingress, secret)
    : { field: type.field, reason: 'auth-type needs an auth-secret.' };
}

function badSecret(
  snapshot: Snapshot,
  { object, settings }: NginxIngress,
  { value, field }: Setting,
): Denial | undefined {
  const own = namespaceOf(object);
  const [name = '', namespace = own] = value.split('/').reverse();
  if (hasPlaceholder(`${own}/${value}`)) return undefined;
  if (namespace !== own && !settings.allowsOtherNamespaces && !mayBePlacedElsewhere(snapshot, own))
    return { field, reason: `Secret ${value} is in another namespace, which the controller does not allow.` };
  return secretPresence(snapshot, namespace, name).state === 'MISSING'
    ? { field, reason: `Secret ${namespace}/${name} does not exist.` }
    : undefined;
}

function badHeaders(snapshot: Snapshot, { inForce, settings }: NginxIngress): Denial | undefined {
  const setting = inForce.get('custom-headers');
  const map = setting && configMapNamed(snapshot, setting.value);
  if (!setting || !map) return undefined;
  const allowed = itemsOf(settings.keys.get('global-allowed-response-headers')?.value);
  const header = Object.keys(Field.of(map, 'data').textMap()).find((it) => !allowed.includes(it));
  const reason = `The header ${header} of custom-headers is not among the controller’s global-allowed-response-headers.`;
  return header ? { field: setting.field, reason } : undefined;
}
