import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf } from '../../../../../common/object.ts';
import { onEach } from '../../../../model/checks.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { RouteApi, RouteKind, WrittenRule } from '../../table/extension-points.ts';
import type { Destination, Rule } from '../../table/types.ts';
import { classReasons } from '../ingress/obstacles.ts';
import { traefikCatalogue } from './catalogue.ts';
import { checkLoops, checkServed } from './checks.ts';
import { traefikClaims } from './claims.ts';
import { isTraefiksIngress, traefiksIn, traefiksReading } from './installations.ts';
import { stateOfLoginServices } from './login-services.ts';
import {
  INGRESS_ROUTE_KINDS,
  MIDDLEWARE_KINDS,
  TLS_OPTION_KINDS,
  TRAEFIK_SERVICE_KINDS,
  TRANSPORT_KINDS,
} from './names.ts';
import { namesMeant, referenceAt } from './references.ts';
import { writtenRoutersOf } from './routers.ts';
import { destinationAt, destinationsAt, isTraefikService, membersOf } from './services.ts';
import { isTraefiks, traefikTables } from './tables.ts';

const rulesOfRoute = perObject((route: KubeObject): readonly WrittenRule[] =>
  writtenRoutersOf(route).map(({ origin, match, alternatives }) => ({
    rule: ruleAt(origin, destinationsAt(origin.at('services'))),
    matches: alternatives.map(({ conditions }) => ({ origin: match, conditions })),
    hosts: alternatives.map(({ under }) => under),
  })),
);

const rulesOfService = perObject((service: KubeObject): readonly WrittenRule[] => {
  const { serving, others } = membersOf(service);
  const [destinations = [], mirrors = []] = [serving, others].map((list) => list.map((it) => destinationAt(it)));
  return [{ rule: ruleAt(Field.of(service, 'spec'), destinations, mirrors), matches: [] }];
});

export const traefikKinds: readonly RouteKind[] = [
  ...INGRESS_ROUTE_KINDS.map(
    (kind): RouteKind => ({
      kind,
      api: 'TRAEFIK',
      hostsOf: (route) =>
        writtenRoutersOf(route).flatMap(({ alternatives }) => alternatives.flatMap((it) => [it.under, ...it.notHosts])),
      rulesOf: rulesOfRoute,
      delegatesOf: (route) =>
        namedAmong(writtenRoutersOf(route).flatMap(({ origin }) => origin.at('services').items())),
    }),
  ),
  ...TRAEFIK_SERVICE_KINDS.map(
    (kind): RouteKind => ({
      kind,
      api: 'TRAEFIK',
      hostsOf: () => [],
      rulesOf: rulesOfService,
      delegatesOf: (service) => namedAmong(Object.values(membersOf(service)).flat()),
    }),
  ),
];

export const traefikApi: RouteApi = {
  name: 'TRAEFIK',
  analyses: MIDDLEWARE_KINDS,
  reads: [...TLS_OPTION_KINDS, ...TRANSPORT_KINDS],
  writeStages: { GATEWAYS: [...MIDDLEWARE_KINDS, ...TRAEFIK_SERVICE_KINDS, ...TLS_OPTION_KINDS, ...TRANSPORT_KINDS] },
  claims: traefikClaims,
  catalogue: traefikCatalogue,
  checks: [
    onEach([...INGRESS_ROUTE_KINDS, Kind.Ingress], [checkServed]),
    onEach([...MIDDLEWARE_KINDS, ...TRAEFIK_SERVICE_KINDS], [checkLoops]),
  ],
  takesOver: isTraefiksIngress,
  tablesOf: traefikTables,
  sharedSettingsIn: (snapshot) => [
    traefiksIn(snapshot).map(({ source, ...settings }) => settings),
    stateOfLoginServices(snapshot),
    TRANSPORT_KINDS.flatMap((kind) => snapshot.list(kind)).map((it) => [keyOf(it), it.spec]),
  ],
  entryPointsIn: (snapshot) =>
    [...INGRESS_ROUTE_KINDS, Kind.Ingress]
      .flatMap((kind) => snapshot.list(kind))
      .flatMap((route) => (isTraefiks(snapshot, route) ? traefiksReading(snapshot, route) : []))
      .map(({ entry }) => entry),
  obstaclesAt: (snapshot, _, { owner }) => (kindIdOf(owner) === Kind.Ingress ? classReasons(snapshot, owner) : []),
};

function ruleAt(origin: Field, destinations: readonly Destination[], mirrors: readonly Destination[] = []): Rule {
  const backendRefs = [...destinations, ...mirrors].filter(({ target }) => target.type === 'service');
  return { api: 'TRAEFIK', origin, action: { type: 'forward', destinations }, backendRefs, traits: [] };
}

function namedAmong(entries: readonly Field[]): ServiceName[] {
  return entries.filter(isTraefikService).map(referenceAt).flatMap(namesMeant);
}
