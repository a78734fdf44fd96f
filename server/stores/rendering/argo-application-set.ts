import { posix } from 'node:path';
import { Field, valueAt } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import { yamlValueOf } from '../../../common/yaml/read.ts';
import { fileOf, placeOf } from '../../model/provenance.ts';
import { requireThisRevision, sourcesIn } from './argo-application.ts';
import { filled, flattened } from './argo-templates.ts';
import { globMatcher, pathFrom, writtenIn } from './files.ts';
import { mergedValues } from './helm.ts';
import { listIn } from './kustomize.ts';
import { failure, Unrenderable } from './ledger.ts';
import { layerAt, withSources } from './origins.ts';
import { type Deployer, plainUrl, type Scene } from './scene.ts';
import { valuesIn } from './values.ts';

export const APPLICATION_SET = 'ApplicationSet.argoproj.io';

const MAX_SETS = 2_000;

export const applicationSet: Deployer = { kind: APPLICATION_SET, isChart: () => false, awaits: () => 0, render };

/** How generators are read. */
interface Reading {
  readonly scene: Scene;
  readonly isGo: boolean;
}

async function render(set: KubeObject, scene: Scene): Promise<KubeObject[]> {
  const spec = Field.of(set, 'spec');
  scene.ledger.depend(['generators', 'template', 'templatePatch', 'goTemplate'].map((key) => spec.at(key).value));
  try {
    const reading = { scene, isGo: spec.at('goTemplate').value === true };
    const lists = await Promise.all(listIn(spec.at('generators').value).map((it) => applicationsOf(it, spec, reading)));
    return lists.flat();
  } catch (error) {
    scene.ledger.read(reachableFiles(spec, scene));
    throw error;
  }
}

