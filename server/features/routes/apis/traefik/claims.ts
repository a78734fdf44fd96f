import { perObject, without } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { sameJson } from '../../../../../common/json.ts';
import { type KubeObject, refOf } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { CHECK_CERTIFICATE, CHECK_DNS, EXTERNAL_DNS } from '../claims.ts';
import { INGRESS_CLASS_ANNOTATION } from '../ingress/paths.ts';
import { isTraefiksIngress, traefiksIn, traefiksReading } from './installations.ts';
import { chainedBy } from './middlewares.ts';
import { INGRESS_ROUTE_KINDS, MIDDLEWARE_KINDS, OLD_GROUP, TRAEFIK_SERVICE_KINDS } from './names.ts';
import { lookUp, type Reference, referenceAt } from './references.ts';
import { routersOf } from './routers.ts';
import { isTraefikService, membersOf } from './services.ts';
import { entryPointsFor } from './serving.ts';
import { isTraefiks } from './tables.ts';

export const traefikClaims: readonly Claim[] = [
  {
    kinds: INGRESS_ROUTE_KINDS,
    analysed: ['spec.routes|entryPoints|ingressClassName|tls', `metadata.annotations[${INGRESS_CLASS_ANNOTATION}]`],
    except: ['spec.tls.*'],
    withWhole: ['spec.tls.*', EXTERNAL_DNS],
    advice: { ...CHECK_DNS, 'spec.tls': CHECK_CERTIFICATE },
    doubt: (edit, comparison) =>
      movesToOldGroup(edit, comparison) ?? isOutOfSight(edit, comparison) ?? changesUnknownEntryPoint(edit, comparison),
  },
  {
    kinds: MIDDLEWARE_KINDS,
    analysed: ['spec'],
    namedAt: /middleware/i,
    doubt: (edit, comparison) => movesToOldGroup(edit, comparison) ?? isUnused(edit, comparison),
  },
  {
    kinds: TRAEFIK_SERVICE_KINDS,
    analysed: ['spec'],
    doubt: (edit, comparison) => movesToOldGroup(edit, comparison) ?? isUnused(edit, comparison),
  },
  {
    kinds: [Kind.Ingress],
    doubt: (edit, comparison) => changesCertificate(edit, comparison) ?? changesUnknownEntryPoint(edit, comparison),
  },
];

function movesToOldGroup({ after: object }: Edit, { before, after }: Comparison): string | undefined {
  if (!object?.apiVersion.startsWith(OLD_GROUP)) return undefined;
  const twin = { ...refOf(object), apiVersion: 'traefik.io/v1alpha1' };
  const isKnown = traefiksIn(after).some(({ options }) => options.isVersion2 || options.isVersion3);
  return before.find(twin) && !after.find(twin) && !isKnown
    ? `Traefik 3 does not read the group ${OLD_GROUP}, and Traefik’s version is not in view`
    : undefined;
}

/** Its requests are in no table, although they may well arrive: through a tunnel, or at a Traefik that is not in view. */
function isOutOfSight(edit: Edit, { before, after }: Comparison): string | undefined {
  const isReached = (snapshot: Snapshot, route: KubeObject): boolean =>
    traefiksReading(snapshot, route).some((traefik) =>
      routersOf(route, traefik.options).some((it) => entryPointsFor(traefik, it).some(({ ports }) => ports.length > 0)),
    );
  return versionsOf(edit).some((route) => isReached(before, route) || isReached(after, route))
    ? undefined
    : 'no port that is in view leads to it, so its requests were not compared';
}

/** Tables take such an entry point for one of the chart's, but it may have another port or audience, or be a misspelling. */
function changesUnknownEntryPoint({ before, after }: Edit, comparison: Comparison): string | undefined {
  if (!before || !after || !isTraefiks(comparison.after, after)) return undefined;
  const unknown = traefiksReading(comparison.after, after).flatMap(({ options, entryPoints }) => {
    const [was = [], is = []] = [before, after].map((route) =>
      routersOf(route, options).flatMap((it) => it.entryPoints.texts().map((name) => name.toLowerCase())),
    );
    const changed = options.areKnown ? [] : [...without(was, is), ...without(is, was)];
    return changed.filter((name) => entryPoints.every((it) => it.name !== name));
  });
  return unknown.length > 0
    ? `Traefik’s options are not in view, so nothing is known of its entry point ${listed([...new Set(unknown)], 'or')}`
    : undefined;
}

/** Traefik goes on serving HTTPS, with a certificate of its own that clients do not trust. */
function changesCertificate({ before, after }: Edit, comparison: Comparison): string | undefined {
  if (!before || !after || !isTraefiksIngress(comparison.after, after)) return undefined;
  const [was = [], is = []] = [before, after].map((it) => Field.of(it, 'spec', 'tls').items());
  const isKept = (old: Field): boolean =>
    is.some((it) => sameJson(it.value, old.value)) ||
    (old.at('hosts').exists &&
      old
        .at('hosts')
        .texts()
        .every((host) => is.some((it) => it.at('hosts').texts().includes(host))));
  return was.every(isKept) ? undefined : 'a host loses its certificate, and Traefik may have only its own for it';
}

function isUnused({ before: object }: Edit, { before }: Comparison): string | undefined {
  const stored = object && before.find(refOf(object));
  return !stored || objectsInUse(before).has(stored)
    ? undefined
    : 'no route in view uses it, so there were no requests to compare';
}

/** The Middlewares and TraefikServices to which some route leads. */
const objectsInUse = perObject((snapshot: Snapshot): ReadonlySet<KubeObject> => {
  const listOf = (...kinds: string[]): KubeObject[] => kinds.flatMap((kind) => snapshot.list(kind));
  const routers = listOf(...INGRESS_ROUTE_KINDS, Kind.Ingress)
    .filter((route) => isTraefiks(snapshot, route))
    .flatMap((route) => traefiksReading(snapshot, route).flatMap(({ options }) => routersOf(route, options)));
  const filters = listOf(Kind.HttpRoute)
    .flatMap((route) => Field.of(route, 'spec', 'rules').items())
    .flatMap((rule) => rule.at('filters').items());
  const used = new Set<KubeObject>();
  const add = (kinds: readonly string[], references: readonly Reference[]): void => {
    for (const found of references.map((it) => lookUp(snapshot, kinds, it)))
      if ('object' in found) used.add(found.object);
  };
  const addServices = (entries: readonly Field[]): void =>
    add(TRAEFIK_SERVICE_KINDS, entries.filter(isTraefikService).map(referenceAt));
  addServices(routers.flatMap(({ origin }) => origin.at('services').items()));
  add(MIDDLEWARE_KINDS, [
    ...routers.flatMap(({ middlewares }) => middlewares),
    ...filters
      .filter((it) => it.at('extensionRef', 'kind').text() === 'Middleware')
      .map((it) => referenceAt(it.at('extensionRef'))),
    ...traefiksIn(snapshot).flatMap(({ source, entryPoints }) =>
      entryPoints.flatMap(({ middlewares }) =>
        source ? middlewares.map((name) => ({ origin: Field.of(source), name })) : [],
      ),
    ),
  ]);
  for (const object of used) {
    add(MIDDLEWARE_KINDS, chainedBy(object).map(referenceAt));
    addServices(Object.values(membersOf(object)).flat());
  }
  return used;
});
