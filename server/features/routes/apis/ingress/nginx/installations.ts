// The programs in view that take Ingresses of the class `nginx`: ingress-nginx, and two others that are not it.
import { perObject } from '../../../../../../common/collections.ts';
import type { Field } from '../../../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../../../common/object.ts';
import { deriveSummary } from '../../../../../model/snapshot/derive.ts';
import { type Release, unrenderedReleases } from '../../../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { argumentsOf, containersOf, flagsOf, variablesOf, workloadsIn } from '../../flags.ts';
import { CHART, valuesAt, versionOfRelease } from './chart.ts';
import { booleanOf } from './values.ts';

export const USUAL_CONTROLLER = 'k8s.io/ingress-nginx';
export const USUAL_CLASS = 'nginx';

/** A workload that runs ingress-nginx, or a release that installs it. */
export interface Installation {
  readonly object: KubeObject;
  /** By name, without the dashes. */
  readonly flags: ReadonlyMap<string, string>;
  /** The class that it is installed with, whose IngressClass may not be in view. */
  readonly className: string;
  readonly version: readonly number[] | undefined;
  /** For a release: the `controller` of its values, from which the chart makes the ConfigMap. */
  readonly values?: Field;
}

export const installationsIn = deriveSummary((snapshot: Snapshot): readonly Installation[] => {
  const running = workloadsIn(snapshot).flatMap((workload) => installationOf(workload) ?? []);
  return running.length > 0 ? running : unrenderedReleases(snapshot).flatMap((release) => ofRelease(release) ?? []);
});

/** The class that a release makes the default, where its chart is not rendered. */
export function defaultClassOfRelease(snapshot: Snapshot): string | undefined {
  return installationsIn(snapshot).find(({ values }) => values?.at('ingressClassResource', 'default').boolean())
    ?.className;
}

export function watchesClassless({ flags }: Installation): boolean {
  return booleanOf(flags.get('watch-ingress-without-class')) === true;
}

/** A Traefik that reads ingress-nginx's class and annotations. */
export const traefikProviderIn = deriveSummary((snapshot: Snapshot): KubeObject | undefined =>
  workloadsIn(snapshot).find(hasNginxProvider),
);

/** The classes that F5's NGINX Ingress Controller takes. */
export const f5ClassesIn = deriveSummary((snapshot: Snapshot): readonly string[] =>
  workloadsIn(snapshot).flatMap(f5ClassesOf),
);

export const installationOf = perObject((object: KubeObject): Installation | undefined => {
  const container = containersOf(object).find((it) =>
    argumentsOf(it).some((argument) =>
      /^\/nginx-ingress-controller$|^--controller-class=.*ingress-nginx/.test(argument),
    ),
  );
  if (!container) return undefined;
  const flags = flagsOf(argumentsOf(container).map((it) => it.replaceAll('$(POD_NAMESPACE)', namespaceOf(object))));
  const className = flags.get('ingress-class') ?? USUAL_CLASS;
  return { object, flags, className, version: versionIn(container.at('image').text()) };
});

/** Other builds, such as a cloud's, number their images in their own way. */
function versionIn(image: string | undefined): number[] | undefined {
  return /controller(?:-chroot)?:v(\d+)\.(\d+)\.(\d+)/
    .exec(image ?? '')
    ?.slice(1)
    .map(Number);
}

const ofRelease = perObject((release: Release): Installation | undefined => {
  if (!release.names.includes(CHART)) return undefined;
  const values = valuesAt(release, 'controller');
  const version = versionOfRelease(release, values);
  if (!values.exists && !version) return undefined;
  const className = values.at('ingressClassResource', 'name').text() ?? USUAL_CLASS;
  const given: [string, Field][] = [
    ['controller-class', values.at('ingressClassResource', 'controllerValue')],
    ['ingress-class', values.at('ingressClass')],
    ['watch-ingress-without-class', values.at('watchIngressWithoutClass')],
    ['enable-annotation-validation', values.at('enableAnnotationValidations')],
    ...values.at('extraArgs').entries(),
  ];
  const flags = new Map(given.flatMap(([name, it]) => (it.exists ? [[name, `${it.value}` || 'true'] as const] : [])));
  return { object: release.object, flags, className, version, ...(values.exists && { values }) };
});

const hasNginxProvider = perObject((workload: KubeObject): boolean =>
  containersOf(workload)
    .flatMap((container) => [...argumentsOf(container), ...variablesOf(container).map((it) => it.join('='))])
    .some((setting) => /^(--|traefik_)providers[._]kubernetesingressnginx(?!=false)/i.test(setting)),
);

/** Its flags have one dash. */
const f5ClassesOf = perObject((workload: KubeObject): readonly string[] =>
  containersOf(workload)
    .map(argumentsOf)
    .filter((words) => words.some((word) => /^-nginx-(plus|configmaps)\b/.test(word)))
    .map((words) => words.find((word) => word.startsWith('-ingress-class='))?.split('=')[1] ?? USUAL_CLASS),
);
