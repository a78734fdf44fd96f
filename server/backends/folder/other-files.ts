import { posix } from 'node:path';
import { perObject } from '../../model/collections.ts';
import { valueAt } from '../../model/field.ts';
import { hasTemplateSyntax } from '../../model/manifests.ts';
import { isRecord } from '../../model/object.ts';
import { nearMatch } from '../../model/text.ts';
import { parseEmbeddedYaml, parseYaml, splitDocuments } from '../../model/yaml.ts';
import type { SourceFile } from './source-file.ts';

const KUSTOMIZATION_NAME = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;
const CHART_NAME = /(^|\/)Chart\.ya?ml$/;
/** Files that tools read, in the shape of an object that no cluster stores. */
const TOOL_API =
  /^(skaffold\/|(kind\.x-k8s\.io|k3d\.io|eksctl\.io|(kubeadm|audit)\.k8s\.io|[\w.]+\.config\.k8s\.io)\/)/;
const OBJECT_KEYS = ['apiVersion', 'kind', 'metadata'];

/** Tells, for each file of a tree, why it is not read as manifests, or nothing if it is. */
export function reasonsToPassOver(files: readonly SourceFile[]): (file: SourceFile) => string | undefined {
  const charts = files.filter(({ name }) => CHART_NAME.test(name)).map(({ name }) => posix.dirname(name));
  const templateFolders = charts.map((chart) => posix.join(chart, 'templates/'));
  const kustomizations = files.filter(({ name }) => KUSTOMIZATION_NAME.test(name));
  const inputs = new Map(kustomizations.flatMap((file) => inputsOf(file).map((input) => [input, file.name])));
  return (file) => {
    if (KUSTOMIZATION_NAME.test(file.name)) return 'A kustomization. Render it with -k.';
    if (inputs.has(file.name)) return `A patch or other input of ${inputs.get(file.name)}. Render that with -k.`;
    if (templateFolders.some((folder) => file.name.startsWith(folder))) {
      return 'A Helm template. Pipe `helm template` into Signalbox instead.';
    }
    return reasonInContent(file);
  };
}

/** The files that a kustomization reads as something other than whole objects. */
const inputsOf = perObject((kustomization: SourceFile): string[] => {
  const parsed = parseEmbeddedYaml(kustomization.text);
  const listAt = (value: unknown, key: string): unknown[] => [valueAt(value, [key]) ?? []].flat();
  const entries = (...keys: string[]): unknown[] =>
    'value' in parsed ? keys.flatMap((key) => listAt(parsed.value, key)) : [];
  const patches = entries('patches', 'patchesStrategicMerge', 'patchesJson6902', 'replacements');
  return [
    ...patches.map((patch) => valueAt(patch, ['path']) ?? patch),
    ...entries('transformers', 'generators', 'configurations'),
    ...entries('configMapGenerator', 'secretGenerator').flatMap((generator) => listAt(generator, 'files')),
  ]
    .filter((path) => typeof path === 'string')
    .map((path) => posix.join(posix.dirname(kustomization.name), path.replace(/^[^=]*=/, '')));
});

const reasonInContent = perObject(({ name, text, objects, problems }: SourceFile): string | undefined => {
  if (objects.length > 0 && objects.every(({ apiVersion }) => TOOL_API.test(apiVersion))) return "A tool's settings.";
  if (problems.length === 0 || text === '') return undefined;
  if (objects.length > 0) return undefined;
  if (hasTemplateSyntax(text)) return 'A template. Render it first.';
  const parsed = splitDocuments(name, text).map(parseYaml);
  // Broken YAML could have been meant as anything, so it is reported unless it is plainly something else.
  if (parsed.some((document) => 'problem' in document)) {
    const isOtherDialect = /\.json$/i.test(name) || /(^|\s)!!?[A-Za-z]/.test(text);
    return isOtherDialect && !/apiVersion|\bkind\b/.test(text) ? 'No Kubernetes objects.' : undefined;
  }
  const values = parsed.map((document) => ('value' in document ? document.value : undefined));
  return values.some(isMeantAsObject) ? undefined : 'No Kubernetes objects.';
});

function isMeantAsObject(value: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => isRecord(item) && OBJECT_KEYS.every((key) => key in item));
  if (!isRecord(value)) return false;
  const isKubeconfig = value.kind === 'Config' && value.apiVersion === 'v1';
  if (isKubeconfig || (typeof value.apiVersion === 'string' && TOOL_API.test(value.apiVersion))) return false;
  return OBJECT_KEYS.filter((key) => key in value || nearMatch(key, Object.keys(value))).length >= 2;
}
