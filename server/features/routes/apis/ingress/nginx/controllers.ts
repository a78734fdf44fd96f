// Which Ingresses are ingress-nginx's. All classes of one controller share one table.
import { groupBy } from '../../../../../../common/collections.ts';
import { Field } from '../../../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, namespaceOf, refOf } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { EntryPoint } from '../../../table/types.ts';
import { classReasons } from '../obstacles.ts';
import { INGRESS_CLASS_ANNOTATION } from '../paths.ts';
import { ingressClassOf, ingressEntry } from '../tables.ts';
import { USUAL_PREFIX } from './annotation-types.ts';
import {
  f5ClassesIn,
  type Installation,
  installationsIn,
  traefikProviderIn,
  USUAL_CLASS,
  USUAL_CONTROLLER,
  watchesClassless,
} from './installations.ts';
import { type Settings, settingsOf } from './settings.ts';

export interface NginxController {
  readonly id: string;
  readonly entry: EntryPoint;
  readonly classNames: readonly string[];
  readonly installation: Installation | undefined;
  /** Its installation or class. Undefined where only a class's name, or annotations, point to ingress-nginx. */
  readonly evidence: KubeObject | undefined;
  readonly settings: Settings;
  /** A Traefik that takes the same Ingresses. */
  readonly traefik: KubeObject | undefined;
}

/** The controller that an Ingress is meant for. */
export interface Assignment {
  readonly controller: NginxController;
  /** Why it does not take the Ingress all the same. */
  readonly ignored?: string;
}

/** Annotations that are left over from ingress-nginx do not make these classes its own. */
const OTHER_CLASSES =
  /traefik|haproxy|kong|contour|cilium|istio|tailscale|apisix|higress|pomerium|cloudflare|^(alb|gce|azure)/;

export const controllersIn = deriveSummary((snapshot: Snapshot): readonly NginxController[] => {
  const classes = snapshot.list(Kind.IngressClass);
  const byController = groupBy(classes, (it) => Field.of(it, 'spec', 'controller').text() ?? '');
  const isInView = (name: string): boolean => classes.some(({ metadata }) => metadata.name === name);
  const namesOf = (some: readonly KubeObject[] = []): string[] => some.map(({ metadata }) => metadata.name);
  const controllerClassOf = ({ flags }: Installation): string => flags.get('controller-class') ?? USUAL_CONTROLLER;
  const make = (id: string, names: string[], evidence?: KubeObject, installation?: Installation): NginxController => {
    const usual = installation?.className ?? USUAL_CLASS;
    const [first = usual, ...others] = names.toSorted((a, b) => Number(b === usual) - Number(a === usual));
    return {
      id,
      entry: { ...ingressEntry(first), otherNames: others.map((name) => ingressEntry(name).gateway) },
      classNames: names,
      installation,
      evidence,
      settings: settingsOf(snapshot, installation, id === USUAL_CONTROLLER || id === `class ${USUAL_CLASS}`),
      traefik: traefikProviderIn(snapshot),
    };
  };

  const installations = installationsIn(snapshot);
  const installed = installations.map((it) => {
    const names = [
      ...namesOf(byController.get(controllerClassOf(it))),
      ...(isInView(it.className) ? [] : [it.className]),
    ];
    return make(keyOf(it.object), names, it.object, it);
  });
  const declared = [...byController]
    .filter(([name]) => name.includes('ingress-nginx') && !installations.some((it) => controllerClassOf(it) === name))
    .map(([name, own]) => make(name, namesOf(own), own[0]));
  const guessed = hintedClasses(snapshot)
    .filter((name) => !installed.some(({ classNames }) => classNames.includes(name)))
    .map((name) => make(`class ${name}`, [name]));
  return [...installed, ...declared, ...guessed];
});

export function controllerNamed(snapshot: Snapshot, id: string): NginxController | undefined {
  return controllersIn(snapshot).find((it) => it.id === id);
}

export function assignmentOf(snapshot: Snapshot, ingress: KubeObject): Assignment | undefined {
  const all = controllersIn(snapshot).flatMap((controller) => assignmentTo(snapshot, controller, ingress) ?? []);
  return all.find(({ ignored }) => !ignored) ?? all[0];
}

/** For a class that is not in view, and that nothing gives to another controller. */
export function mayBeNginxClass(snapshot: Snapshot, name: string): boolean {
  return (
    !snapshot.get(Kind.IngressClass, undefined, name) &&
    !OTHER_CLASSES.test(name) &&
    !f5ClassesIn(snapshot).includes(name)
  );
}

/** Where only Traefik is in view, nothing that is known of ingress-nginx is proven. */
export function isImitated({ traefik, installation }: NginxController): boolean {
  return traefik !== undefined && installation === undefined;
}

function assignmentTo(snapshot: Snapshot, controller: NginxController, ingress: KubeObject): Assignment | undefined {
  const { classNames, installation, id } = controller;
  const name = ingressClassOf(snapshot, ingress);
  const isNamed = classNames.includes(name);
  const isByAnnotation =
    !Field.of(ingress, 'spec', 'ingressClassName').exists &&
    ingress.metadata.annotations?.[INGRESS_CLASS_ANNOTATION] !== undefined;
  if (!installation) {
    return isNamed || (isByAnnotation && name === USUAL_CLASS && id === USUAL_CONTROLLER) ? { controller } : undefined;
  }
  const owner = describeObject(installation.object);
  const annotated = installation.flags.get('ingress-class') ?? installation.className;
  if (isByAnnotation && name !== annotated) {
    const ignored = `Its annotation ${INGRESS_CLASS_ANNOTATION} is not ${annotated}, which ${owner} takes. Use \`ingressClassName\`.`;
    return isNamed ? { controller, ignored } : undefined;
  }
  if (name === '' && !watchesClassless(installation)) {
    const refusal = classReasons(snapshot, ingress).find(({ status }) => status === 'BLOCKED');
    return refusal && { controller, ignored: refusal.message };
  }
  if (!isNamed && !isByAnnotation && name !== '') return undefined;
  const watched = installation.flags.get('watch-namespace');
  return watched && watched !== namespaceOf(ingress)
    ? { controller, ignored: `${owner} watches only the namespace ${watched}.` }
    : { controller };
}

/** The classes that are not in view, and whose name or whose Ingresses' annotations point to ingress-nginx. */
const hintedClasses = deriveSummary((snapshot: Snapshot): readonly string[] => {
  const uses = (ingress: KubeObject | undefined, prefix: string): boolean =>
    Object.keys(ingress?.metadata.annotations ?? {}).some((name) => name.startsWith(`${prefix}/`));
  return [...groupBy(snapshot.list(Kind.Ingress), (it) => ingressClassOf(snapshot, it))]
    .filter(([name, own]) => mayBeNginxClass(snapshot, name) && !own.some((it) => uses(it, 'nginx.org')))
    .filter(
      ([name, own]) =>
        name.includes('nginx') ||
        own.some((it) => uses(it, USUAL_PREFIX)) ||
        // Removing the last annotation does not change the controller.
        own.some((it) => uses(snapshot.findBeforeDraft(refOf(it)), USUAL_PREFIX)),
    )
    .map(([name]) => name)
    .sort();
});
