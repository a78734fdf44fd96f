// Follows deploying objects from an environment's root, in rounds, until nothing is left to render.
import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { scopesFrom } from '../../model/kube/scope.ts';
import { placeInNamespace } from '../../model/manifests/manifests.ts';
import { APPLICATION, application, destinationOf, IN_CLUSTER } from './argo-application.ts';
import { applicationSet } from './argo-application-set.ts';
import { fluxKustomization, resourceSet } from './flux-kustomization.ts';
import { helmRelease } from './flux-release.ts';
import { Ledger, Unrenderable } from './ledger.ts';
import { LIMITS } from './programs.ts';
import type { Deployer, Scene, Setting } from './scene.ts';

const DEPLOYERS: ReadonlyMap<string, Deployer> = new Map(
  [fluxKustomization, helmRelease, resourceSet, application, applicationSet].map((it) => [it.kind, it]),
);

const MAX_PARTS = 5_000;
const MAX_DEPTH = 20;

export const ROOT = 'root';
export const ARGO_OBJECT = /\bkind"?: *["']?Application/;

/** What the root, or one deploying object, makes. */
export interface Part {
  /** `ROOT`, or the key of its deployer. */
  readonly key: string;
  readonly deployer: KubeObject | undefined;
  readonly parent: Part | undefined;
  /** The cluster that its objects go to, by Argo CD's name for it. */
  readonly destination: string;
  readonly objects: readonly KubeObject[];
  readonly ledger: Ledger;
  /** Why it has no objects. */
  readonly obstacle: Unrenderable | undefined;
}

export interface Root {
  render(scene: Scene): Promise<KubeObject[]>;
  /** For its objects that name none. */
  readonly namespace: string;
  /** For the other destinations, only what could hold further Applications is built. */
  isWanted(destination: string): boolean;
  /** Whether this deployer builds the root's own folder, perhaps with patches and variables. */
  isSelf(deployer: KubeObject): boolean;
  /** No deployer is followed. */
  readonly isFlat: boolean;
}

type Job = Pick<Part, 'key' | 'parent' | 'destination'> & { readonly deployer: KubeObject; readonly type: Deployer };

export function isDeployer(object: KubeObject): boolean {
  return DEPLOYERS.has(kindIdOf(object));
}

export async function deploy(root: Root, setting: Setting): Promise<Part[]> {
  const stage = new Stage(root, setting);
  const first = await stage.render(
    { key: ROOT, deployer: undefined, parent: undefined, destination: IN_CLUSTER },
    root.render,
  );
  if (root.isFlat) return [first];
  let pending = stage.add([first]);
  const self = pending.find(({ deployer }) => root.isSelf(deployer));
  if (self) {
    // Its output is what the cluster gets, so the root's other deployers are taken from there.
    const part = await stage.render(self, (scene) => self.type.render(self.deployer, scene));
    const others = pending.filter((job) => job !== self);
    pending = part.obstacle ? [...others, ...stage.add([part])] : stage.replaceRoot(part, others);
  }
  while (pending.length > 0) {
    const ranks = pending.map((job) => stage.rankOf(job));
    const lowest = ranks.reduce((a, b) => Math.min(a, b));
    const round = pending.filter((_, index) => ranks[index] === lowest);
    const parts = await Promise.all(
      round.map((job) => stage.render(job, (scene) => job.type.render(job.deployer, scene))),
    );
    pending = [...pending.filter((_, index) => ranks[index] !== lowest), ...stage.add(parts)];
  }
  return stage.parts;
}

/** The parts that are rendered so far. */
class Stage {
  readonly parts: Part[] = [];
  readonly #root: Root;
  readonly #setting: Setting;
  readonly #until = Date.now() + LIMITS.environmentMs;
  /** By destination, then by key. */
  readonly #objects = new Map<string, Map<string, KubeObject>>();
  readonly #apis = new Set<string>();
  readonly #definitions: KubeObject[] = [];
  /** Each deployer is rendered once, which is where a cycle ends. */
  readonly #started = new Set<string>();

  constructor(root: Root, setting: Setting) {
    this.#root = root;
    this.#setting = setting;
  }

  /** The lowest go first: builds before charts, and those that wait for least before the others. */
  rankOf({ type, deployer, destination }: Job): number {
    const scene = this.#sceneFor(destination, new Ledger());
    return Number(type.isChart(deployer, scene)) * MAX_PARTS + type.awaits(deployer, scene);
  }

