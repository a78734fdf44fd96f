// The Traefiks in view, and which routes each of them reads.
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, namespaceOf, refOf } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { selects } from '../../../../model/kube/selector.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import { unrenderedReleases } from '../../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { serviceSelectorOf } from '../../../workloads/services.ts';
import { podTemplateOf } from '../../../workloads/templates.ts';
import type { EntryPoint } from '../../table/types.ts';
import { workloadsIn } from '../flags.ts';
import { assignmentOf } from '../ingress/nginx/controllers.ts';
import { INGRESS_CLASS_ANNOTATION } from '../ingress/paths.ts';
import { ingressClassOf, ingressEntry } from '../ingress/tables.ts';
import { entryPointsOf, type TraefikEntryPoint } from './entry-points.ts';
import { CHART_CONFIG, INGRESS_ANNOTATIONS, OLD_GROUP } from './names.ts';
import {
  CHART_DEFAULTS,
  isOn,
  listIn,
  type Options,
  optionsOfChartConfig,
  optionsOfRelease,
  optionsOfWorkload,
} from './options.ts';

export interface Traefik {
  readonly entry: EntryPoint;
  /** Its workload or release. Undefined where it is only taken to be installed. */
  readonly source: KubeObject | undefined;
  readonly options: Options;
  readonly entryPoints: readonly TraefikEntryPoint[];
}

const USUAL_CLASS = 'traefik';
const CONTROLLER = 'traefik.io/ingress-controller';

export const traefiksIn = deriveSummary((snapshot: Snapshot): readonly Traefik[] => {
  const running = runningIn(snapshot).map((source) => ({ source, options: optionsOfWorkload(source) }));
  const released = [
    ...unrenderedReleases(snapshot).map((it) => ({ source: it.object, options: optionsOfRelease(it) })),
    ...snapshot.list(CHART_CONFIG).map((source) => ({ source, options: optionsOfChartConfig(source) })),
  ];
  const names = new Set<string>();
  return (running.length > 0 ? running : released).flatMap(({ source, options }) => {
    if (!options) return [];
    const { flags } = options;
    const meant =
      flags['providers.kubernetesingress.ingressclass'] ||
      flags['providers.kubernetescrd.ingressclass'] ||
      usualClassIn(snapshot);
    const name = names.has(meant) ? `${namespaceOf(source)}.${source.metadata.name}` : meant;
    names.add(name);
    const entry = { ...entryNamed(name), otherNames: otherNamesOf(snapshot, options) };
    return {
      entry,
      source,
      options,
      entryPoints: entryPointsOf(options, source, servicesBefore(snapshot, keyOf(source))),
    };
  });
});

/** Whether it is an Ingress of Traefik's class. With no class in view, its name or its annotations tell. */
export function isTraefiksIngress(snapshot: Snapshot, route: KubeObject): boolean {
  if (kindIdOf(route) !== Kind.Ingress || assignmentOf(snapshot, route)) return false;
  const name = ingressClassOf(snapshot, route);
  if (snapshot.get(Kind.IngressClass, undefined, name)) return classesIn(snapshot).includes(name);
  if (name.includes('traefik') || (name === '' && traefiksIn(snapshot).length > 0)) return true;
  // Removing the last annotation does not change the controller.
  return [route, snapshot.findBeforeDraft(refOf(route))].some((it) =>
    Object.keys(it?.metadata.annotations ?? {}).some((key) => key.startsWith(INGRESS_ANNOTATIONS)),
  );
}

/** Where none in view is known to turn the route down, one is taken to be installed with the chart's defaults. */
export function traefiksReading(snapshot: Snapshot, route: KubeObject): readonly Traefik[] {
  const installed = traefiksIn(snapshot);
  const reading = installed.filter((it) => !whyNotRead(snapshot, it, route));
  const isSettled =
    installed.length > 0 && kindIdOf(route) !== Kind.Ingress && installed.every((it) => it.options.areKnown);
  if (reading.length > 0 || isSettled) return reading;
  const assumed = assumedTraefik(snapshot, classOf(snapshot, route) || usualClassIn(snapshot));
  return installed.some(({ entry }) => entry.id === assumed.entry.id) ? [] : [assumed];
}

