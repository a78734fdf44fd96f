// What is in force and not modelled. It leaves the backend shown, and the answer open.
import { Field } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { type Interceptor, interceptor, OPAQUE, type Role } from '../../../table/interceptor.ts';
import { annotationOf, ofAnnotations } from '../annotations.ts';
import type { Annotation } from './annotations.ts';
import { canaryOn } from './canaries.ts';
import { canariesWithDefaultBackend } from './census.ts';
import { CATCH_ALL, hostsOf, type NginxIngress } from './ingresses.ts';
import type { Claim } from './servers.ts';
import { describeSetting, type Setting } from './settings.ts';
import type { Site } from './steps.ts';

const ON_THE_HOST = /^(server-snippet|ssl-passthrough|app-root)$/;

export function unknownsOnServer({ snapshot, controller, server, scheme }: Site): Interceptor[] {
  const annotations = server.members
    .flatMap(openAnnotationsOf)
    .filter(({ name }) => name === 'server-snippet' || (name === 'ssl-passthrough' && scheme === 'https'));
  const canaries = canariesWithDefaultBackend(snapshot, controller.id)
    .filter((it) => server.host === CATCH_ALL || hostsOf(it).includes(server.host))
    .map(({ object }) => Field.of(object, 'spec', 'defaultBackend'));
  return [
    ...annotations.map((it) => ofSetting(it, OPAQUE, ` of ${describeObject(it.field.object)}`)),
    ...canaries.map((it) =>
      interceptor(`the default backend of the canary ${describeObject(it.object)}`, it, OPAQUE, it.value),
    ),
  ];
}

export function unknownsAt({ snapshot, controller }: Site, { ingress, inForce, sendsAs }: Claim): Interceptor[] {
  if (!ingress) return [];
  const errors = inForce.get('custom-http-errors');
  const canary = sendsAs && canaryOn(snapshot, controller.id, sendsAs.upstream);
  const open = [
    ...openAnnotationsOf(ingress).filter((it) => inForce.has(it.name) && !ON_THE_HOST.test(it.name) && it !== errors),
    ...(canary ? openAnnotationsOf(canary.steeredBy).filter(({ name }) => name.startsWith('canary-')) : []),
  ];
  // Where the controller is only guessed, another one may read its own annotations.
  const foreign = controller.evidence
    ? []
    : ofAnnotations(ingress.object).filter((it) => !annotationOf(it).startsWith(`${controller.settings.prefix}/`));
  return [
    ...open.map((it) => ofSetting(it, OPAQUE)),
    ...(errors ? [ofSetting(errors, { opaqueOnErrors: true })] : []),
    ...foreign,
  ];
}

export function ofSetting(setting: Setting, role: Role, whose = ''): Interceptor {
  return interceptor(describeSetting(setting) + whose, setting.field, role, setting.value);
}

function openAnnotationsOf({ annotations }: NginxIngress): Annotation[] {
  return [...annotations.values()].filter(({ isOpen }) => isOpen);
}
