// From an environment's parts to a Snapshot that knows its gaps.
import { groupBy, perObject } from '../../../common/collections.ts';
import type { InputProblem } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, refOf } from '../../../common/object.ts';
import type { RenderGap } from '../../model/gap.ts';
import type { OtherDefinition } from '../../model/manifests/unread.ts';
import { fileOf, provenanceOf, withProvenance } from '../../model/provenance.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { ARGO_OBJECT, isDeployer, type Part } from '../rendering/deploy.ts';
import { textOf } from '../rendering/files.ts';
import { environmentsOf } from './discovery.ts';
import type { Environment } from './environment.ts';
import { flatReading, renderParts } from './render-root.ts';
import { nameIn, type Repository } from './repository.ts';

export interface Rendering {
  readonly repository: Repository;
  readonly environment: Environment;
  /** Those that bear on this environment's cluster. */
  readonly parts: readonly Part[];
  /** Those for other destinations too. */
  readonly allParts: readonly Part[];
}

const renderings = perObject((repository: Repository) =>
  perObject(async (environment: Environment): Promise<Rendering> => {
    const allParts = await renderParts(repository, environment);
    const { destination } = environment;
    const parts = allParts.flatMap((part) => {
      if (destination === undefined || part.destination === destination) return part;
      // On another cluster, only what leads to Applications matters.
      const mayLead =
        !part.deployer ||
        part.deployer.kind === 'ApplicationSet' ||
        [...part.ledger.files].some((file) => ARGO_OBJECT.test(textOf(file)));
      const leads = (object: KubeObject): boolean =>
        allParts.some(
          (it) =>
            it.key === keyOf(object) && (it.destination === destination || it.deployer?.kind === 'ApplicationSet'),
        );
      return mayLead ? { ...part, objects: part.objects.filter(leads) } : [];
    });
    return { repository, environment, parts: withoutExcluded(parts, repository), allParts };
  }),
);

export function render(repository: Repository, environment: Environment): Promise<Rendering> {
  return renderings(repository)(environment);
}

/** The environment first, then the other parts of its cluster, where its references may lead. */
export async function renderCluster(repository: Repository, environment: Environment): Promise<Rendering[]> {
  const { cluster, name, root } = environment;
  const others = (await environmentsOf(repository)).filter(
    (it) => cluster !== undefined && it.cluster === cluster && it.name !== name && it.root !== root,
  );
  return Promise.all([environment, ...others].map((it) => render(repository, it)));
}

function withoutExcluded(parts: readonly Part[], repository: Repository): Part[] {
  const excluded = new Set(
    parts
      .flatMap(({ ledger }) => [...ledger.files])
      .flatMap(({ path, name }) => (repository.isExcluded(path) ? name : [])),
  );
  if (excluded.size === 0) return [...parts];
  const isKept = (object: KubeObject): boolean => !excluded.has(fileOf(object) ?? '');
  const isPartKept = ({ deployer, parent }: Part): boolean =>
    !deployer || (isKept(deployer) && (!parent || isPartKept(parent)));
  return parts.filter(isPartKept).map((part) => ({ ...part, objects: part.objects.filter(isKept) }));
}

export function describePart({ deployer }: Part, { environment }: Rendering): string {
  return deployer ? describeObject(deployer) : `The environment ${environment.name}`;
}

export function gapsOfPart(part: Part, rendering: Rendering): RenderGap[] {
  const { deployer, obstacle, ledger } = part;
  const place = {
    object: deployer && refOf(deployer),
    file: deployer ? fileOf(deployer) : nameIn(rendering.repository, rendering.environment.root),
  };
  const name = describePart(part, rendering);
  if (!obstacle)
    return [...ledger.unknowns.values()].map(({ reason, remedy }) => ({
      cause: 'NOT_RENDERED',
      ...place,
      reason: `${name} ${reason}.`,
      remedy,
    }));
  const { remedy, fails } = obstacle.details;
  return [
    {
      cause: 'NOT_RENDERED',
      ...place,
      reason: `${name} ${fails ? 'fails to render' : 'is not rendered'}: ${obstacle.message}.`,
      remedy,
      fails,
    },
  ];
}

export function gapsOf(rendering: Rendering): RenderGap[] {
  return rendering.parts.flatMap((part) => gapsOfPart(part, rendering));
}

/** Of two with one identity, the later. */
export function objectsOf({ parts }: Pick<Rendering, 'parts'>): KubeObject[] {
  return [...new Map(parts.flatMap(({ objects }) => objects).map((object) => [keyOf(object), object])).values()];
}

/** Of the first rendering, with what the others add. Withheld parts count as not rendered. */
export function snapshotOf(
  renderings: readonly Rendering[],
  isWithheld: (part: Part, rendering: Rendering) => boolean = () => false,
): Snapshot {
  const [own] = renderings;
  if (!own) return Snapshot.empty;
  const all = renderings
    .toReversed()
    .flatMap((rendering) => rendering.parts.map((part) => ({ part, isHeld: isWithheld(part, rendering) })));
  const parts = all.flatMap(({ part, isHeld }) => (isHeld ? [] : part));
  const states = new Map(
    all.map(({ part, isHeld }) => [part.key, isHeld || part.obstacle ? 'UNKNOWN' : 'RENDERED'] as const),
  );
  const objects = objectsOf({ parts }).map((object) => {
    const [provenance, output] = [provenanceOf(object), isDeployer(object) ? states.get(keyOf(object)) : undefined];
    return provenance && output ? withProvenance({ ...object }, { ...provenance, output }) : object;
  });
  const { repository, environment } = own;
  const flat = environment.type === 'MANIFESTS' ? flatReading(repository, environment).snapshot : Snapshot.empty;
  const isPartial =
    repository.options.partial || all.some(({ part, isHeld }) => !part.deployer && (isHeld || part.obstacle));
  const snapshot = Snapshot.of(objects)
    .withProblems([...flat.problems(), ...rootProblems(own)])
    .withLeftOut({
      unreadFiles: flat.unreadFiles(),
      otherDefinitions: [...flat.otherDefinitions(), ...rivalDefinitions(own)],
    })
    .withRenderGaps(renderings.flatMap(gapsOf));
  return isPartial ? snapshot.withCoverage(() => 'NOT_READ') : snapshot;
}

/** A root has no object to carry a finding. A chart by itself may well need values that it is given elsewhere. */
function rootProblems(rendering: Rendering): InputProblem[] {
  const [root] = rendering.parts;
  const { type, values } = rendering.environment;
  const { fails, leavesRepository, location } = root?.obstacle?.details ?? {};
  if (!root || !fails || leavesRepository || (type === 'CHART' && !values)) return [];
  return gapsOfPart(root, rendering).map(({ reason }) => ({ message: reason, location }));
}

/** Two deployers that make one object differently undo each other's work, so neither version can be relied on. */
function rivalDefinitions({ parts }: Rendering): OtherDefinition[] {
  const deployed = parts
    .flatMap(({ deployer, objects }) => (deployer ? objects : []))
    .filter(({ kind }) => !['Namespace', 'CustomResourceDefinition'].includes(kind));
  return [...groupBy(deployed, keyOf)].flatMap(([key, versions]) => {
    const used = versions.at(-1) as KubeObject;
    const others = versions.filter(
      (object) => object !== used && !sameJson([object.spec, object.data], [used.spec, used.data]),
    );
    return others.map((object) => ({ key, object, file: fileOf(object) ?? '', usedFile: fileOf(used) ?? '' }));
  });
}
