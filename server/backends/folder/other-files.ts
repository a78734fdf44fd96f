import { posix } from 'node:path';
import { perObject } from '../../model/collections.ts';
import { isRecord } from '../../model/object.ts';
import { nearMatch } from '../../model/text.ts';
import { parseYaml, splitDocuments } from '../../model/yaml.ts';
import { TEMPLATE_MESSAGE } from '../../model/yaml-problems.ts';
import { inputsOf, isKustomization } from './kustomization.ts';
import type { SourceFile } from './source-file.ts';

const CHART_NAME = /(^|\/)Chart\.ya?ml$/;
/** Files that tools read, in the shape of an object that no cluster stores. */
const TOOL_API =
  /^(skaffold\/|(kind\.x-k8s\.io|k3d\.io|eksctl\.io|(kubeadm|audit)\.k8s\.io|[\w.]+\.config\.k8s\.io)\/)/;
const OBJECT_KEYS = ['apiVersion', 'kind', 'metadata'];

/** Tells, for each file of a tree, why it is not read as manifests, or nothing if it is. */
export function reasonsToPassOver(files: readonly SourceFile[]): (file: SourceFile) => string | undefined {
  const charts = files.filter(({ name }) => CHART_NAME.test(name)).map(({ name }) => posix.dirname(name));
  const templateFolders = charts.map((chart) => posix.join(chart, 'templates/'));
  const kustomizations = files.filter(isKustomization);
  const inputs = new Map(kustomizations.flatMap((file) => inputsOf(file).map((input) => [input, file.name])));
  return (file) => {
    if (isKustomization(file)) return 'A kustomization. Render it with -k.';
    if (inputs.has(file.name)) return `A patch or other input of ${inputs.get(file.name)}. Render that with -k.`;
    if (templateFolders.some((folder) => file.name.startsWith(folder))) {
      return 'A Helm template. Pipe `helm template` into Signalbox instead.';
    }
    return reasonInContent(file);
  };
}

const reasonInContent = perObject(({ name, text, objects, problems }: SourceFile): string | undefined => {
  if (objects.length > 0 && objects.every(({ apiVersion }) => TOOL_API.test(apiVersion))) return "A tool's settings.";
  if (problems.length === 0 || text === '') return undefined;
  if (problems.some(({ message }) => message === TEMPLATE_MESSAGE)) return 'A template. Render it first.';
  if (objects.length > 0) return undefined;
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
