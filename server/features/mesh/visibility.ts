// Follows SidecarScope and the exportTo indexes: https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/sidecar.go
import { Field } from '../../../common/field.ts';
import { type KubeObject, type Labels, namespaceOf } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import { covers, overlap } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { meshConfigOf } from './config.ts';

/** All about a proxy's pod that decides what it sees. */
export interface Viewpoint {
  readonly type: 'SIDECAR' | 'GATEWAY';
  readonly namespace: string;
  readonly labels: Labels;
}

/** Lower is older. An object that has not been created yet is the newest. */
export function ageRank(object: KubeObject): number {
  return Date.parse(object.metadata.creationTimestamp ?? '') || Number.MAX_SAFE_INTEGER;
}

/** Istio's order: by age, then name, then namespace. */
export function oldestFirst(objects: readonly KubeObject[]): KubeObject[] {
  return objects.toSorted(
    (a, b) =>
      ageRank(a) - ageRank(b) || byBytes(a.metadata.name, b.metadata.name) || byBytes(namespaceOf(a), namespaceOf(b)),
  );
}

export function exportFieldOf(object: KubeObject): Field {
  return object.kind === 'Service'
    ? Field.of(object, 'metadata', 'annotations', 'networking.istio.io/exportTo')
    : Field.of(object, 'spec', 'exportTo');
}

/** The namespaces that see a Service, ServiceEntry or VirtualService, with `.` written out. */
export function exportsOf(snapshot: Snapshot, object: KubeObject): string[] {
  const field = exportFieldOf(object);
  const written = (field.text()?.split(',') ?? field.texts()).map((it) => it.trim()).filter(Boolean);
  const { service, virtualService } = meshConfigOf(snapshot).defaultExportTo;
  const usual = object.kind === 'VirtualService' ? virtualService : service;
  return (written.length > 0 ? written : usual).map((it) => (it === '.' ? namespaceOf(object) : it));
}

export function isExportedToAll(snapshot: Snapshot, object: KubeObject): boolean {
  return exportsOf(snapshot, object).includes('*');
}

export function isExportedTo(snapshot: Snapshot, object: KubeObject, namespace: string): boolean {
  return exportsOf(snapshot, object).some((it) => it === '*' || it === namespace);
}

/** Lower comes first: a VirtualService that is kept to some namespaces outranks one for all. */
export function exportGroupOf(snapshot: Snapshot, object: KubeObject, namespace: string | undefined): number {
  if (isExportedToAll(snapshot, object)) return 2;
  return namespaceOf(object) === namespace ? 0 : 1;
}

/** The one Sidecar resource that applies to a pod. It inherits nothing from any other. */
export function sidecarResourceFor(snapshot: Snapshot, { namespace, labels }: Viewpoint): KubeObject | undefined {
  const selectorOf = (sidecar: KubeObject): Labels => Field.of(sidecar, 'spec', 'workloadSelector', 'labels').textMap();
  const isGeneral = (sidecar: KubeObject): boolean => Object.keys(selectorOf(sidecar)).length === 0;
  const own = oldestFirst(snapshot.list(Kind.Sidecar, namespace));
  return (
    own.find((it) => !isGeneral(it) && selects(selectorOfLabels(selectorOf(it)), labels)) ??
    own.find(isGeneral) ??
    oldestFirst(snapshot.list(Kind.Sidecar, meshConfigOf(snapshot).rootNamespace)).find(isGeneral)
  );
}

/** What one sidecar sees on one port. */
export interface Scope {
  readonly resource: KubeObject | undefined;
  readonly outboundMode: string;
  /** Whether it sees a Service or ServiceEntry under this name, or a VirtualService with these hosts. */
  imports(object: KubeObject, hosts: readonly string[]): boolean;
}

export function scopeOf(snapshot: Snapshot, viewpoint: Viewpoint, port: number | undefined): Scope {
  const resource = sidecarResourceFor(snapshot, viewpoint);
  const listeners = resource ? Field.of(resource, 'spec', 'egress').items() : [];
  const portOf = (listener: Field): number | undefined => listener.at('port', 'number').number();
  const listener = listeners.find((it) => portOf(it) === port) ?? listeners.find((it) => portOf(it) === undefined);
  const entries = (listeners.length > 0 ? (listener?.at('hosts').texts() ?? []) : ['*/*']).map((entry) => {
    const [scope = '', pattern = ''] = entry.replace(/^~(?=[^/])/, '').split('/');
    return { excludes: /^~[^/]/.test(entry), scope: scope === '.' ? viewpoint.namespace : scope, pattern };
  });
  const own = resource && Field.of(resource, 'spec', 'outboundTrafficPolicy', 'mode').text();
  return {
    resource,
    outboundMode: own ?? meshConfigOf(snapshot).outboundMode,
    imports: (object, hosts) => {
      const near = entries.filter(({ scope }) => scope === '*' || scope === namespaceOf(object));
      const fits = object.kind.startsWith('Service') ? covers : overlap;
      const isNamed = (host: string): boolean =>
        near.some(({ excludes, pattern }) => !excludes && fits(pattern, host)) &&
        !near.some(({ excludes, pattern }) => excludes && covers(pattern, host));
      return (
        (object.kind === 'HTTPRoute' || isExportedTo(snapshot, object, viewpoint.namespace)) && hosts.some(isNamed)
      );
    },
  };
}