/** Where the Applications cannot be listed, any file below the fixed start of a path could be an input. */
function reachableFiles(spec: Field, { files, urls }: Scene): Scene['ledger']['files'] {
  const sources = sourcesIn(spec.at('template', 'spec')).filter((it) =>
    urls.includes(plainUrl(it.at('repoURL').text() ?? '')),
  );
  const starts = sources.flatMap(
    (it) =>
      pathFrom(
        '.',
        it
          .at('path')
          .text()
          ?.replace(/[^/]*\{\{.*/s, '') ?? '..',
      ) ?? [],
  );
  return new Set(
    starts
      .flatMap((start) => files.under(start))
      .flatMap(([path, file]) => (/\.(ya?ml|json|tpl)$/.test(path) ? file : [])),
  );
}

async function applicationsOf(generator: unknown, spec: Field, reading: Reading): Promise<KubeObject[]> {
  const own = Object.values(isRecord(generator) ? generator : {})
    .map((it) => valueAt(it, ['template']))
    .find(isRecord);
  const template = mergedValues(spec.at('template').record() ?? {}, own ?? {});
  const results = await filled(
    { template, patch: spec.at('templatePatch').text() ?? '' },
    await setsOf(generator, reading),
    reading.isGo,
  );
  return results.map((result) => {
    const content = mergedValues(result.template, valuesIn(result.patch, 'templatePatch'));
    const name = valueAt(content, ['metadata', 'name']);
    if (typeof name !== 'string' || name === '') throw failure('its template gives an Application no name');
    const metadata = { ...(content.metadata as JsonRecord), name, namespace: spec.object.metadata.namespace };
    const app = { apiVersion: spec.object.apiVersion, kind: 'Application', metadata, spec: content.spec };
    return withSources(app, fileOf(spec.object), () => ({
      manifest: layerAt(spec.object, 'spec', 'template'),
      layers: [layerAt(spec.object, 'spec', 'generators')],
      fallback: placeOf(spec),
    }));
  });
}

const GENERATORS: Readonly<Record<string, (options: JsonRecord, reading: Reading) => Promise<JsonRecord[]>>> = {
  list: async ({ elements, elementsYaml }, { isGo }) =>
    [...listIn(elements), ...listIn(yamlValueOf(`${elementsYaml ?? ''}`))]
      .filter(isRecord)
      .map((it) => (isGo ? it : flattened(it))),
  git: gitSets,
  matrix: matrixSets,
  merge: mergeSets,
};

async function setsOf(generator: unknown, reading: Reading): Promise<JsonRecord[]> {
  const { selector, ...rest } = isRecord(generator) ? generator : {};
  const [type = '', options] = Object.entries(rest)[0] ?? [];
  const generate = Object.hasOwn(GENERATORS, type) ? GENERATORS[type] : undefined;
  if (!generate) throw new Unrenderable(`its ${type} generator needs a cluster or a service`);
  const sets = await generate(isRecord(options) ? options : {}, reading);
  requireFew(sets.length);
  return sets.filter((set) => isSelected(flattened(set), selector));
}

function requireFew(count: number): void {
  if (count > MAX_SETS) throw new Unrenderable(`it makes over ${MAX_SETS.toLocaleString('en')} Applications`);
}

/** As a label selector, but any text may be a value. */
function isSelected(set: JsonRecord, selector: unknown): boolean {
  const labels = Object.entries(valueAt(selector, ['matchLabels']) ?? {}).map(([key, value]) => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return [...labels, ...listIn(valueAt(selector, ['matchExpressions'])).filter(isRecord)].every(
    ({ key, operator, values }) => {
      const isThere = Object.hasOwn(set, `${key}`);
      const isIn =
        isThere &&
        listIn(values)
          .map(String)
          .includes(`${set[`${key}`]}`);
      return { In: isIn, NotIn: !isIn, Exists: isThere, DoesNotExist: !isThere }[`${operator}`];
    },
  );
}

async function gitSets(options: JsonRecord, { scene, isGo }: Reading): Promise<JsonRecord[]> {
  requireThisRevision(`${options.repoURL}`, options.revision ? `${options.revision}` : undefined, scene);
  const matching = (entries: unknown, paths: () => string[], crossesSlashes: boolean): string[] => {
    const rules = listIn(entries)
      .filter(isRecord)
      .map(({ path, exclude }) => ({ exclude, matches: globMatcher(`${path}`, { crossesSlashes }) }));
    const isNamed = (path: string, asExcluded: boolean): boolean =>
      rules.some(({ exclude, matches }) => (exclude === true) === asExcluded && matches(path));
    return rules.length > 0 ? paths().filter((path) => isNamed(path, false) && !isNamed(path, true)) : [];
  };
  const placed = (folder: string, filename?: string): JsonRecord =>
    pathParameters(folder, filename, `${options.pathParamPrefix ?? ''}`, isGo);
  const folders = matching(
    options.directories,
    () => scene.files.folders().filter((it) => !/(^|\/)\./.test(it)),
    false,
  );
  const fromFiles = matching(options.files, () => scene.files.under('.').map(([path]) => path), true).flatMap(
    (path) => {
      const files = scene.files.under(path).map(([, file]) => file);
      scene.ledger.read(files);
      const content = files.flatMap(writtenIn)[0]?.value ?? valuesIn(files.map((it) => it.bytes()).join(''), path);
      return [content]
        .flat()
        .filter(isRecord)
        .map((item) => ({ ...(isGo ? item : flattened(item)), ...placed(posix.dirname(path), posix.basename(path)) }));
    },
  );
  const sets = [...folders.map((folder) => placed(folder)), ...fromFiles];
  if (!isRecord(options.values)) return sets;
  const values = await filled({ values: options.values }, sets, isGo);
  return sets.map((set, index) => ({ ...set, ...(isGo ? values[index] : flattened(values[index] ?? {})) }));
}

function pathParameters(folder: string, filename: string | undefined, prefix: string, isGo: boolean): JsonRecord {
  const normalized = (name: string): string =>
    name
      .toLowerCase()
      .replace(/[^-a-z\d.]/g, '-')
      .replace(/^[-.]+|[-.]+$/g, '');
  const basename = posix.basename(folder);
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(filename && { filename, filenameNormalized: normalized(filename) }),
  };
  const segments = folder.split('/');
  if (isGo) {
    const set = { path: { path: folder, segments, ...names } };
    return prefix ? { [prefix]: set } : set;
  }
  const key = prefix ? `${prefix}.path` : 'path';
  return {
    [key]: folder,
    ...flattened({ [key]: names }),
    ...Object.fromEntries(segments.map((it, index) => [`${key}[${index}]`, it])),
  };
}

async function matrixSets({ generators }: JsonRecord, reading: Reading): Promise<JsonRecord[]> {
  const [first, second, ...others] = listIn(generators);
  if (!second || others.length > 0) throw failure('a matrix needs exactly two generators');
  const firsts = await setsOf(first, reading);
  const product: JsonRecord[] = [];
  for (const [index, generator] of (await filled(second, firsts, reading.isGo)).entries()) {
    const own = firsts[index] ?? {};
    for (const other of await setsOf(generator, reading)) {
      const clash = Object.keys(other).find((key) => Object.hasOwn(own, key) && own[key] !== other[key]);
      if (clash && !reading.isGo) throw failure(`both generators of its matrix give ${clash}`);
      requireFew(product.push(mergedValues(other, own)));
    }
  }
  return product;
}

async function mergeSets({ generators, mergeKeys }: JsonRecord, reading: Reading): Promise<JsonRecord[]> {
  const [base = [], ...others] = await Promise.all(listIn(generators).map((generator) => setsOf(generator, reading)));
  const keyOfSet = (set: JsonRecord): string =>
    JSON.stringify(listIn(mergeKeys).map((key) => flattened(set)[`${key}`]));
  const overrides = others.flat().map((set) => ({ set, key: keyOfSet(set) }));
  return base.map((set) => {
    const own = keyOfSet(set);
    return mergedValues(set, ...overrides.filter(({ key }) => key === own).map((other) => other.set));
  });
}
