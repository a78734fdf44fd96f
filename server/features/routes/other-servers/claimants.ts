import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, isRecord, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { isNamedKind, Kind } from '../../../model/kube/kinds.ts';
import { bearingOf } from '../../../model/kube/known-kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import type { OtherDefinition, UnreadFile } from '../../../model/manifests/unread.ts';
import { provenanceOf } from '../../../model/provenance.ts';
import { deriveSummary } from '../../../model/snapshot/derive.ts';
import { chartsOf, type Release, unrenderedReleases } from '../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { annotationsOf } from '../apis/ingress/paths.ts';
import { HOST_KINDS, hostsNamedBy, routeKindOf } from '../lookup/route-objects.ts';
import { wholeProxyOf } from '../lookup/whole-proxies.ts';
import { describeBackendsOf } from './foreign-backends.ts';
import { foreignHostsOf, isStillForeign, KINDS_WITH_FOREIGN_HOSTS } from './foreign-routes.ts';
import { type Claimant, claimOn, type HostClaim, isLiteral, ON_ANY_HOST } from './host-claim.ts';
import { mentionsIn, mentionsInText, SERVING_KEY } from './mentions.ts';

const RENDER_IT = 'Render it, and give Signalbox the result.';
const ROUTE_KEY = /ingress|route/i;
const DNS_OR_CERTIFICATE_CHART =
  /^(external-dns|coredns|k8s[-_]gateway|node-?local-?dns|.*-ddns|cert-manager(-(webhook|csi|approver|istio).*)?|trust-manager|.*-issuers?)$/;

/** Everything in view, outside the route tables, that could serve some host. */
export const claimantsIn = deriveSummary((snapshot: Snapshot): readonly Claimant[] => {
  const kinds = snapshot.kinds();
  const objectsOf = (wanted: (kind: string) => boolean): KubeObject[] =>
    kinds.filter(wanted).flatMap((kind) => snapshot.list(kind));
  return [
    ...objectsOf((kind) => KINDS_WITH_FOREIGN_HOSTS.includes(kind))
      .filter((it) => isStillForeign(snapshot, it))
      .map(asForeignRoute)
      .filter(({ claims }) => claims.length > 0)
      .map((it) => withBackends(snapshot, it)),
    ...objectsOf((kind) => HOST_KINDS.includes(kind) || kind === Kind.DomainMapping)
      .filter((it) => routeKindOf(it)?.hostsAsServed?.(snapshot, it).some(hasPlaceholder) ?? true)
      .map(asRouteWithVariables),
    ...snapshot
      .list(Kind.Ingress)
      .filter((it) => !wholeProxyOf(snapshot, it))
      .map(asIngressWithAliases),
    ...unrenderedReleases(snapshot)
      .filter((it) => !servesNoHost(snapshot, it))
      .map(asRelease),
    ...objectsOf((kind) => bearingOf(kind) === 'UNKNOWN' && !KINDS_WITH_FOREIGN_HOSTS.includes(kind)).map(asUnknown),
    ...snapshot
      .list('Kustomization.kustomize.toolkit.fluxcd.io')
      .filter((it) => !provenanceOf(it)?.output)
      .map(asFluxPatches),
    ...snapshot.otherDefinitions().map(asOtherDefinition),
    ...snapshot.unreadFiles().map(asUnreadFile),
  ].filter(({ claims }) => claims.length > 0);
});

function claimant(object: KubeObject, rest: Omit<Claimant, 'name' | 'object'>): Claimant {
  return { name: describeObject(object), object, ...rest };
}

const asForeignRoute = perObject((route: KubeObject) =>
  claimant(route, {
    cause: 'NOT_MODELLED',
    why: HOST_KINDS.includes(kindIdOf(route))
      ? 'is attached in a way that is not modelled'
      : 'is a kind of route that is not modelled',
    claims: foreignHostsOf(kindIdOf(route), route).map((host) => claimOn(host)),
  }),
);

function withBackends(snapshot: Snapshot, route: Claimant): Claimant {
  const backends = route.object && describeBackendsOf(snapshot, route.object);
  return backends ? { ...route, why: `${route.why}, has ${backends} behind it` } : route;
}

const asRouteWithVariables = perObject((route: KubeObject) =>
  claimant(route, {
    cause: 'NOT_RENDERED',
    why: 'has a variable in its host',
    remedy: 'Fill the variable in.',
    claims: (kindIdOf(route) === Kind.DomainMapping ? [route.metadata.name] : hostsNamedBy(route))
      .filter(hasPlaceholder)
      // Istio takes a name with no dot for a Service's, which one whole variable need not be.
      .map((host) => claimOn(host.replace(/(?<=[})])\.[^.]+\.svc\.cluster\.local$/, ''))),
  }),
);

