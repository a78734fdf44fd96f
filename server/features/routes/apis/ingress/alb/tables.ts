// A balancer takes the first rule that fits, and no host is more specific than another:
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/225f445/pkg/ingress/model_build_listener_rules.go

import { groupBy, uniqueBy } from '../../../../../../common/collections.ts';
import { Field } from '../../../../../../common/field.ts';
import { describeObject, type KubeObject, namespacedName, namespaceOf } from '../../../../../../common/object.ts';
import { bestPattern } from '../../../../../model/kube/hosts.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { RouteFinder } from '../../../table/extension-points.ts';
import { type Interceptor, interceptor, sourceRangeRole } from '../../../table/interceptor.ts';
import { FIRST_BY_NAME, LISTED_FIRST, ranked } from '../../../table/ranking.ts';
import { implicitRow } from '../../../table/rows.ts';
import type { Criterion, HostTable, Row, Rule } from '../../../table/types.ts';
import { annotationOf, ofAnnotations } from '../annotations.ts';
import { readDestination, readIngress } from '../paths.ts';
import { rolloutBehind } from './actions.ts';
import { ALB_ANNOTATIONS, annotationAt, USE_ANNOTATION } from './annotations.ts';
import {
  entryOf,
  groupListenersOf,
  isAlbIngress,
  type Listener,
  listenersOf,
  parameterOf,
  sslRedirectOf,
} from './balancers.ts';
import { alternativesOf, backendNameAt, hostTaking } from './conditions.ts';

const CRITERIA: readonly Criterion[] = [
  { reason: 'is no default backend' },
  { reason: 'is in an Ingress with a lower group.order' },
  FIRST_BY_NAME,
  { reason: 'is in an earlier rule' },
  { reason: 'has a path type that comes first: Exact, then Prefix' },
  { reason: 'has a longer prefix' },
  LISTED_FIRST,
];
const USUAL_LISTENERS: readonly Listener[] = [
  { scheme: 'http', port: 80 },
  { scheme: 'https', port: 443 },
];
const IN_THE_TABLE =
  /\/(listen-ports|ssl-redirect|group\.(name|order)|use-regex-path-match|(actions|conditions)\.[^:]*)(:|$)/;

export function albTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const ingresses = routes.covering(host, Kind.Ingress).filter((it) => isAlbIngress(snapshot, it));
  return [...groupBy(ingresses, (it) => entryOf(snapshot, it).id).values()].flatMap((members) => {
    const first = members[0] as KubeObject;
    const redirect = sslRedirectOf(snapshot, first);
    const ownListenersOf = (it: KubeObject): readonly Listener[] => listenersOf(snapshot, it) ?? USUAL_LISTENERS;
    const listeners = [...members.flatMap(ownListenersOf), ...(redirect ? groupListenersOf(snapshot, first) : [])];
    const unread = members.find((it) => !listenersOf(snapshot, it));
    const patterns = members.flatMap(readIngress).flatMap((it) => hostTaking(fieldOf(it), it.host, host) ?? []);
    return uniqueBy(patterns.length > 0 ? listeners : [], ({ port }) => port).flatMap(({ scheme, port }) => {
      const listening = members.filter((it) => ownListenersOf(it).some((listener) => listener.port === port));
      const rows =
        redirect && scheme === 'http'
          ? [redirectRow(redirect, first)]
          : ranked(listening.flatMap((it) => rowsOf(snapshot, it, host, scheme)));
      const table = {
        entry: entryOf(snapshot, first),
        scheme,
        port,
        servicePorts: [],
        virtualHost: bestPattern(patterns, host) ?? '*',
        rows,
        criteria: CRITERIA,
        knowsListeners: true,
        leftOut: [],
        assumptions: [],
        unknown: unread && `The listen-ports of ${describeObject(unread)} cannot be read.`,
      };
      return rows.length > 0 ? [table] : [];
    });
  });
}

function fieldOf({ rule: { origin } }: Pick<Row, 'rule'>): Field {
  return Field.of(origin.object, ...origin.path);
}

function redirectRow(setting: Field, owner: KubeObject): Row {
  const redirect = { status: 301, scheme: 'https', port: Number(setting.value) };
  return { ...implicitRow('ALB', setting, 'HTTPS redirect', { type: 'redirect', redirect }), owner };
}

function rowsOf(snapshot: Snapshot, owner: KubeObject, host: string, scheme: Listener['scheme']): Row[] {
  const order = Number(annotationAt(owner, 'group.order').text()) || 0;
  return readIngress(owner).flatMap((path, position) => {
    const origin = fieldOf(path);
    if (!hostTaking(origin, path.host, host)) return [];
    const written = { ...path.rule, ...awaitedAction(snapshot, origin) };
    const { action, traits, implicit } = written;
    // Such an action is written for the plain listener, and the controller leaves it out where it would loop.
    if (
      action.type === 'redirect' &&
      action.redirect.scheme === scheme &&
      !action.redirect.host &&
      !action.redirect.path
    )
      return [];
    const type = ['Exact', 'Prefix', undefined].findIndex((it) => !it || it === origin.at('pathType').text());
    const rule = {
      ...written,
      api: 'ALB',
      traits: traits.filter((it) => it.includes(ALB_ANNOTATIONS) && !IN_THE_TABLE.test(it)),
    } as const;
    const rank = [
      Number(!!implicit),
      order,
      namespacedName(owner),
      Number(origin.path[2] ?? 0),
      type,
      type === 1 ? -path.length : 0,
      position,
    ];
    const interceptors = interceptorsAt(snapshot, origin, scheme);
    return (implicit ? [[]] : alternativesOf(origin)).map((conditions) => ({
      rule,
      match: { origin, conditions },
      owner,
      rank,
      interceptors,
    }));
  });
}

/** Argo Rollouts adds the action itself. Between rollouts, it sends everything to the stable Service. */
function awaitedAction(snapshot: Snapshot, path: Field): Partial<Rule> | undefined {
  const { object } = path;
  const rollout =
    path.at('backend', 'service', 'port', 'name').text() === USE_ANNOTATION &&
    rolloutBehind(snapshot, object, backendNameAt(path));
  if (!rollout) return undefined;
  const port = Field.of(rollout.object, 'spec', 'strategy', 'canary', 'trafficRouting', 'alb', 'servicePort').number();
  const target = { type: 'service', namespace: namespaceOf(object), name: rollout.stable } as const;
  const destinations = [{ ...readDestination(path.at('backend')), target, port }];
  return { action: { type: 'forward', destinations }, backendRefs: destinations };
}

/** A balancer asks for a login only on HTTPS, and the controller reads no other's annotations. */
function interceptorsAt(snapshot: Snapshot, path: Field, scheme: Listener['scheme']): Interceptor[] {
  const ranges = parameterOf(snapshot, path.object, 'inboundCIDRs');
  const own = ofAnnotations(path.object).filter((it) => {
    const name = annotationOf(it);
    const isOfAnother = name.includes('/transforms.') && name !== `${ALB_ANNOTATIONS}transforms.${backendNameAt(path)}`;
    const isIdle = scheme === 'http' && (it.guard === 'AUTHENTICATION' || it.guard === 'CLIENT_CERTIFICATE');
    return name.startsWith(ALB_ANNOTATIONS) && !IN_THE_TABLE.test(name) && !isOfAnother && !isIdle;
  });
  return ranges?.exists
    ? [...own, interceptor(describeObject(ranges.object), ranges, sourceRangeRole(ranges.texts()), ranges.value)]
    : own;
}
