import { type Field, valueAt } from '../../../common/field.ts';
import { describeObject, isRecord, type KubeObject, type Labels } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import { parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { isObstacle, type Obstacle } from './generation.ts';
import { knativeNamespace, readConfigMap } from './installation.ts';
import { CLASS_ANNOTATION, ISTIO_CLASS, isClusterLocal, LOCAL_DOMAIN } from './names.ts';
import { parseTemplate, type Template } from './serving/template.ts';

export interface NetworkConfig {
  readonly domainTemplate: Template;
  readonly domainTemplateField: Field | undefined;
  readonly tagTemplate: Template;
  readonly ingressClass: string;
  readonly ingressClassField: Field | undefined;
  /** As a Knative Ingress spells it; empty for disabled. */
  readonly httpOption: string;
  readonly autocreateClaims: boolean;
  readonly internalTls: boolean;
  readonly issuesCertificates: boolean;
}

interface Domain {
  readonly name: string;
  readonly selector: Labels;
}

export interface RouteConfig extends NetworkConfig {
  /** The most specific first. */
  readonly domains: readonly Domain[];
  readonly tagHeaderRouting: boolean;
}

const HTTP_OPTIONS: ReadonlyMap<string, string> = new Map([
  ['enabled', 'Enabled'],
  ['redirected', 'Redirected'],
  ['disabled', ''],
]);

export const networkConfig = derive((snapshot: Snapshot): NetworkConfig | Obstacle => {
  const configMap = readConfigMap(snapshot, 'config-network');
  if (isObstacle(configMap)) return configMap;
  const entry = (...keys: string[]): Field | undefined =>
    keys.map((key) => configMap.data.get(key)).find((field) => field?.exists);
  const word = (...keys: string[]): string => String(entry(...keys)?.value ?? '').toLowerCase();

  const domainTemplateField = entry('domain-template', 'domainTemplate');
  const domain = readTemplate(domainTemplateField, '{{.Name}}.{{.Namespace}}.{{.Domain}}', [
    'Name',
    'Namespace',
    'Domain',
  ]);
  if (isObstacle(domain)) return domain;
  const tag = readTemplate(entry('tag-template', 'tagTemplate'), '{{.Tag}}-{{.Name}}', ['Name', 'Tag']);
  if (isObstacle(tag)) return tag;
  const httpOption = HTTP_OPTIONS.get(word('http-protocol', 'httpProtocol') || 'enabled');
  if (httpOption === undefined) {
    return misconfigured(entry('http-protocol', 'httpProtocol'), 'it must be enabled, redirected or disabled');
  }
  const ingressClassField = entry('ingress-class', 'ingress.class');
  return {
    domainTemplate: domain.template,
    domainTemplateField,
    tagTemplate: tag.template,
    ingressClass: ingressClassField?.text() || ISTIO_CLASS,
    ingressClassField,
    httpOption,
    autocreateClaims: ['true', 't', '1'].includes(
      word('autocreate-cluster-domain-claims', 'autocreateClusterDomainClaims'),
    ),
    internalTls: word('system-internal-tls') === 'enabled',
    issuesCertificates: [word('external-domain-tls', 'auto-tls', 'autoTLS'), word('cluster-local-domain-tls')].includes(
      'enabled',
    ),
  };
});

export const routeConfig = derive((snapshot: Snapshot): RouteConfig | Obstacle => {
  const network = networkConfig(snapshot);
  if (isObstacle(network)) return network;
  const features = readConfigMap(snapshot, 'config-features');
  if (isObstacle(features)) return features;
  const configMap = readConfigMap(snapshot, 'config-domain');
  if (isObstacle(configMap)) return configMap;
  const entries = [...configMap.data].filter(([key]) => key !== '_example').map(readDomain);
  const size = ({ selector }: Domain): number => Object.keys(selector).length;
  return (
    entries.find(isObstacle) ?? {
      ...network,
      domains: (entries as Domain[]).toSorted((a, b) => size(b) - size(a) || byBytes(a.name, b.name)),
      tagHeaderRouting: features.data.get('tag-header-based-routing')?.text()?.toLowerCase() === 'enabled',
    }
  );
});

/** The domain of a Route's public hosts, if it has any. */
export function publicDomainOf({ domains }: RouteConfig, labels: Labels | undefined): string | undefined {
  if (isClusterLocal(labels)) return undefined;
  const name = domains.find(({ selector }) => selects(selectorOfLabels(selector), labels))?.name;
  return name === LOCAL_DOMAIN ? undefined : name;
}

/** Files that name no domain do not show that there is none: it is often set elsewhere, or by a Job. */
export function mayHaveUnseenDomain(snapshot: Snapshot): boolean {
  const config = routeConfig(snapshot);
  const isLive = snapshot.get(Kind.ConfigMap, knativeNamespace(snapshot), 'config-domain')?.metadata.uid;
  return !isObstacle(config) && config.domains.length === 0 && !isLive;
}

export function ingressClassFor({ metadata: { annotations } }: KubeObject, config: NetworkConfig): string {
  return (
    annotations?.[CLASS_ANNOTATION] || annotations?.['networking.knative.dev/ingress-class'] || config.ingressClass
  );
}

export function httpOptionFor(owner: KubeObject, config: NetworkConfig): { httpOption?: string } | Obstacle {
  const { annotations = {} } = owner.metadata;
  const key = ['networking.knative.dev/httpOption', 'networking.knative.dev/http-protocol'].find((k) => annotations[k]);
  const httpOption = key ? HTTP_OPTIONS.get(annotations[key]?.toLowerCase() ?? '') : config.httpOption;
  if (httpOption !== undefined) return httpOption ? { httpOption } : {};
  const origin = { object: owner, path: ['metadata', 'annotations', key ?? ''] };
  return { type: 'UNKNOWN', reason: `the annotation ${key} is none of enabled, redirected and disabled`, origin };
}

export function misconfigured(entry: Field | undefined, fault: string): Obstacle {
  const place = entry ? `"${entry.path.at(-1)}" in ${describeObject(entry.object)}` : "Knative's configuration";
  return { type: 'UNKNOWN', reason: `${place} cannot be used: ${fault}`, origin: entry };
}

/** The value of a ConfigMap entry that holds YAML. */
export function readEmbedded(entry: Field): { readonly value: unknown } | Obstacle {
  if (entry.exists && entry.text() === undefined) return misconfigured(entry, 'a ConfigMap holds only text');
  const parsed = parseEmbeddedYaml(entry.text() ?? '');
  return 'problem' in parsed ? misconfigured(entry, 'it is not valid YAML') : parsed;
}

function readTemplate(entry: Field | undefined, usual: string, fields: string[]): { template: Template } | Obstacle {
  const parsed = parseTemplate(entry?.text() ?? usual, fields);
  return 'fault' in parsed ? misconfigured(entry, parsed.fault) : parsed;
}

function readDomain([name, entry]: [string, Field]): Domain | Obstacle {
  const parsed = readEmbedded(entry);
  if (isObstacle(parsed)) return parsed;
  const selector = valueAt(parsed.value, ['selector']) ?? {};
  if (!isRecord(parsed.value ?? {}) || !isRecord(selector)) {
    return misconfigured(entry, 'it must be empty, or hold a selector that is a map of labels');
  }
  return { name, selector: Object.fromEntries(Object.entries(selector).map(([key, value]) => [key, String(value)])) };
}
