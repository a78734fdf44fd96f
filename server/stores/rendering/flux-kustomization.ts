import { Field } from '../../../common/field.ts';
import { describeObject, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import { type Files, pathFrom } from './files.ts';
import { countMissing } from './flux-data.ts';
import { FLUX_KUSTOMIZATION, filesOfSource, isAwaited, sourceRefIn } from './flux-sources.ts';
import { postBuildOf } from './flux-variables.ts';
import { edited, kustomize, listIn, mergedByName } from './kustomize.ts';
import { failure, Unrenderable } from './ledger.ts';
import { layerAt } from './origins.ts';
import type { Deployer, Scene } from './scene.ts';

const OUTPUT_FIELDS =
  `sourceRef path targetNamespace namePrefix nameSuffix patches patchesStrategicMerge patchesJson6902
  components images commonMetadata postBuild kubeConfig`.split(/\s+/);

export const fluxKustomization: Deployer = {
  kind: FLUX_KUSTOMIZATION,
  isChart: () => false,
  awaits: (object, scene) =>
    countMissing(Field.of(object, 'spec', 'postBuild', 'substituteFrom'), scene) +
    Number(isAwaited(sourceRefIn(Field.of(object, 'spec', 'sourceRef')), scene)),
  render,
};

export const resourceSet: Deployer = {
  kind: 'ResourceSet.fluxcd.controlplane.io',
  isChart: () => false,
  awaits: () => 0,
  render: async (object, { ledger }) => {
    ledger.depend(object.spec);
    throw new Unrenderable('the templates of a ResourceSet are not evaluated');
  },
};

async function render(deployer: KubeObject, scene: Scene): Promise<KubeObject[]> {
  const spec = Field.of(deployer, 'spec');
  scene.ledger.depend(OUTPUT_FIELDS.map((key) => spec.at(key).value));
  noteDelays(spec, scene);
  const { read, layers } = postBuildOf(spec.at('postBuild'), scene);
  const files = filesOfSource(sourceRefIn(spec.at('sourceRef')), scene);
  const folder = folderIn(files, spec.at('path').text() ?? '.');
  const objects = await kustomize(
    {
      files,
      folder,
      deployer,
      read,
      edit: (own) => withOverrides(own, spec, files, folder),
      layers: [layerAt(deployer, 'spec', 'patches'), ...layers],
    },
    scene,
  );
  requireThisCluster(spec);
  return objects.map((object) => withCommonMetadata(object, spec.at('commonMetadata')));
}

export function folderIn(files: Files, path: string): string {
  if (hasPlaceholder(path))
    throw new Unrenderable(`its path, ${path}, holds a variable`, { remedy: 'Give it with --var.' });
  const folder = pathFrom('.', path);
  if (folder === undefined) throw failure(`its path, ${path}, is outside the repository`);
  if (!files.isFolder(folder)) throw failure(`its path, ${path}, is not a folder of the repository`);
  return folder;
}

function withOverrides(own: JsonRecord, spec: Field, files: Files, folder: string): JsonRecord {
  const isKept = (component: string): boolean =>
    spec.at('ignoreMissingComponents').value !== true || files.has(pathFrom(folder, component) ?? '');
  return edited(
    own,
    {
      namespace: spec.at('targetNamespace').text(),
      namePrefix: spec.at('namePrefix').text(),
      nameSuffix: spec.at('nameSuffix').text(),
      images: mergedByName(own.images, listIn(spec.at('images').value)),
    },
    { patches: patchesIn(spec), components: spec.at('components').texts().filter(isKept) },
  );
}

/** With the two forms that older API versions have. */
export function patchesIn(spec: Field): JsonRecord[] {
  return [
    ...spec
      .at('patches')
      .items()
      .map((it) => ({ patch: it.at('patch').value, target: it.at('target').value })),
    ...spec
      .at('patchesStrategicMerge')
      .items()
      .map(({ value }) => ({ patch: JSON.stringify(value) })),
    ...spec
      .at('patchesJson6902')
      .items()
      .map((it) => ({ patch: JSON.stringify(it.at('patch').value), target: it.at('target').value })),
  ];
}

export function withCommonMetadata(object: KubeObject, common: Field): KubeObject {
  const maps = (['labels', 'annotations'] as const)
    .filter((key) => common.at(key).entries().length > 0)
    .map((key) => [key, { ...object.metadata[key], ...common.at(key).textMap() }]);
  if (maps.length === 0) return object;
  return withProvenance(
    { ...object, metadata: { ...object.metadata, ...Object.fromEntries(maps) } },
    provenanceOf(object),
  );
}

/** Objects for another cluster must not be mixed with this one's. */
export function requireThisCluster(spec: Field): void {
  if (!spec.at('kubeConfig').exists) return;
  throw new Unrenderable('it deploys to another cluster', {
    remedy: 'List its folder as an environment in the settings file.',
  });
}

export function noteDelays(spec: Field, { ledger }: Scene): void {
  const name = describeObject(spec.object);
  if (spec.at('suspend').value === true)
    ledger.notes.add(`${name} is suspended, so this is not applied until it is resumed.`);
  if (spec.at('prune').value === false)
    ledger.notes.add(`${name} does not prune, so what it no longer holds stays until it is deleted by hand.`);
}
