// Traefik's own configuration, from its container or from the values of its chart.
import semver from 'semver';
import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../../common/object.ts';
import { yamlValueOf } from '../../../../../common/yaml/read.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import type { Release } from '../../../../model/snapshot/releases.ts';
import { argumentsOf, containersOf, flagsOf, variablesOf } from '../flags.ts';
import { OLD_GROUP } from './names.ts';

export interface Options {
  /** By name, in lower case. */
  readonly flags: Readonly<Record<string, string>>;
  /** False where some may be set out of view, and the chart's defaults stand in for those. */
  readonly areKnown: boolean;
  readonly isVersion2: boolean;
  /** With neither, its version is not known. */
  readonly isVersion3?: boolean;
  /** Under a chart that is not rendered: the port of its Service, or else of the node, for each entry point that has one. */
  readonly exposed?: Readonly<Record<string, number>>;
}

/** https://github.com/traefik/traefik-helm-chart/blob/a8a66d0/traefik/values.yaml */
const CHART_PORTS: Readonly<Record<string, { readonly port: number; readonly exposed?: number }>> = {
  web: { port: 8000, exposed: 80 },
  websecure: { port: 8443, exposed: 443 },
  traefik: { port: 8080 },
  metrics: { port: 9100 },
};
const FIRST_CHART_OF_VERSION_3 = '28.0.0';
const FIRST_CHART_WITH_GATEWAY_PROVIDER = '29.0.0';
const SETS_LISTENERS = /^(entrypoints\.[^.]+\.address|providers\.kubernetesgateway)$/;
const IMAGE = /(?:^|[/-])traefik(?::v?(\d*)|@|$)/;

export const CHART_DEFAULTS = ofValues(undefined, false);

export const optionsOfWorkload = perObject((workload: KubeObject): Options | undefined => {
  const container = containersOf(workload).find((it) => IMAGE.test(it.at('image').text() ?? ''));
  if (!container) return undefined;
  const variables = variablesOf(container)
    .filter(([name]) => name.startsWith('TRAEFIK_'))
    .map(([name, value]) => `--${name.slice('TRAEFIK_'.length).replaceAll('_', '.')}=${value}`);
  const flags = lowerCased([...variables, ...argumentsOf(container)]);
  const major = IMAGE.exec(container.at('image').text() ?? '')?.[1];
  const isVersion2 = major === '2';
  // A configuration file takes the place of all flags.
  const areKnown = !flags.configfile && Object.keys(flags).some((name) => name.startsWith('entrypoints.'));
  return areKnown
    ? { flags, areKnown: !hasUnfilledListeners(flags), isVersion2, isVersion3: !isVersion2 }
    : { ...CHART_DEFAULTS, isVersion2, isVersion3: major === '3' };
});

export const optionsOfRelease = perObject(({ object, names, values, hasOtherValues }: Release): Options | undefined => {
  if (!names.includes('traefik')) return undefined;
  const spec = Field.of(object, 'spec');
  const own = values
    .flatMap((it) => [it.at('valuesObject'), it.at('values'), it])
    .map(parsed)
    .find((it) => it.record());
  const version = [spec.at('chart', 'spec', 'version'), spec.at('source', 'targetRevision'), spec.at('version')]
    .map((it) => it.text() ?? '')
    .find((it) => /^\D?\d/.test(it) && semver.validRange(it));
  const isPartial = hasOtherValues || values.some((it) => it.at('valueFiles').exists || it.at('parameters').exists);
  return {
    ...ofValues(own, !isPartial, version),
    isVersion3: !!version && semver.subset(version, `>=${FIRST_CHART_OF_VERSION_3}`),
  };
});

/** k3s installs the chart by itself, with these values over its own. */
export const optionsOfChartConfig = perObject((config: KubeObject): Options | undefined =>
  config.metadata.name === 'traefik' ? ofValues(parsed(Field.of(config, 'spec', 'valuesContent')), true) : undefined,
);

function parsed(field: Field): Field {
  return typeof field.value === 'string' ? field.holding(yamlValueOf(field.value)) : field;
}

