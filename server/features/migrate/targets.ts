// The class and the Gateways that hosts move to, and the routes that are there already.
import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf, namespacedName, namespaceOf } from '../../../common/object.ts';
import { didYouMean, listed, sortedUnique } from '../../../common/text.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { listenersOf, namesListener, parentRefsOf } from '../routes/apis/gateway-api/attachment.ts';
import { isRedirectToHttps } from '../routes/apis/gateway-api/tables.ts';
import { censusOf } from '../routes/apis/ingress/nginx/census.ts';
import { controllersIn, type NginxController } from '../routes/apis/ingress/nginx/controllers.ts';
import { objectsNaming } from '../routes/lookup/route-index.ts';
import { rulesOf } from '../routes/lookup/route-objects.ts';
import { USUAL_PORT } from '../routes/request.ts';
import type { HostTable } from '../routes/table/types.ts';
import { whyUnread } from '../routes/table/unread.ts';
import { candidateTables } from '../routes/trace/entry.ts';
import { dialectOf } from './dialect.ts';
import { classOf } from './nginx/hosts.ts';
import { hasOtherClass } from './write/gateway.ts';
import { freeName, slugOf } from './write/names.ts';

/** For a new Gateway that serves several namespaces. Not the controller's own, which goes with it. */
const SHARED_NAMESPACE = 'gateways';
const GATEWAY_NAME = /^([a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)\/([a-z\d](?:[a-z\d.-]{0,58}[a-z\d])?)$/;

export interface RoutesInPlace {
  /** `namespace/name`. */
  readonly gateway: string;
  readonly routes: readonly KubeObject[];
}

export function gatewayClassNamed(snapshot: Snapshot, name: string): KubeObject {
  const found = snapshot.get(Kind.GatewayClass, undefined, name);
  if (found) return found;
  const names = snapshot.list(Kind.GatewayClass).map(({ metadata }) => metadata.name);
  const unread = whyUnread(snapshot, Kind.GatewayClass);
  const others =
    names.length > 0
      ? `Those in view are ${listed(names, 'and', 50)}.${didYouMean(name, names)}`
      : `None is in view${unread ? `: ${unread}` : ''}. Add yours to your files or your draft.`;
  throw new UserError('NOT_FOUND', `There is no GatewayClass ${name}. ${others}`);
}

export function gatewayClassesIn(snapshot: Snapshot): { name: string; implementation: string; gateways: string[] }[] {
  return snapshot.list(Kind.GatewayClass).map((it) => ({
    name: it.metadata.name,
    implementation: dialectOf(it).name,
    gateways: gatewaysOfClass(snapshot, it.metadata.name).map(namespacedName),
  }));
}

export function gatewaysOfClass(snapshot: Snapshot, className: string): KubeObject[] {
  return snapshot.list(Kind.Gateway).filter((it) => Field.of(it, 'spec', 'gatewayClassName').text() === className);
}

/** One that exists must be of the class. */
export function gatewayNamed(snapshot: Snapshot, className: string, text: string): ServiceName {
  const [, namespace, name] = GATEWAY_NAME.exec(text) ?? [];
  if (!namespace || !name) throw new UserError('BAD_INPUT', `"${text}" is not a Gateway’s NAMESPACE/NAME.`);
  if (!hasOtherClass(snapshot, { namespace, name }, className)) return { namespace, name };
  const own = listed(gatewaysOfClass(snapshot, className).map(namespacedName), 'and', 20) || 'none';
  throw new UserError('BAD_INPUT', `Gateway ${text} is not of the class ${className}, whose Gateways are: ${own}.`);
}

/** Each controller gets a Gateway of its own, named after its class, since one may be public and another not. */
export function usualGatewayOf(snapshot: Snapshot, className: string, controller: NginxController): ServiceName {
  const wanted = usualNameOf(controller);
  const existing = gatewaysOfClass(snapshot, className).find(({ metadata }) => metadata.name === wanted);
  if (existing) return { namespace: namespaceOf(existing), name: wanted };
  const [only, another] = sortedUnique(
    censusOf(snapshot, controller.id).served.map(({ object }) => namespaceOf(object)),
  );
  const namespace = only && !another ? only : SHARED_NAMESPACE;
  return { namespace, name: freeName(wanted, (name) => hasOtherClass(snapshot, { namespace, name }, className)) };
}

/** The Gateways on which a controller's hosts may have routes already: the one that was named, or any but another controller's. */
export function gatewaysToSearch(
  snapshot: Snapshot,
  className: string,
  controller: NginxController,
  named: ServiceName | undefined,
): KubeObject[] {
  const isCalled = ({ metadata: { name } }: KubeObject, wanted: string): boolean =>
    name === wanted || name.replace(/-\d+$/, '') === wanted;
  const others = controllersIn(snapshot)
    .map(usualNameOf)
    .filter((name) => name !== usualNameOf(controller));
  return gatewaysOfClass(snapshot, className).filter((it) =>
    named
      ? namespaceOf(it) === named.namespace && isCalled(it, named.name)
      : !others.some((name) => isCalled(it, name)),
  );
}

/** A route for all hosts counts only on a listener for this one. A redirect to HTTPS alone does not make a host migrated. */
export function routesInPlace(
  snapshot: Snapshot,
  host: string,
  gateways: readonly KubeObject[],
): RoutesInPlace | undefined {
  const naming = (pattern: string): KubeObject[] =>
    objectsNaming(snapshot, pattern).filter(
      (it) => kindIdOf(it) === Kind.HttpRoute && !rulesOf(it).every((rule) => isRedirectToHttps({ rule })),
    );
  const [own, general] = gateways.length > 0 ? [naming(host), naming('*')] : [[], []];
  const found = gateways.map((gateway) => {
    const parentsOf = (route: KubeObject): ReturnType<typeof parentRefsOf> =>
      parentRefsOf(route).filter(
        (it) => it.kind === Kind.Gateway && `${it.namespace}/${it.name}` === namespacedName(gateway),
      );
    const isOnOwnListener = (route: KubeObject): boolean =>
      parentsOf(route).some((parent) =>
        listenersOf(gateway).some((it) => it.hostname === host && namesListener(parent, it)),
      );
    const routes = [...new Set([...own.filter((it) => parentsOf(it).length > 0), ...general.filter(isOnOwnListener)])];
    return { gateway: namespacedName(gateway), routes };
  });
  return found.filter(({ routes }) => routes.length > 0).sort((a, b) => b.routes.length - a.routes.length)[0];
}

/** A Gateway's tables for a host name, on the usual ports of HTTP and HTTPS. */
export function usualTablesAt(snapshot: Snapshot, gateway: string, authority: string): (HostTable | undefined)[] {
  return (['http', 'https'] as const).map(
    (scheme) => candidateTables(snapshot, { scheme, port: USUAL_PORT[scheme], authority }, gateway)[0],
  );
}

function usualNameOf(controller: NginxController): string {
  return slugOf(classOf(controller)) || 'ingress';
}
