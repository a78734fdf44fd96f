import { posix } from 'node:path';
import { perObject, uniqueBy } from '../../../common/collections.ts';
import { valueAt } from '../../../common/field.ts';
import { isRecord } from '../../../common/object.ts';
import { nearMatch } from '../../../common/text.ts';
import { TEMPLATE_MESSAGE } from '../../../common/yaml/problems.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { IGNORE_FILE, isToolSettings } from '../../model/manifests/tool-settings.ts';
import type { UnreadCause } from '../../model/manifests/unread.ts';
import { isKustomization, patchesOf, wrappedFilesOf } from './kustomization.ts';
import type { SourceFile } from './source-file.ts';
import { type FoundFile, type PassedOver, PROGRAM_NAME, TEMPLATE_NAME } from './walk.ts';

/** Why a file is not read as manifests. With `why`, it could still make or alter an object. */
export interface Reason {
  readonly reason: string;
  readonly why?: UnreadCause | undefined;
  /** It is YAML or JSON whose purpose we do not know. */
  readonly isData?: boolean;
}

const CHART_NAME = /(^|\/)(Chart|requirements)\.ya?ml$/;
const PACKED_CHART = /(^|\/)charts\/[^/]+\.tgz$/;
const VALUES_NAME = /values[^/]*$|(^|\/)(values|helmfile[^/]*)\/|(^|\/)(helmfile|fleet|\.argocd-source)[^/]*$/i;
const VALUES_KEYS = ['ingress', 'service', 'gateway', 'route', 'httpRoute', 'controller', 'global', 'replicaCount'];
/** The names of the ConfigMaps that hold a chart's values, Flux's variables or a proxy's settings. */
const PLATFORM_WRAPPER = /values|settings|vars|cluster-config|coredns|ingress|istio|traefik|envoy|metallb|cilium/;
/** Files that tools read, in the shape of an object that no cluster stores. */
const TOOL_API =
  /^(skaffold\/|(kind\.x-k8s\.io|k3d\.io|eksctl\.io|backstage\.io|(kubeadm|audit)\.k8s\.io|[\w.]+\.config\.k8s\.io)\/)/;
const OBJECT_KEYS = ['apiVersion', 'kind', 'metadata'];

const NO_OBJECTS = 'No Kubernetes objects.';
const TEMPLATE: Reason = { reason: 'A template. Render it first.', why: 'TEMPLATE' };
const TOOL_SETTINGS: Reason = { reason: "A tool's settings." };

/** Tells, for each file of a tree, why it is not read as manifests, or nothing if it is. */
export function reasonsToPassOver(files: readonly SourceFile[]): (file: SourceFile) => Reason | undefined {
  const charts = new Set(
    files.filter(({ name }) => /(^|\/)Chart\.ya?ml$/.test(name)).map(({ name }) => posix.dirname(name)),
  );
  const templateFolders = [...charts].map((chart) => posix.join(chart, 'templates/'));
  const inputs = new Map(files.filter(isKustomization).flatMap(inputsOf));
  const hasRenderer = charts.size > 0 || files.some((file) => isKustomization(file) || PROGRAM_NAME.test(file.name));
  return (file) => {
    const { name } = file;
    if (posix.basename(name) === IGNORE_FILE) return TOOL_SETTINGS;
    if (PACKED_CHART.test(name)) return { reason: 'A packed Helm chart.', why: 'CHART' };
    if (isKustomization(file)) return { reason: 'A kustomization. Render it with -k.', why: 'KUSTOMIZATION' };
    if (inputs.has(name)) return asInput(file, inputs.get(name));
    if (templateFolders.some((folder) => name.startsWith(folder))) {
      return { reason: 'A Helm template. Pipe `helm template` into Signalbox instead.', why: 'TEMPLATE' };
    }
    const found = reasonInContent(file);
    if (!found && hasRenderer && isBrokenData(file))
      return { reason: 'Not valid YAML, and no manifest.', why: 'UNREADABLE' };
    if (found?.reason !== NO_OBJECTS || found.why || !charts.has(posix.dirname(name))) return found;
    if (CHART_NAME.test(name)) return { reason: NO_OBJECTS, why: 'CHART' };
    return isToolSettings(name) ? found : { reason: NO_OBJECTS, why: 'VALUES' };
  };
}

/** Those of `others` that could bear on traffic as the input of a kustomization or a chart among `files`. */
export function amongInputs(others: readonly FoundFile[], files: readonly SourceFile[]): FoundFile[] {
  const inputs = new Map(files.filter(isKustomization).flatMap(inputsOf));
  return others.filter(({ name }) => inputs.get(name)?.why || PACKED_CHART.test(name));
}

