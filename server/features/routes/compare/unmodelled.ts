import { uniqueBy } from '../../../model/collections.ts';
import { sameJson } from '../../../model/digest.ts';
import { Field, valueAt } from '../../../model/field.ts';
import { Kind } from '../../../model/kinds.ts';
import {
  describeObject,
  groupOf,
  type KindId,
  type KubeObject,
  keyOf,
  kindIdOf,
  refOf,
} from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { OWNER_KINDS, obstaclesOf } from '../knative/controllers.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import { parentRefsOf } from '../table/gateway-api/attachment.ts';
import { isModelledFilter } from '../table/istio/envoy-filters.ts';
import type { Sides } from './addresses.ts';

/** Groups whose objects act on requests in proxies. */
const PROXY_GROUPS =
  /(^|\.)(istio\.io|gateway\.networking\.(x-)?k8s\.io|traefik\.io|envoyproxy\.io|projectcontour\.io|konghq\.com|nginx\.org|route\.openshift\.io)$/;

const inList =
  (list: string, ...keys: string[]) =>
  (object: KubeObject): unknown =>
    Field.of(object, 'spec', list)
      .items()
      .filter((item) => keys.some((key) => item.at(key).exists))
      .map((item) => keys.map((key) => item.at(key).value ?? null));
const fields =
  (...keys: string[]) =>
  (object: KubeObject): unknown =>
    keys.map((key) => valueAt(object, ['spec', key]) ?? null);

interface Gap {
  readonly what: string;
  readonly read: (object: KubeObject) => unknown;
  /** Creating or deleting such an object shows in the tables. */
  readonly editsOnly?: boolean;
}

/** For each kind that the tables are made from: what they leave out. */
const GAPS = new Map<KindId, Gap | undefined>([
  [Kind.VirtualService, { what: 'tcp or tls rules', read: fields('tcp', 'tls') }],
  [
    Kind.IstioGateway,
    { what: 'TLS settings', read: (it) => withoutRedirects(inList('servers', 'tls')(it)), editsOnly: true },
  ],
  [
    Kind.Gateway,
    {
      what: 'class, addresses or TLS settings',
      read: (it) => [fields('gatewayClassName', 'addresses', 'tls')(it), inList('listeners', 'tls')(it)],
      editsOnly: true,
    },
  ],
  [Kind.Ingress, { what: 'certificates', read: inList('tls', 'secretName'), editsOnly: true }],
  [
    Kind.ServiceEntry,
    {
      what: 'endpoints or resolution',
      read: fields('endpoints', 'resolution', 'workloadSelector', 'ports', 'exportTo'),
      editsOnly: true,
    },
  ],
  [Kind.DestinationRule, { what: 'scope', read: fields('exportTo', 'workloadSelector'), editsOnly: true }],
  [Kind.HttpRoute, undefined],
  [Kind.ReferenceGrant, undefined],
]);

/** Changes that may move requests in ways that the tables cannot show. */
export function unmodelledChanges(sides: Sides<Snapshot>, changed: readonly KubeObject[]): string[] {
  return uniqueBy(changed, keyOf).flatMap((object) => {
    const [before, after] = sides.map((side) => side.find(refOf(object)));
    if (isControllerGenerated(object) || (before && after && sameJson(before.spec ?? null, after.spec ?? null)))
      return [];
    const reason = knativeGap(sides[1], before, after) ?? proxyGap(object, before, after);
    return reason ? [`${describeObject(object)} ${reason}.`] : [];
  });
}

function proxyGap(
  object: KubeObject,
  before: KubeObject | undefined,
  after: KubeObject | undefined,
): string | undefined {
  const kind = kindIdOf(object);
  const versions = [before ?? [], after ?? []].flat();
  if (versions.flatMap(parentRefsOf).some((parent) => parent.kind !== Kind.Gateway)) {
    return 'is attached to something other than a Gateway, which is not modelled';
  }
  if (!GAPS.has(kind)) {
    const isModelled = kind === Kind.EnvoyFilter && versions.every(isModelledFilter);
    return PROXY_GROUPS.test(groupOf(object.apiVersion)) && !isModelled
      ? 'changes, and what it does to requests is not modelled'
      : undefined;
  }
  const gap = GAPS.get(kind);
  if (!gap || (gap.editsOnly && versions.length < 2)) return undefined;
  const [was, is] = [before, after].map((version) => gap.read(version ?? { ...object, spec: {} }));
  return sameJson(was, is) ? undefined : `changes its ${gap.what}, which we do not model`;
}

function knativeGap(
  snapshot: Snapshot,
  before: KubeObject | undefined,
  after: KubeObject | undefined,
): string | undefined {
  if (!after) return undefined;
  const [obstacle] = OWNER_KINDS.includes(kindIdOf(after)) ? obstaclesOf(snapshot, after) : [];
  if (obstacle) return `is held back, so its requests may move later: ${obstacle.reason}`;
  const makesRevisions = kindIdOf(after) === Kind.KnativeService || kindIdOf(after) === Kind.KnativeConfiguration;
  if (!makesRevisions || !before || sameJson(fields('template')(before), fields('template')(after))) return undefined;
  const targets = Field.of(after, 'spec', 'traffic').items();
  const followsLatest = targets.length === 0 || targets.some((target) => !target.at('revisionName').exists);
  return followsLatest
    ? "makes a new Revision, which takes over the latest one's requests once it is ready"
    : undefined;
}

/** The HTTPS redirect is the one TLS setting that the tables hold. */
function withoutRedirects(settings: unknown): unknown {
  const text = JSON.stringify(settings, (key, value: unknown) => (key === 'httpsRedirect' ? undefined : value));
  return (JSON.parse(text) as object[][]).flat().filter((tls) => Object.keys(tls).length > 0);
}
