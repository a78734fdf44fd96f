// A chart's values have no schema that we could know, but charts copy Kubernetes' names for the things that they pass on.
import type { FieldPath } from '../../../common/field.ts';
import { parseSingleYaml } from '../../../common/yaml/read.ts';
import { isHarmlessAnnotation } from '../../model/kube/harmless-metadata.ts';
import { changedFields } from './changed-fields.ts';

type Test = (keys: readonly string[], before: unknown, after: unknown) => boolean;

const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`, 'i');

const IMAGE = /(^i|[a-z]I)mages?$/;
const PART_OF_IMAGE = anyOf(
  'registry repository repo name tag version digest sha pullPolicy pullSecrets newName newTag',
);
const IMAGE_SETTING = anyOf('image(Tag|Name|Registry|Repository|PullPolicy)');
const REPLICAS = anyOf('replicas replicaCount (min|max)Replicas');

/** Whatever the program is. */
const UPKEEP = anyOf(`
  imagePullSecrets (liveness|readiness|startup)Probe probes priorityClassName revisionHistoryLimit podDisruptionBudget
  terminationGracePeriodSeconds (service|pod)Monitors? prometheusRules? additionalPrometheusRules(Map)? dashboards
  grafanaDashboards? logLevel retention(Size)? target(CPU|Memory)UtilizationPercentage`);

/** Of an application. A proxy or a network plugin takes its routing from these very places. */
const OWN_SETTINGS = anyOf(`
  env envFrom extraEnvs? extraEnvVars extraEnvFrom existingSecret configMaps secrets persistence persistentVolume
  storageClass(Name)? (extra)?volumes (extra)?volumeMounts volumeClaimTemplates? storageSpec resourceClaims
  (pod|container)?securityContext serviceAccount(Name)? automountServiceAccountToken rbac nodeSelector affinity
  tolerations topologySpreadConstraints runtimeClassName lifecycle updateStrategy cronjob`);
const OF_CONTAINER = anyOf('name command args workingDir');

/** Users choose keys too, so `ingress.dashboard.hosts` and `dashboard.ingress.enabled` both occur. */
const TRAFFIC = anyOf(`
  ingress\\w* \\w*routes? gateways? services? virtualServices? \\w*networkPolic(y|ies) middlewares? listeners hostnames?
  hosts domains? expose`);

/** The keys below these are labels, whatever they look like. */
const LABELS = /(labels|selector)$/i;

/** Texts that hold a document of values. */
const EMBEDDED = anyOf('values valuesContent values\\.ya?ml patch');

/** Whether this change to a chart's values, or to a patch, is an everyday one that steers no traffic. */
export function isHarmlessValue(path: FieldPath, before: unknown, after: unknown): boolean {
  return holdsThroughout((...change) => isUpkeep(...change) || isOwnSetting(...change), path, before, after);
}

/** The part of `isHarmlessValue` that also holds for a proxy, a DNS server or a network plugin. */
export function isUpkeepValue(path: FieldPath, before: unknown, after: unknown): boolean {
  return holdsThroughout(isUpkeep, path, before, after);
}

function holdsThroughout(test: Test, path: FieldPath, before: unknown, after: unknown): boolean {
  const isEmbedded = EMBEDDED.test(String(path.at(-1)));
  const [was, is] = [before, after].map((value) => (isEmbedded ? parsed(value) : value));
  return changedFields(was, is).every((change) => {
    const keys = [...path, ...change.path].filter((step) => typeof step === 'string');
    return test(keys, change.before, change.after);
  });
}

/** A text of several documents stays text, so that a change to a later one is not missed. */
function parsed(value: unknown): unknown {
  const document = typeof value === 'string' ? parseSingleYaml(value) : undefined;
  return document && 'value' in document ? document.value : value;
}

function isUpkeep(keys: readonly string[], before: unknown, after: unknown): boolean {
  const [last = '', parent = ''] = keys.toReversed();
  if (LABELS.test(parent)) return isInSection(keys, UPKEEP);
  if (/annotations$/i.test(parent)) return isHarmlessAnnotation(last) || isInSection(keys, UPKEEP);
  if (REPLICAS.test(last)) return [before, after].every((count) => count === undefined || Number(count) > 0);
  const isImage = IMAGE.test(parent) ? PART_OF_IMAGE.test(last) : IMAGE_SETTING.test(last);
  const holdsText = [before, after].every((value) => typeof value !== 'boolean');
  const isResource = keys.includes('resources') && /^(limits|requests|claims)$/.test(parent);
  const isNoResources = last === 'resources' && [before, after].every((it) => JSON.stringify(it ?? {}) === '{}');
  return isImage || (IMAGE.test(last) && holdsText) || isResource || isNoResources || isInSection(keys, UPKEEP);
}

function isOwnSetting(keys: readonly string[], before: unknown, after: unknown): boolean {
  // `env: production` is no list of variables, and charts make host names of it.
  if (keys.at(-1) === 'env' && [before, after].some((value) => typeof value === 'string')) return false;
  const isOfContainer =
    keys.slice(-3, -1).some((key) => /containers$/i.test(key)) && OF_CONTAINER.test(keys.at(-1) ?? '');
  return isOfContainer || isInSection(keys, OWN_SETTINGS);
}

function isInSection(keys: readonly string[], section: RegExp): boolean {
  const start = keys.findIndex((key) => section.test(key));
  if (start < 0 || keys.slice(0, start).some((key) => LABELS.test(key))) return false;
  // A name in capitals is an environment variable's.
  return !keys.some((key) => TRAFFIC.test(key) && key !== key.toUpperCase());
}
