import { uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import { type Traefik, traefiksIn, traefiksReading, whyNotRead } from './installations.ts';
import { chainedBy } from './middlewares.ts';
import { MIDDLEWARE_KINDS, TRAEFIK_SERVICE_KINDS } from './names.ts';
import { type Fault, lookUp, referenceAt } from './references.ts';
import { routersOf } from './routers.ts';
import { isTraefikService, membersOf } from './services.ts';
import { entryPointsFor, missingEntryPoints, servingOf } from './serving.ts';
import { isTraefiks } from './tables.ts';

/** Of several Traefiks that read a route, it is enough that one serves it. */
export function checkServed(snapshot: Snapshot, route: KubeObject): Finding[] {
  if (!isTraefiks(snapshot, route)) return [];
  const [first, ...others] = traefiksReading(snapshot, route).map((traefik) => faultsOf(snapshot, traefik, route));
  if (!first) {
    const reasons = traefiksIn(snapshot).map((it) => whyNotRead(snapshot, it, route));
    const message = `No Traefik reads ${describeObject(route)}. ${reasons.join(' ')}`;
    return [report('traefik/route-not-served', Field.of(route, 'metadata', 'name'), { message })];
  }
  return first
    .filter((_, index) => others.every((lists) => lists[index]?.length))
    .flat()
    .flatMap(({ code, origin, subject, reason }) => {
      const loss =
        origin.object === route
          ? `A route of ${describeObject(route)} serves nothing`
          : 'The routes that lead here serve nothing';
      return code ? report(code, origin, { subject, message: `${reason} ${loss}.` }) : [];
    });
}

/** For each of its routers. */
function faultsOf(snapshot: Snapshot, traefik: Traefik, route: KubeObject): Fault[][] {
  return routersOf(route, traefik.options).map((router, _, siblings) => {
    const entryPoints = entryPointsFor(traefik, router);
    if (entryPoints.length === 0) return [missingEntryPoints(traefik, router)];
    const faults = entryPoints.flatMap((at) => servingOf(snapshot, traefik, at, router, siblings).faults);
    return uniqueBy(faults, ({ reason }) => reason);
  });
}

/** A chain or a TraefikService does not lead back to itself. */
export function checkLoops(snapshot: Snapshot, start: KubeObject): Finding[] {
  const isChain = MIDDLEWARE_KINDS.includes(kindIdOf(start));
  const referencesOf = (object: KubeObject): Field[] =>
    isChain ? chainedBy(object) : Object.values(membersOf(object)).flat().filter(isTraefikService);
  const targetsOf = (reference: Field): KubeObject[] => {
    const found = lookUp(snapshot, isChain ? MIDDLEWARE_KINDS : TRAEFIK_SERVICE_KINDS, referenceAt(reference));
    return 'object' in found ? [found.object] : [];
  };
  return referencesOf(start).flatMap((reference) => {
    const ways = new Map(targetsOf(reference).map((it) => [it, [] as string[]]));
    // A map's iterator sees what is added meanwhile.
    for (const [object, way] of ways) {
      if (object === start) {
        const through = way.length > 0 ? `, through ${listed(way)}` : '';
        const message = `${describeObject(start)} leads back to itself${through}, so Traefik drops every route that uses it.`;
        return report('traefik/reference-loop', reference, { subject: referenceAt(reference).name, message });
      }
      for (const next of referencesOf(object).flatMap(targetsOf))
        if (!ways.has(next)) ways.set(next, [...way, object.metadata.name]);
    }
    return [];
  });
}
