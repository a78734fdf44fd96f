import type { NullableRef } from '../common/object';

export type Ref = NullableRef;

/** Just the identity: GraphQL refuses an input with further fields. */
export function plainRef({ apiVersion, kind, namespace, name }: Ref): Ref {
  return { apiVersion, kind, namespace: namespace || null, name };
}

export function refName({ namespace, name }: Pick<Ref, 'namespace' | 'name'>): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** The pages are static files, so an identity travels in the query string. */
export function hrefWith(path: string, params: Readonly<Record<string, string | null | undefined>>): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function objectHref(ref: Ref, fieldPath?: string): string {
  return hrefWith('/object/', { ...plainRef(ref), path: fieldPath });
}

export function designerHref(ref: Ref): string {
  return hrefWith('/routes/design/', { ...plainRef(ref) });
}

export function refFromParams(params: Pick<URLSearchParams, 'get'>): Ref | undefined {
  const [apiVersion, kind, name] = [params.get('apiVersion'), params.get('kind'), params.get('name')];
  return apiVersion && kind && name ? { apiVersion, kind, namespace: params.get('namespace'), name } : undefined;
}

/** Where an entry of the draft is edited. */
export function editorHref(ref: Ref): string {
  return ref.kind === 'RouteDesign' ? designerHref(ref) : objectHref(ref);
}