/** Of a file that is read, the documents that are passed over. */
export function partsPassedOver({ name, unread }: SourceFile): PassedOver[] {
  const parts = unread.flatMap(({ why }) => (why === 'UNREADABLE' ? [] : { file: name, reason: reasonFor(why) }));
  return uniqueBy(parts, ({ reason }) => reason);
}

function reasonFor(why: UnreadCause): string {
  return why === 'TOOL_INPUT' ? "A tool's input, with no name." : 'Encrypted.';
}

function inputsOf(kustomization: SourceFile): [string, Reason][] {
  const reason = 'A patch or other input of a kustomization. Render that with -k.';
  return [
    ...wrappedFilesOf(kustomization).map(({ file, wrapper }): [string, Reason] => [
      file,
      { reason, why: PLATFORM_WRAPPER.test(wrapper) || VALUES_NAME.test(file) ? 'VALUES' : undefined },
    ]),
    ...patchesOf(kustomization).map((file): [string, Reason] => [file, { reason, why: 'PATCH' }]),
  ];
}

function asInput(file: SourceFile, input: Reason | undefined): Reason | undefined {
  const encrypted = file.unread.find(({ why }) => why === 'ENCRYPTED' || why === 'ENCRYPTED_SECRET');
  return input?.why && encrypted ? { ...input, why: encrypted.why } : input;
}

const reasonInContent = perObject((file: SourceFile): Reason | undefined => {
  const { name, text, objects, problems, unread } = file;
  if (PROGRAM_NAME.test(name)) return { reason: 'Jsonnet or CUE. Pipe its output into Signalbox.', why: 'PROGRAM' };
  if (TEMPLATE_NAME.test(name) || problems.some(({ message }) => message === TEMPLATE_MESSAGE))
    return isToolSettings(name) && !/^kind:/m.test(text) ? TOOL_SETTINGS : TEMPLATE;
  if (objects.length > 0 && objects.every(({ apiVersion }) => TOOL_API.test(apiVersion))) return TOOL_SETTINGS;
  if (objects.length > 0 || unread.length === 0) return undefined;
  if (problems.length === 0) {
    const why = unread.map((part) => part.why).find((cause) => cause !== 'ENCRYPTED_SECRET') ?? 'ENCRYPTED_SECRET';
    return why === 'TOOL_INPUT' && isToolSettings(name) ? TOOL_SETTINGS : { reason: reasonFor(why), why };
  }
  return text === '' ? undefined : reasonWithoutObjects(file);
});

function reasonWithoutObjects({ name, text }: SourceFile): Reason | undefined {
  const parsed = splitDocuments(name, text).map(parseYaml);
  const values = parsed.map((document) => ('value' in document ? document.value : undefined));
  // Broken YAML could have been meant as anything, so it is reported unless it is plainly something else.
  if (parsed.some((document) => 'problem' in document)) {
    const isOther = /\.json$/i.test(name) || /(^|\s)!!?[A-Za-z]/.test(text) || isToolSettings(name);
    if (!isOther || /apiVersion|\bkind\b/.test(text)) return undefined;
  } else if (values.some(isMeantAsObject)) return undefined;
  const hasValuesKey = values.some((value) => VALUES_KEYS.some((key) => valueAt(value, [key]) !== undefined));
  const isValues = VALUES_NAME.test(name) ? !name.endsWith('.schema.json') : hasValuesKey && !isToolSettings(name);
  if (isValues) return { reason: NO_OBJECTS, why: 'VALUES' };
  const isDashboard = values.some((value) => valueAt(value, ['panels']) !== undefined);
  return { reason: NO_OBJECTS, isData: !isToolSettings(name) && !isDashboard };
}

/** Among plain manifests, broken YAML is most likely one of them. Beside a renderer it may be any text that it takes in. */
function isBrokenData({ name, text, objects, problems }: SourceFile): boolean {
  const isBroken = text !== '' && objects.length === 0 && problems.length > 0;
  return isBroken && !VALUES_NAME.test(name) && !/apiVersion|\bkind\b|\bmetadata\b/i.test(text);
}

function isMeantAsObject(value: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => isRecord(item) && OBJECT_KEYS.every((key) => key in item));
  if (!isRecord(value)) return false;
  const isKubeconfig = value.kind === 'Config' && value.apiVersion === 'v1';
  if (isKubeconfig || (typeof value.apiVersion === 'string' && TOOL_API.test(value.apiVersion))) return false;
  return OBJECT_KEYS.filter((key) => key in value || nearMatch(key, Object.keys(value))).length >= 2;
}
