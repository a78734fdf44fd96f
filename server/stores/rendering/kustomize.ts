import { posix } from 'node:path';
import { valueAt, withValueAt } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import { yamlValueOf } from '../../../common/yaml/read.ts';
import type { Manifests } from '../../model/manifests/manifests.ts';
import { type Place, placeOf } from '../../model/provenance.ts';
import { type File, type Files, pathFrom, textOf } from './files.ts';
import {
  type BuildInputs,
  generatedKustomization,
  inputsOfBuild,
  kustomizationIn,
  readKustomization,
  requireYaml,
} from './kustomize-inputs.ts';
import { failure, Ledger, Unrenderable } from './ledger.ts';
import { type Layer, layersIn, manifestIn, topOf, withSources } from './origins.ts';
import { manifestsInFile, manifestsInOutput, objectsAmong, safeMessage } from './output.ts';
import { type Output, Refusal, run } from './programs.ts';
import { canSkip, type Scene } from './scene.ts';

const ORIGIN = 'config.kubernetes.io/origin';

export interface Build {
  readonly files: Files;
  readonly folder: string;
  /** Flux and Argo CD edit the kustomization itself. A wrapper around it would stack prefixes. */
  readonly edit?: (kustomization: JsonRecord) => JsonRecord;
  /** Reads what is printed, where it is altered first. */
  readonly read?: (output: Output) => Manifests;
  /** What else may have set a field, besides the files. */
  readonly layers?: readonly Layer[];
  readonly deployer?: KubeObject;
}

export async function kustomize(build: Build, scene: Scene): Promise<KubeObject[]> {
  const { files, folder, edit = (same) => same, read = manifestsInOutput } = build;
  const own = files.get(kustomizationIn(files, folder) ?? '');
  scene.ledger.read(own ? [own] : []);
  scene.ledger.folder = own ? posix.dirname(own.path) : folder;
  const top = edit(own ? readKustomization(own) : generatedKustomization(files, folder));
  const asked = listIn(top.buildMetadata);
  const inputs = inputsOfBuild(files, folder, { ...top, buildMetadata: [...new Set([...asked, 'originAnnotations'])] });
  scene.ledger.read(inputs.read);
  const obstacle = inputs.obstacles.find(({ details }) => details.fails) ?? inputs.obstacles[0];
  if (obstacle) throw obstacle;
  const isEmpty = !own && inputs.read.size === 0;
  if (isEmpty || canSkip(scene, inputs.read)) return [];
  const args = ['--load-restrictor=LoadRestrictionsNone', `./${folder}`];
  const output = await run({ program: 'kustomize', args, files: inputs.given, until: scene.until }).catch((error) => {
    throw error instanceof Refusal ? explained(error, inputs) : error;
  });
  return objectsAmong(read(output), scene.ledger).map((object) => withOrigin(object, build, inputs, own));
}

/** Our own reader names the line, and quotes nothing. */
function explained({ message }: Refusal, { resources, alterations, read }: BuildInputs): Unrenderable {
  const texts = [...read].map(textOf);
  // Flux decrypts before it builds, so what kustomize makes of ciphertext says nothing.
  if (
    texts.some((text) => /\0GITCRYPT|^kind: ENC\[|^sops_mac=/m.test(text)) ||
    resources.some((it) => !textOf(it) && it.bytes().length > 0)
  )
    return new Unrenderable('kustomize cannot build files that are encrypted');
  for (const file of resources) objectsAmong(manifestsInFile(file), new Ledger());
  for (const file of alterations) if (/\.(ya?ml|json)$/.test(file.path)) requireYaml(file);
  const holders = [...read].flatMap((file) => manifestsInFile(file).objects);
  return failure(`kustomize says: ${safeMessage(message, holders)}`);
}

function withOrigin(built: KubeObject, build: Build, inputs: BuildInputs, own: File | undefined): KubeObject {
  const { files, folder, layers = [], deployer } = build;
  const { [ORIGIN]: origin = '', ...annotations } = built.metadata.annotations ?? {};
  const kept = Object.keys(annotations).length > 0 ? annotations : undefined;
  const object = { ...withValueAt(built, ['metadata', 'annotations'], kept) };
  const named = /^path: ([\w./-]+)\n$/.exec(origin)?.[1] ?? originPath(yamlValueOf(origin));
  const file = files.get(pathFrom(folder, named) ?? '') ?? own;
  const fallback = (): Place | undefined => (file ? topOf(file) : deployer && placeOf({ object: deployer, path: [] }));
  return withSources(object, file?.name, () => ({
    manifest: file && manifestIn(file, object),
    layers: [...layers, ...layersIn(inputs.alterations)],
    fallback: fallback(),
  }));
}

function originPath(origin: unknown): string {
  return posix.normalize(`${valueAt(origin, ['path']) ?? valueAt(origin, ['configuredIn']) ?? ''}`);
}

export function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A kustomization with some keys replaced and some lists extended. What is undefined or empty changes nothing. */
export function edited(kustomization: JsonRecord, replaced: JsonRecord, appended: JsonRecord = {}): JsonRecord {
  const lists = Object.entries(appended).filter(([, items]) => listIn(items).length > 0);
  return {
    ...kustomization,
    ...Object.fromEntries(Object.entries(replaced).filter(([, value]) => value)),
    ...Object.fromEntries(lists.map(([key, items]) => [key, [...listIn(kustomization[key]), ...listIn(items)]])),
  };
}

/** Entries of `images` or `replicas`, each merged with the entry of its name. */
export function mergedByName(own: unknown, overrides: readonly unknown[]): unknown[] | undefined {
  const merged = [...listIn(own)];
  for (const override of overrides.filter(isRecord)) {
    const index = merged.findIndex((entry) => valueAt(entry, ['name']) === override.name);
    if (index < 0) merged.push(override);
    else merged[index] = { ...(merged[index] as JsonRecord), ...override };
  }
  return merged.length > 0 ? merged : undefined;
}
