import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { controllerOf, describeObject, type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { didYouMean } from '../../../common/text.ts';
import { type Catalogue, type Finding, reporterFor } from '../../model/findings.ts';
import { flaggerNamesOf } from '../../model/kube/flagger-names.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { asWritten, isGenerated } from '../../model/provenance.ts';
import { isAbsent, isKeptElsewhere } from '../../model/snapshot/presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { holdsPodsOrTemplates } from '../workloads/services.ts';
import { targetKindOf } from './flagger/primary.ts';
import { faultsOfRules } from './istio-rules.ts';
import { ROLLOUT_KINDS } from './rollouts.ts';
import { routesSteeredBy, STEERED_KINDS, type SteeredRoute, steeringOf } from './steered-routes.ts';

export const rolloutCatalogue = {
  'rollout/steered-route-edited': {
    severity: 'WARNING',
    title: 'Edit of a route that a rollout steers',
    explanation:
      'Argo Rollouts and Flagger write to such a route themselves. Weights that you apply move requests at once, even in the middle of a rollout, and last only until the controller sets its own again. Change the steps of the Rollout or Canary instead.',
  },
  'rollout/route-not-found': {
    severity: 'ERROR',
    title: 'A rollout names a route that does not exist',
    explanation: 'Its controller cannot shift any requests, so no new version gets past its first step.',
  },
  'rollout/route-not-steerable': {
    severity: 'ERROR',
    title: 'A Rollout cannot steer its VirtualService',
    explanation:
      'Argo Rollouts needs each rule that the Rollout names, with a destination for both the stable and the canary version. Otherwise it takes the Rollout for invalid, and brings in no new version.',
  },
  'rollout/service-not-found': {
    severity: 'ERROR',
    title: 'A Rollout names a Service that does not exist',
    explanation:
      'Argo Rollouts does not make the Services that a Rollout names. While one is missing it takes the Rollout for invalid, and brings in no new version.',
  },
  'rollout/target-not-found': {
    severity: 'ERROR',
    title: 'The target of a Canary does not exist',
    explanation:
      'Flagger does nothing for such a Canary. A primary that it made earlier keeps serving, but gets no new version, and no change of the Canary takes effect.',
  },
} satisfies Catalogue;

const report = reporterFor(rolloutCatalogue);

const CONSEQUENCES = {
  WEIGHTS: 'sets its weights, and will overwrite any that the edit gives',
  COPY: 'copies its paths to the stable Service for the canary, and the edit leaves none',
  WHOLE: 'writes all of it, and will undo the edit',
};

const WEIGHT_ANNOTATION = /\/(actions\.|conditions\.|canary)/;

const SERVICE_FIELDS = [
  ['canary', 'stableService'],
  ['canary', 'canaryService'],
  ['canary', 'pingPong', 'pingService'],
  ['canary', 'pingPong', 'pongService'],
  ['blueGreen', 'activeService'],
  ['blueGreen', 'previewService'],
];

export function checkEdits(snapshot: Snapshot): Finding[] {
  const hasRollouts = ROLLOUT_KINDS.some((kind) => snapshot.namespacesWith(kind).length > 0);
  if (!hasRollouts || snapshot.beforeDraft() === snapshot) return [];
  return STEERED_KINDS.flatMap((kind) => snapshot.list(kind)).flatMap((route) => {
    const steered = steeringOf(snapshot, route);
    const [was, is] = [steered && snapshot.findBeforeDraft(refOf(route)), route].map((it) => it && asWritten(it));
    if (!steered || !was || !is || [was, is].some(isMadeByFlagger) || !interferes(steered, was, is)) return [];
    const { object, controller } = steered.rollout;
    return report('rollout/steered-route-edited', Field.of(is, 'spec'), {
      message: `${describeObject(route)} is steered by ${describeObject(object)}. ${controller} ${CONSEQUENCES[steered.writes]}.`,
      related: [steered.origin],
    });
  });
}

function isMadeByFlagger(route: KubeObject): boolean {
  return isGenerated(route) && controllerOf(route)?.kind === 'Canary';
}

function interferes({ writes, rollout }: SteeredRoute, was: KubeObject, is: KubeObject): boolean {
  if (writes === 'COPY') {
    const stable = rollout.controller === 'Flagger' ? flaggerNamesOf(rollout.object).apex : rollout.stable;
    return leadsTo(was, stable) && !leadsTo(is, stable);
  }
  // An ALB has its weights in annotations.
  const routingOf = ({ spec, metadata }: KubeObject): unknown => [
    spec,
    Object.fromEntries(Object.entries(metadata.annotations ?? {}).filter(([key]) => WEIGHT_ANNOTATION.test(key))),
  ];
  return !sameJson(routingOf(was), routingOf(is));
}

function leadsTo(ingress: KubeObject, service: string): boolean {
  return Field.of(ingress, 'spec', 'rules')
    .items()
    .flatMap((rule) => rule.at('http', 'paths').items())
    .some((path) => path.at('backend', 'service', 'name').text() === service);
}

export function checkServicesExist(snapshot: Snapshot, rollout: KubeObject): Finding[] {
  const namespace = namespaceOf(rollout);
  return SERVICE_FIELDS.flatMap((path) => {
    const field = Field.of(rollout, 'spec', 'strategy', ...path);
    const name = field.text();
    if (!name || !isAbsent(snapshot, Kind.Service, namespace, name)) return [];
    const others = snapshot.list(Kind.Service, namespace).map(({ metadata }) => metadata.name);
    const message = `The ${path.at(-1)} of ${describeObject(rollout)} is ${name}, and there is no such Service.${didYouMean(name, others)}`;
    return report('rollout/service-not-found', field, { subject: name, message });
  });
}

export function checkTargetExists(snapshot: Snapshot, canary: KubeObject): Finding[] {
  const [kind, namespace, { target }] = [targetKindOf(canary), namespaceOf(canary), flaggerNamesOf(canary)];
  if (!kind || !isAbsent(snapshot, kind, namespace, target) || !holdsPodsOrTemplates(snapshot, namespace)) return [];
  const others = snapshot.list(kind, namespace).flatMap((it) => (controllerOf(it) ? [] : it.metadata.name));
  const message = `${describeObject(canary)} targets the ${kind.split('.')[0]} ${namespace}/${target}, which does not exist.${didYouMean(target, others)}`;
  return [report('rollout/target-not-found', Field.of(canary, 'spec', 'targetRef', 'name'), { message })];
}

export function checkRoutesExist(snapshot: Snapshot, rollout: KubeObject): Finding[] {
  return routesSteeredBy(rollout).flatMap(({ kind, namespace, name, origin, writes }) => {
    // An older Traefik has the kind in another group.
    const mayBeOlder =
      kind.endsWith('.traefik.io') && snapshot.get(kind.replace(/io$/, 'containo.us'), namespace, name);
    if (
      writes === 'WHOLE' ||
      mayBeOlder ||
      !isAbsent(snapshot, kind, namespace, name) ||
      isKeptElsewhere(snapshot, kind, namespace, name)
    )
      return [];
    const others = snapshot.list(kind, namespace).map(({ metadata }) => metadata.name);
    const message = `${describeObject(rollout)} steers the ${kind.split('.')[0]} ${namespace}/${name}, which does not exist.${didYouMean(name, others)}`;
    return report('rollout/route-not-found', origin, { subject: name, message });
  });
}

export function checkRulesSteerable(snapshot: Snapshot, rollout: KubeObject): Finding[] {
  return routesSteeredBy(rollout).flatMap(({ kind, namespace, name, origin, writes }) => {
    const route = kind === Kind.VirtualService && writes === 'WEIGHTS' && snapshot.get(kind, namespace, name);
    if (!route) return [];
    return faultsOfRules(Field.of(rollout, ...origin.path.slice(0, -1)), route).map((fault) =>
      report('rollout/route-not-steerable', fault.origin, {
        subject: `${name} ${fault.subject}`,
        message: `${describeObject(rollout)} cannot steer ${describeObject(route)}. ${fault.reason}`,
        related: [Field.of(route, 'spec', 'http')],
      }),
    );
  });
}