  async render(job: Omit<Part, 'objects' | 'ledger' | 'obstacle'>, make: Root['render']): Promise<Part> {
    const { key, deployer, parent, destination } = job;
    const part = { key, deployer, parent, destination, ledger: new Ledger() };
    try {
      if (this.#started.size > MAX_PARTS || depthOf(parent) > MAX_DEPTH)
        throw new Unrenderable(
          `the environment has over ${MAX_PARTS.toLocaleString('en')} parts, or nests them over ${MAX_DEPTH} deep`,
        );
      const scene = this.#sceneFor(destination, part.ledger);
      const made = await make(deployer ? scene : { ...scene, seeking: undefined });
      const scopes = scopesFrom([...this.#definitions, ...made]);
      const namespace = deployer ? defaultNamespaceOf(deployer) : this.#root.namespace;
      return {
        ...part,
        objects: made.map((object) => placeInNamespace(object, scopes, namespace)),
        obstacle: undefined,
      };
    } catch (error) {
      if (error instanceof UserError)
        return { ...part, objects: [], obstacle: new Unrenderable(error.message.replace(/\.$/, '')) };
      if (error instanceof Unrenderable) return { ...part, objects: [], obstacle: error };
      throw error;
    }
  }

  /** `dropped` are the jobs that came from the root's own objects. */
  replaceRoot(part: Part, dropped: readonly Job[]): Job[] {
    const [root] = this.parts.splice(0);
    for (const { key, parent } of dropped) this.#started.delete(`${parent?.destination} ${key}`);
    if (root) this.parts.push({ ...root, objects: [] });
    return this.add([part]);
  }

  /** Returns the deployers among the new objects. */
  add(parts: readonly Part[]): Job[] {
    this.parts.push(...parts);
    return parts.flatMap((parent) =>
      parent.objects.flatMap((object) => {
        this.#note(object, parent.destination);
        const type = DEPLOYERS.get(kindIdOf(object));
        const key = keyOf(object);
        if (!type || this.#started.has(`${parent.destination} ${key}`)) return [];
        this.#started.add(`${parent.destination} ${key}`);
        const own = type.kind === APPLICATION ? destinationOf(object) : IN_CLUSTER;
        return { key, type, parent, deployer: object, destination: own === IN_CLUSTER ? parent.destination : own };
      }),
    );
  }

  #note(object: KubeObject, destination: string): void {
    const objects = this.#objects.get(destination) ?? new Map<string, KubeObject>();
    this.#objects.set(destination, objects.set(keyOf(object), object));
    const served = [[object.apiVersion, object.kind]];
    if (kindIdOf(object) === Kind.CustomResourceDefinition) {
      this.#definitions.push(object);
      const spec = Field.of(object, 'spec');
      for (const version of spec.at('versions').items())
        served.push([`${spec.at('group').text()}/${version.at('name').text()}`, `${spec.at('names', 'kind').text()}`]);
    }
    // Whoever has a Gateway has its routes too.
    if (kindIdOf(object) === Kind.Gateway) served.push([object.apiVersion, 'HTTPRoute']);
    for (const [version, kind] of served) this.#apis.add(`${version}`).add(`${version}/${kind}`);
  }

  #sceneFor(destination: string, ledger: Ledger): Scene {
    const objects = this.#objects.get(destination);
    return {
      ...this.#setting,
      ledger,
      until: this.#until,
      seeking: this.#root.isWanted(destination) ? undefined : ARGO_OBJECT,
      rootObjects: this.parts.find((part) => part.objects.length > 0)?.objects ?? [],
      find: (kind, namespace = '', name = '') => objects?.get(`${kind}/${namespace}/${name}`),
      list: (kind) => [...(objects?.values() ?? [])].filter((object) => kindIdOf(object) === kind),
      apiVersions: () => [...this.#apis].filter((api) => /^[\w./-]+$/.test(api)),
    };
  }
}

function depthOf(part: Part | undefined): number {
  return part ? depthOf(part.parent) + 1 : 0;
}

function defaultNamespaceOf(deployer: KubeObject): string {
  const spec = Field.of(deployer, 'spec');
  if (deployer.kind === 'HelmRelease') return spec.at('targetNamespace').text() || namespaceOf(deployer);
  return spec.at('destination', 'namespace').text() || 'default';
}