/** A sentence. */
export function whyNotRead(snapshot: Snapshot, { source, options }: Traefik, route: KubeObject): string | undefined {
  const [provider, own] = [providerOf(route), classOf(snapshot, route)];
  const who = source ? describeObject(source) : 'Traefik';
  if (!isOn(options, provider)) return `${who} runs without --${provider}.`;
  const namespaces = listIn(options.flags[`${provider}.namespaces`]);
  if (namespaces.length > 0 && !namespaces.includes(namespaceOf(route)))
    return `${who} reads only ${listed(namespaces)}.`;
  if (route.apiVersion.startsWith(OLD_GROUP) && options.isVersion3)
    return `${who} is Traefik 3, which no longer reads the group ${OLD_GROUP}.`;
  const wanted = options.flags[`${provider}.ingressclass`];
  if (wanted) return wanted === own ? undefined : `${who} reads only the class ${wanted}.`;
  const isTaken = kindIdOf(route) === Kind.Ingress || own === '' || own === USUAL_CLASS || !options.areKnown;
  return isTaken ? undefined : `${who} reads only routes of the class ${USUAL_CLASS}, or of none.`;
}

/** The start of the names of the options for its kind. */
export function providerOf(route: KubeObject): string {
  return kindIdOf(route) === Kind.Ingress ? 'providers.kubernetesingress' : 'providers.kubernetescrd';
}

function classOf(snapshot: Snapshot, route: KubeObject): string {
  if (kindIdOf(route) === Kind.Ingress) return ingressClassOf(snapshot, route);
  return (
    Field.of(route, 'spec', 'ingressClassName').text() ?? route.metadata.annotations?.[INGRESS_CLASS_ANNOTATION] ?? ''
  );
}

const assumedTraefik = deriveSummary(
  (snapshot, name: string): Traefik => ({
    entry: { ...entryNamed(name), otherNames: name === usualClassIn(snapshot) ? [ingressEntry('').gateway] : [] },
    source: undefined,
    options: CHART_DEFAULTS,
    entryPoints: entryPointsOf(CHART_DEFAULTS),
  }),
);

function entryNamed(name: string): EntryPoint {
  return { ...ingressEntry(name), label: name === USUAL_CLASS ? 'Traefik' : `Traefik (${name})` };
}

function otherNamesOf(snapshot: Snapshot, { flags }: Options): string[] {
  const classes = flags['providers.kubernetesingress.ingressclass'] ? [] : ['', USUAL_CLASS, ...classesIn(snapshot)];
  return classes.map((name) => ingressEntry(name).gateway);
}

function usualClassIn(snapshot: Snapshot): string {
  const [only, another] = classesIn(snapshot);
  return only && !another ? only : USUAL_CLASS;
}

const classesIn = deriveSummary((snapshot: Snapshot): readonly string[] =>
  snapshot
    .list(Kind.IngressClass)
    .flatMap((it) => (Field.of(it, 'spec', 'controller').text() === CONTROLLER ? it.metadata.name : [])),
);

const runningIn = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  workloadsIn(snapshot).filter(optionsOfWorkload),
);

/** Those that are open to the outside or, with none, any: a tunnel may lead to one. */
const servicesBefore = deriveSummary((snapshot, key: string): readonly KubeObject[] => {
  const workload = runningIn(snapshot).find((it) => keyOf(it) === key);
  const own = (workload ? snapshot.list(Kind.Service, namespaceOf(workload)) : []).filter((service) => {
    const selector = serviceSelectorOf(service);
    return selector && workload && selects(selector, podTemplateOf(workload)?.labels);
  });
  const open = own.filter((it) => /^(LoadBalancer|NodePort)$/.test(Field.of(it, 'spec', 'type').text() ?? ''));
  const offersHttp = (service: KubeObject): boolean =>
    Field.of(service, 'spec', 'ports')
      .items()
      .some((it) => [80, 443].includes(it.at('port').number() ?? 0));
  return open.length > 0 ? open : own.filter(offersHttp);
});
