// A controller's flags and ConfigMap, as far as they bear on where requests go.
import { Field } from '../../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { isTrimmed } from '../../../../../model/snapshot/trimmed.ts';
import { compareRanks } from '../../../table/ranking.ts';
import { whyUnread } from '../../../table/unread.ts';
import { isSnippet, RISKS, type Risk, USUAL_PREFIX } from './annotation-types.ts';
import type { Installation } from './installations.ts';
import { booleanOf } from './values.ts';

/** An annotation, or a key of the ConfigMap. */
export interface Setting {
  readonly value: string;
  readonly field: Field;
}

export type SettingMap = ReadonlyMap<string, Setting>;

export interface Settings {
  /** Empty where the controller is not in view. */
  readonly flags: ReadonlyMap<string, string>;
  readonly keys: SettingMap;
  /** The ConfigMap. Without it, what `keys` lacks is only assumed to have its default. */
  readonly source: KubeObject | undefined;
  /** Why no answer is certain. */
  readonly doubt: string | undefined;
  readonly prefix: string;
  readonly validatesValues: boolean;
  /** What an Exact or Prefix path may hold; undefined for anything. */
  readonly strictPaths: RegExp | undefined;
  readonly allowsSnippets: boolean;
  readonly riskLevel: Risk;
  readonly allowsOtherNamespaces: boolean;
}

const USUAL_CONFIG_MAP = 'ingress-nginx/ingress-nginx-controller';

/** `isUsual` says that the controller has its usual name, so that the ConfigMap of the usual name is its own. */
export function settingsOf(snapshot: Snapshot, installation: Installation | undefined, isUsual: boolean): Settings {
  const flags = installation?.flags ?? new Map<string, string>();
  const name = isUsual && !installation ? USUAL_CONFIG_MAP : flags.get('configmap');
  const map = name ? configMapNamed(snapshot, name) : undefined;
  const values = installation?.values;
  const keys = values ? keysOfChart(values) : keysOf(map && Field.of(map, 'data'));
  const version = installation?.version;
  const isBefore = (...release: number[]): boolean => !!version && compareRanks(version, release) < 0;
  const isOn = (key: string, usually: boolean): boolean => booleanOf(keys.get(key)?.value) ?? usually;
  const isOld = isBefore(1, 12, 0);
  const refusesDots = isBefore(1, 12, 6) || (version?.[1] === 13 && isBefore(1, 13, 2));
  const plainPath = refusesDots ? /^[\w/-]*$/ : /^[\w./-]*$/;
  const riskLevel = RISKS.find((it) => it === keys.get('annotations-risk-level')?.value);
  const unread = installation && name && !map ? whyConfigMapIsUnread(snapshot, name) : undefined;
  const holder = values?.object ?? map;
  return {
    flags,
    keys,
    source: map,
    doubt: unread ? `ingress-nginx’s ConfigMap ${name} is not known: ${unread}.` : holder && doubtAbout(holder, keys),
    prefix: flags.get('annotations-prefix') ?? USUAL_PREFIX,
    validatesValues: booleanOf(flags.get('enable-annotation-validation')) ?? !isOld,
    strictPaths: isOn('strict-validate-path-type', !isOld) ? plainPath : undefined,
    allowsSnippets: isOn('allow-snippet-annotations', isBefore(1, 9, 0)),
    riskLevel: riskLevel ?? (isOld ? 'Critical' : 'High'),
    allowsOtherNamespaces: isOn(
      'allow-cross-namespace-resources',
      isOld || (!holder && !!snapshot.setting('nginxAllowsOtherNamespaces')),
    ),
  };
}

/** By `NAMESPACE/NAME`. Undefined too for one whose data was not kept. */
export function configMapNamed(snapshot: Snapshot, written: string): KubeObject | undefined {
  const [namespace, name = ''] = written.split('/');
  const map = snapshot.get(Kind.ConfigMap, namespace, name);
  return map && !isTrimmed(map) ? map : undefined;
}

export function isOn(settings: SettingMap, name: string): boolean {
  return booleanOf(settings.get(name)?.value) === true;
}

export function isOff(settings: SettingMap, name: string): boolean {
  return booleanOf(settings.get(name)?.value) === false;
}

/** `the annotation nginx.ingress.kubernetes.io/auth-url`, `the key block-cidrs of ConfigMap a/b`. */
export function describeSetting({ field: { object, path } }: Setting): string {
  return path[0] === 'metadata'
    ? `the annotation ${path.at(-1)}`
    : `the key ${path.at(-1)} of ${describeObject(object)}`;
}

function whyConfigMapIsUnread(snapshot: Snapshot, written: string): string | undefined {
  const [namespace, name = ''] = written.split('/');
  return snapshot.get(Kind.ConfigMap, namespace, name)
    ? 'its data is kept only if its name, namespace or labels name ingress-nginx'
    : whyUnread(snapshot, Kind.ConfigMap, namespace);
}

function keysOf(data: Field | undefined): Map<string, Setting> {
  return new Map(
    (data?.entries() ?? [])
      .map(([key, field]): [string, Setting] => [key, { value: `${field.value ?? ''}`.trim(), field }])
      .filter(([, { value }]) => value !== ''),
  );
}

function keysOfChart(values: Field): Map<string, Setting> {
  const field = values.at('allowSnippetAnnotations');
  const snippets = field.exists ? [['allow-snippet-annotations', { value: `${field.value}`, field }] as const] : [];
  return new Map([...snippets, ...keysOf(values.at('config'))]);
}

/** A firewall, a block list or a Lua plugin, which may turn away any request. */
export function isScreeningKey(keys: SettingMap, key: string): boolean {
  return /^(block-(user-agents|referers)|plugins)$/.test(key) || (key === 'enable-modsecurity' && isOn(keys, key));
}

function doubtAbout(source: KubeObject, keys: SettingMap): string | undefined {
  const key = [...keys.keys()].find((it) => isSnippet(it) || isScreeningKey(keys, it));
  if (key) return `The key ${key} of ${describeObject(source)} may answer or change any request, and is not modelled.`;
  return keys.get('annotations-risk-level')?.value === 'Low'
    ? `${describeObject(source)} allows only annotations of low risk, and which Ingresses that drops is not modelled.`
    : undefined;
}

/** Whether a ConfigMap may be a controller's own, or one that it names. On a cluster, only these keep their data. */
export function isNginxConfigMap({ metadata: { name, namespace, labels = {} } }: KubeObject): boolean {
  return [name, namespace, labels['app.kubernetes.io/name'], labels['app.kubernetes.io/part-of']].some((it) =>
    /ingress-nginx|nginx-ingress|^nginx-(configuration|load-balancer)/.test(it ?? ''),
  );
}
