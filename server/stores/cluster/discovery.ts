import { groupBy } from '../../../common/collections.ts';
import { groupOf, type KindId, kindIdOf } from '../../../common/object.ts';
import { digestOf } from '../../model/digest.ts';
import { type ApiClient, ApiError } from './api-client.ts';

/** One version of a kind, as the cluster serves it. */
export interface Resource {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly verbs: readonly string[];
}

/** What a cluster serves. */
export class ServedKinds {
  readonly digest: string;
  readonly #versions: ReadonlyMap<KindId, readonly Resource[]>;
  readonly #silentGroups: ReadonlySet<string>;

  /** `resources` are in the server's order of preference. `silentGroups` exist, but did not say what they serve. */
  constructor(resources: readonly Resource[], silentGroups: readonly string[] = []) {
    this.digest = digestOf([resources, silentGroups]);
    this.#versions = groupBy(resources, kindIdOf);
    this.#silentGroups = new Set(silentGroups);
  }

  versionsOf(kind: KindId): readonly Resource[] {
    return this.#versions.get(kind) ?? [];
  }

  preferred(kind: KindId): Resource | undefined {
    return this.versionsOf(kind)[0];
  }

  /** By the name that kubectl and CRDs use: `deployments.apps`, `services`. */
  named(name: string): Resource | undefined {
    const preferred = [...this.#versions.values()].flatMap((versions) => versions.slice(0, 1));
    return preferred.find(({ plural, apiVersion }) => [plural, groupOf(apiVersion)].filter(Boolean).join('.') === name);
  }

  /** Whether the kind is known not to be served. */
  lacks(kind: KindId): boolean {
    if (this.#versions.has(kind)) return false;
    return this.#silentGroups.size === 0 || !this.#silentGroups.has(kind.split('.').slice(1).join('.'));
  }
}

export function pathOf({ apiVersion, plural, namespaced }: Resource, namespace?: string, name?: string): string {
  const segments = [...(namespaced && namespace ? ['namespaces', namespace] : []), plural, ...(name ? [name] : [])];
  return `${rootOf(apiVersion)}/${segments.map(encodeURIComponent).join('/')}`;
}

export function rootOf(apiVersion: string): string {
  return `${groupOf(apiVersion) ? '/apis' : '/api'}/${apiVersion}`;
}

/** `resources` is undefined where the server could not say. */
interface GroupVersion {
  readonly apiVersion: string;
  readonly resources: readonly Resource[] | undefined;
}

interface AggregatedGroup {
  readonly metadata?: { readonly name?: string };
  readonly versions?: readonly {
    readonly version: string;
    readonly freshness?: string;
    readonly resources?: readonly {
      readonly resource: string;
      readonly responseKind?: { readonly kind: string };
      readonly scope: string;
      readonly verbs?: readonly string[];
    }[];
  }[];
}

interface LegacyGroup {
  readonly versions: readonly { readonly groupVersion: string }[];
}

interface LegacyResource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
  readonly verbs?: readonly string[];
}

const AGGREGATED_OR_LEGACY = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

/** Needs no rights, unlike listing CRDs. Two requests from Kubernetes 1.30 on; before, one for each group version. */
export async function discover(client: ApiClient, timeoutMs: number, signal: AbortSignal): Promise<ServedKinds> {
  async function versionsUnder(path: string): Promise<GroupVersion[]> {
    const answer = await client.json({ path, accept: AGGREGATED_OR_LEGACY, timeoutMs, signal });
    if (answer.kind === 'APIGroupDiscoveryList') return ((answer.items ?? []) as AggregatedGroup[]).flatMap(versionsIn);
    const groups = (answer.groups ?? [{ versions: [{ groupVersion: 'v1' }] }]) as LegacyGroup[];
    return Promise.all(groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => askFor(groupVersion))));
  }

  async function askFor(apiVersion: string): Promise<GroupVersion> {
    try {
      const answer = await client.json({ path: rootOf(apiVersion), timeoutMs, signal });
      const resources = ((answer.resources ?? []) as LegacyResource[])
        .filter(({ name }) => !name.includes('/'))
        .map(({ name, kind, namespaced, verbs }) => ({
          apiVersion,
          kind,
          plural: name,
          namespaced,
          verbs: verbs ?? [],
        }));
      return { apiVersion, resources };
    } catch (error) {
      // An aggregated API whose server is down.
      if (error instanceof ApiError && [404, 503].includes(error.status)) return { apiVersion, resources: undefined };
      throw error;
    }
  }

  const versions = (await Promise.all(['/api', '/apis'].map(versionsUnder))).flat();
  return new ServedKinds(
    versions.flatMap(({ resources }) => resources ?? []),
    versions.filter(({ resources }) => !resources).map(({ apiVersion }) => groupOf(apiVersion)),
  );
}

function versionsIn({ metadata, versions = [] }: AggregatedGroup): GroupVersion[] {
  return versions.map(({ version, freshness, resources = [] }) => {
    const apiVersion = metadata?.name ? `${metadata.name}/${version}` : version;
    if (freshness === 'Stale' && resources.length === 0) return { apiVersion, resources: undefined };
    return {
      apiVersion,
      resources: resources.flatMap(({ resource: plural, responseKind, scope, verbs }) =>
        responseKind?.kind
          ? [{ apiVersion, kind: responseKind.kind, plural, namespaced: scope === 'Namespaced', verbs: verbs ?? [] }]
          : [],
      ),
    };
  });
}
