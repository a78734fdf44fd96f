export type JsonRecord = Readonly<Record<string, unknown>>;
export type Labels = Readonly<Record<string, string>>;

export interface OwnerReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly uid?: string;
  readonly controller?: boolean;
}

export interface Metadata {
  readonly name: string;
  /** Absent exactly when the kind is cluster-scoped. */
  readonly namespace?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly generation?: number;
  readonly creationTimestamp?: string;
  readonly deletionTimestamp?: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences?: readonly OwnerReference[];
  readonly [field: string]: unknown;
}

/** Plain JSON, never mutated. Only the identity and metadata have a checked shape: read the rest through `Field`. */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: Metadata;
  readonly [field: string]: unknown;
}

export interface ObjectRef {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string | undefined;
  readonly name: string;
}

/** A kind whatever its version, as kubectl spells it: `Service`, `Service.serving.knative.dev`. */
export type KindId = string;

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

export function kindIdOf({ apiVersion, kind }: Pick<ObjectRef, 'apiVersion' | 'kind'>): KindId {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

export function refOf({ apiVersion, kind, metadata }: KubeObject): ObjectRef {
  return { apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
}

/** As GraphQL has it, where a namespace that is absent may be null. */
export type NullableRef = Omit<ObjectRef, 'namespace'> & { readonly namespace?: string | null | undefined };

/** Equal for two references exactly when they name the same object. */
export function keyOfRef(ref: NullableRef): string {
  return `${kindIdOf(ref)}/${ref.namespace ?? ''}/${ref.name}`;
}

/** The key as a file's path, with no empty step for a cluster-scoped object: `Node/a`. */
export function pathOfRef(ref: NullableRef): string {
  return keyOfRef(ref).replace('//', '/');
}

export function keyOf(object: KubeObject): string {
  return keyOfRef(refOf(object));
}

/** For an object of a namespaced kind. */
export function namespaceOf(object: KubeObject): string {
  return object.metadata.namespace ?? 'default';
}

/** `shop/web`, or the name alone where the kind is cluster-scoped. */
export function namespacedName({ metadata: { namespace, name } }: KubeObject): string {
  return namespace === undefined ? name : `${namespace}/${name}`;
}

const KIND_PREFIXES: Readonly<Record<string, string>> = {
  'Service.serving.knative.dev': 'Knative ',
  'Route.serving.knative.dev': 'Knative ',
  'Ingress.networking.internal.knative.dev': 'Knative ',
  'Gateway.networking.istio.io': 'Istio ',
};

/** The kind in words, told apart from other groups' kinds of the same name. */
export function kindLabel(ref: Pick<ObjectRef, 'apiVersion' | 'kind'>): string {
  return `${KIND_PREFIXES[kindIdOf(ref)] ?? ''}${ref.kind}`;
}

/** For messages: `Knative Service shop/search`. */
export function describeRef(ref: ObjectRef): string {
  return `${kindLabel(ref)} ${ref.namespace ? `${ref.namespace}/` : ''}${ref.name}`;
}

export function describeObject(object: KubeObject): string {
  return describeRef(refOf(object));
}

export function controllerOf(object: KubeObject): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find((owner) => owner.controller === true);
}

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const LAST_APPLIED_ANNOTATION = 'kubectl.kubernetes.io/last-applied-configuration';

/** What a person would write: the object without status and the metadata that the API server maintains. */
export function authoredPart(object: KubeObject): KubeObject {
  const { status, ...content } = object;
  const { uid, resourceVersion, generation, creationTimestamp, managedFields, selfLink, ...metadata } = object.metadata;
  if (metadata.annotations?.[LAST_APPLIED_ANNOTATION] === undefined) return { ...content, metadata };
  const { annotations: allAnnotations, ...unannotated } = metadata;
  const { [LAST_APPLIED_ANNOTATION]: lastApplied, ...annotations } = metadata.annotations;
  return { ...content, metadata: Object.keys(annotations).length > 0 ? { ...metadata, annotations } : unannotated };
}