const asIngressWithAliases = perObject((ingress: KubeObject) => {
  const aliases = annotationsOf(ingress).flatMap(([name, value]) => {
    if (/\/(server-alias|host-aliases)$/.test(name)) return value.split(/[\s,]+/).map((it) => it.replace(/^~.*/, '*'));
    const twins = hostsNamedBy(ingress).map((host) => (host.startsWith('www.') ? host.slice(4) : `www.${host}`));
    return name.endsWith('/from-to-www-redirect') && value !== 'false' ? twins : [];
  });
  return claimant(ingress, {
    cause: 'NOT_MODELLED',
    why: 'takes further hosts by an annotation that is not modelled',
    claims: aliases.map((alias) => claimOn(alias, false)),
  });
});

/** Such a chart names the hosts that others serve, unless its values bring a route of their own. */
function servesNoHost(snapshot: Snapshot, { object, values }: Release): boolean {
  const charts = chartsOf(snapshot, object);
  if (charts.length === 0 || !charts.every((it) => DNS_OR_CERTIFICATE_CHART.test(it))) return false;
  const text = JSON.stringify(values.map(({ value }) => value ?? null));
  return !/kind\W+\w*(Ingress|Route|VirtualService|Proxy)\b/.test(text);
}

const asRelease = perObject(({ object, names: [name = ''], values, hasOtherValues, isOpaque }: Release) => {
  const filledIn = JSON.stringify(values.map(({ value }) => value ?? null)).replace(
    /\{\{-?\s*\.Release\.Name\s*-?\}\}/g,
    () => JSON.stringify(name).slice(1, -1),
  );
  const tree: unknown = JSON.parse(filledIn);
  const isOpen = hasOtherValues || asksForRouteWithNoHost(tree);
  return claimant(object, {
    cause: 'NOT_RENDERED',
    why: isOpaque ? 'deploys manifests that are not rendered' : 'installs a chart that is not rendered',
    remedy: provenanceOf(object)?.output ? '`signalbox render` says why.' : RENDER_IT,
    claims: [...withHostsUnderDomains(mentionsIn(tree, SERVING_KEY), name), ...(isOpen ? [ON_ANY_HOST] : [])],
  });
});

/** Given a domain, a chart often serves a host of its own name under it. */
function withHostsUnderDomains(claims: readonly HostClaim[], name: string): HostClaim[] {
  const domains = claims.filter((claim) => claim.isDirect && isLiteral(claim) && !claim.pattern.startsWith(`${name}.`));
  return [...claims, ...domains.map(({ pattern }) => claimOn(`*.${pattern}`))];
}

/** The chart's own default then names the host. */
function asksForRouteWithNoHost(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(asksForRouteWithNoHost);
  if (!isRecord(value)) return false;
  return Object.entries(value).some(([key, item]) =>
    ROUTE_KEY.test(key) && isRecord(item) && item.enabled === true
      ? mentionsIn(item).every((claim) => !claim.isDirect && isLiteral(claim))
      : asksForRouteWithNoHost(item),
  );
}

const asUnknown = perObject((object: KubeObject) => {
  const { apiVersion, kind, metadata, ...content } = object;
  const claims = mentionsIn([metadata.name, content]).map((claim) =>
    isLiteral(claim) ? claimOn(claim.pattern) : claim,
  );
  return claimant(object, { cause: 'NOT_MODELLED', why: 'is of a kind that Signalbox does not know', claims });
});

const asFluxPatches = perObject((kustomization: KubeObject) =>
  claimant(kustomization, {
    cause: 'NOT_RENDERED',
    why: 'has patches and variables that are not applied',
    remedy: RENDER_IT,
    claims: ['patches', 'postBuild'].flatMap((key) => mentionsIn(Field.of(kustomization, 'spec', key).value)),
  }),
);

const asOtherDefinition = perObject(({ object, file, usedFile }: OtherDefinition): Claimant => {
  const kind = kindIdOf(object);
  return {
    name: `${describeObject(object)} in ${file}`,
    cause: 'NOT_READ',
    why: `is left out, as ${usedFile} defines it too`,
    remedy: 'Read one environment at a time.',
    file,
    claims: HOST_KINDS.includes(kind)
      ? hostsNamedBy(object).map((host) => claimOn(host))
      : mentionsIn(isNamedKind(kind) || bearingOf(kind) === 'HARMLESS' ? undefined : object.spec),
  };
});

const asUnreadFile = perObject(({ file, text, why }: UnreadFile): Claimant => {
  const isBroken = why === 'UNREADABLE' || why === 'ENCRYPTED';
  const holdsRoute = /^\s*kind:\s*["']?\w*(Ingress|Route|VirtualService)\b/m.test(text);
  // A template's host comes from values, which speak for themselves; a program can compute any.
  const isOpen = why === 'ENCRYPTED' || (why === 'PROGRAM' && ROUTE_KEY.test(text));
  const mentions = why === 'CHART' ? [] : mentionsInText(text);
  return {
    name: file,
    cause: isBroken ? 'NOT_READ' : 'NOT_RENDERED',
    why: isBroken ? 'could not be read' : 'is not rendered',
    remedy: isBroken ? undefined : RENDER_IT,
    file,
    claims: [
      ...mentions.filter((claim) => holdsRoute || /[a-z]{2}$|^[a-z]/.test(claim.pattern)),
      ...(isOpen ? [ON_ANY_HOST] : []),
    ],
  };
});