function ofValues(values: Field | undefined, areKnown: boolean, version?: string): Options {
  const isVersion2 = !!version && semver.gtr(FIRST_CHART_OF_VERSION_3, version);
  const mayBeEarly = !version || !semver.subset(version, `>=${FIRST_CHART_WITH_GATEWAY_PROVIDER}`);
  const written = new Map(values?.at('ports').entries());
  const names = [...new Set([...Object.keys(CHART_PORTS), ...written.keys()])].filter(
    (name) => written.get(name)?.value !== null && written.get(name)?.at('protocol').text() !== 'UDP',
  );
  const exposed = Object.fromEntries(
    names.flatMap((name) => {
      const [port, usual] = [written.get(name), CHART_PORTS[name]];
      const expose = port?.at('expose');
      const isExposed = expose?.exists ? JSON.stringify(expose.value).includes('true') : usual?.exposed !== undefined;
      const number = portIn(port?.at('exposedPort')) ?? usual?.exposed ?? portIn(port?.at('port')) ?? usual?.port;
      return isExposed && number ? [[name.toLowerCase(), number]] : [];
    }),
  );
  const words = [
    ...['kubernetescrd', 'kubernetesingress'].flatMap((it) => [
      `--providers.${it}`,
      `--providers.${it}.allowEmptyServices=${!isVersion2}`,
    ]),
    ...names.flatMap((name) => entryPointFlags(name, written.get(name), exposed)),
    ...(values && mayBeEarly
      ? flattened('providers.kubernetesGateway', values.at('experimental', 'kubernetesGateway', 'enabled'))
      : []),
    ...['providers', 'core'].flatMap((key) => (values ? flattened(key, values.at(key)) : [])),
    ...(values?.at('additionalArguments').texts() ?? []),
  ];
  const flags = lowerCased(words);
  const isUnfilled =
    hasUnfilledListeners(flags) ||
    [...written.values()].some((it) =>
      ['port', 'exposedPort', 'hostPort'].some((key) => hasPlaceholder(it.at(key).text() ?? '')),
    );
  const onNode = values ? portsOnNode(values, names) : {};
  const hasService = values?.at('service', 'enabled').value !== false;
  return {
    flags,
    areKnown: areKnown && !isUnfilled,
    isVersion2,
    exposed: hasService ? { ...onNode, ...exposed } : { ...exposed, ...onNode },
  };
}

/** The chart's entry points for its dashboard and its metrics are not meant for routes, so they need a `hostPort`. */
function portsOnNode(values: Field, names: readonly string[]): Record<string, number> {
  return Object.fromEntries(
    names.flatMap((name) => {
      const [port, usual] = [values.at('ports', name), CHART_PORTS[name]];
      const isOpen = values.at('hostNetwork').value === true && (!usual || usual.exposed);
      const number = portIn(port.at('hostPort')) ?? (isOpen && (portIn(port.at('port')) ?? usual?.port));
      return number ? [[name.toLowerCase(), number]] : [];
    }),
  );
}

/** The chart prints a port, so one in quotes does as well. */
function portIn(field: Field | undefined): number | undefined {
  return field?.number() ?? (Number(field?.text()) || undefined);
}

function hasUnfilledListeners(flags: Options['flags']): boolean {
  return Object.entries(flags).some(([name, value]) => SETS_LISTENERS.test(name) && hasPlaceholder(value));
}

/** Charts have had the settings of an entry point both beside `http` and under it. */
function entryPointFlags(name: string, port: Field | undefined, exposed: Readonly<Record<string, number>>): string[] {
  const own = `entryPoints.${name}`;
  const usual = [
    `--${own}.address=:${portIn(port?.at('port')) ?? CHART_PORTS[name]?.port}`,
    `--${own}.http.tls=${name === 'websecure'}`,
  ];
  if (!port) return usual;
  const setting = (...path: string[]): Field =>
    port.at('http', ...path).exists ? port.at('http', ...path) : port.at(...path);
  const redirect = port.at('redirectTo').exists ? port.at('redirectTo') : setting('redirections', 'entryPoint');
  const to = redirect.text() ?? redirect.at('port').text() ?? redirect.at('to').text();
  const redirection = `${own}.http.redirections.entryPoint`;
  return [
    ...usual,
    ...flattened(`${own}.asDefault`, port.at('asDefault')),
    ...flattened(`${own}.http.tls`, setting('tls', 'enabled')),
    ...flattened(`${own}.http.middlewares`, setting('middlewares')),
    ...(to ? [...flattened(redirection, redirect), `--${redirection}.to=${exposed[to] ? `:${exposed[to]}` : to}`] : []),
  ];
}

function flattened(name: string, field: Field): string[] {
  if (!field.record()) return field.exists ? [`--${name}=${field.value}`] : [];
  return field.entries().flatMap(([key, it]) => flattened(key === 'enabled' ? name : `${name}.${key}`, it));
}

function lowerCased(words: readonly string[]): Record<string, string> {
  return Object.fromEntries(flagsOf(words.map((word) => word.replace(/^--[^=]*/, (name) => name.toLowerCase()))));
}

/** A group of options, such as a provider, is turned on by its own name or by any option under it. */
export function isOn({ flags }: Options, name: string): boolean {
  const value = flags[name];
  return value === undefined ? Object.keys(flags).some((it) => it.startsWith(`${name}.`)) : /^(t|true|1)$/i.test(value);
}

export function kindsReadWith({ isVersion3 }: Options, kinds: readonly KindId[]): readonly KindId[] {
  return isVersion3 ? kinds.filter((kind) => !kind.endsWith(OLD_GROUP)) : kinds;
}

export function listIn(text: string | undefined): string[] {
  return (text ?? '').split(',').flatMap((item) => item.trim() || []);
}
