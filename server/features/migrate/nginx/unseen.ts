// A repository often holds Ingresses without their controller. This is what a migration then takes for granted, and
// which Ingresses it cannot place.
import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespacedName } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { censusOf } from '../../routes/apis/ingress/nginx/census.ts';
import { assignmentOf, controllersIn, mayBeNginxClass } from '../../routes/apis/ingress/nginx/controllers.ts';
import { namesOtherNamespace } from '../../routes/apis/ingress/nginx/denials.ts';
import { readNginxIngress } from '../../routes/apis/ingress/nginx/ingresses.ts';
import { ingressClassOf } from '../../routes/apis/ingress/tables.ts';
import { objectsNaming } from '../../routes/lookup/route-index.ts';
import { type Task, taskAt } from '../task.ts';
import type { NginxHost } from './hosts.ts';
import { isGuardingSnippet } from './snippets.ts';

const MAX_NAMED = 10;

/** Nobody migrates a host that refuses every request, so a ConfigMap that is not in view is taken to allow what is asked. */
export function presumingServed(stored: Snapshot): { snapshot: Snapshot; presumptions: string[] } {
  const asking = controllersIn(stored)
    .filter(
      ({ settings, installation }) => !settings.source && !installation?.values && !settings.allowsOtherNamespaces,
    )
    .flatMap(({ id }) => censusOf(stored, id).served.filter(namesOtherNamespace));
  if (asking.length === 0) return { snapshot: stored, presumptions: [] };
  const names = namesOf(asking.map(({ object }) => object));
  return {
    snapshot: stored.withSettings({ nginxAllowsOtherNamespaces: true }),
    presumptions: [
      `Unlike its default, ingress-nginx allows Secrets of other namespaces (\`allow-cross-namespace-resources\`). Otherwise it would refuse every request to ${names}.`,
    ],
  };
}

/** The Ingresses that are in no host's verdict, although they may be meant for ingress-nginx. As sentences. */
export function leftOutIn(snapshot: Snapshot, namespace: string | undefined): string[] {
  const whyLeftOut = (ingress: KubeObject): string | undefined => {
    const assignment = assignmentOf(snapshot, ingress);
    if (assignment) return assignment.ignored;
    const name = ingressClassOf(snapshot, ingress);
    if (!mayBeNginxClass(snapshot, name)) return undefined;
    return name
      ? `Nothing in view says that the class ${name} is ingress-nginx’s. If it is, add its IngressClass.`
      : 'No class is named, and no default is in view. If ingress-nginx is the default, add its IngressClass.';
  };
  return [...groupBy(snapshot.list(Kind.Ingress, namespace || undefined), whyLeftOut)].flatMap(([reason, own]) =>
    reason ? `ingress-nginx does not serve ${namesOf(own)}. ${reason}` : [],
  );
}

/** With no IngressClass in view, an Ingress with no class may or may not share a controller with the others of its host. */
export function unplacedAt(snapshot: Snapshot, { host, ingresses, controller }: NginxHost): Task[] {
  if (snapshot.list(Kind.IngressClass).length > 0) return [];
  const own = ingresses.map(({ object }) => object);
  const isClassless = (ingress: KubeObject): boolean => ingressClassOf(snapshot, ingress) === '';
  return objectsNaming(snapshot, host)
    .filter((it) => kindIdOf(it) === Kind.Ingress && !own.includes(it) && (isClassless(it) || own.some(isClassless)))
    .map((other) => {
      const isGuard = [...readNginxIngress(snapshot, other, controller.settings).annotations.values()].some(
        ({ name, type, value }) => type?.role === 'GUARD' || isGuardingSnippet(name, value),
      );
      const stake = isGuard
        ? 'its guards hold here too, so the new rules answer every caller with an error'
        : 'its paths belong here too';
      return taskAt(
        Field.of(other, 'spec'),
        `${describeObject(other)} names the host as well, and not all of the host’s Ingresses have a class. If one controller takes them all, ${stake}.`,
        'Add the default IngressClass, or name the class in each Ingress.',
        isGuard,
      );
    });
}

function namesOf(ingresses: readonly KubeObject[]): string {
  return `${ingresses.length > 1 ? 'the Ingresses' : 'Ingress'} ${listed(ingresses.map(namespacedName), 'and', MAX_NAMED)}`;
}
