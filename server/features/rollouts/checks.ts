import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, refOf } from '../../../common/object.ts';
import { didYouMean } from '../../../common/text.ts';
import { type Catalogue, type Finding, reporterFor } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isAbsent, isKeptElsewhere } from '../../model/snapshot/presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { faultsOfRules } from './istio-rules.ts';
import { ROLLOUT_KINDS } from './rollouts.ts';
import { routesSteeredBy, STEERED_KINDS, steeringOf } from './steered-routes.ts';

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
} satisfies Catalogue;

const report = reporterFor(rolloutCatalogue);

const CONSEQUENCES = {
  WEIGHTS: 'sets its weights, and will overwrite any that the edit gives',
  COPY: 'keeps a canary copy of it, which takes some of its requests during a rollout and is not predicted',
  WHOLE: 'writes all of it, and will undo the edit',
};

export function checkEdits(snapshot: Snapshot): Finding[] {
  const hasRollouts = ROLLOUT_KINDS.some((kind) => snapshot.namespacesWith(kind).length > 0);
  if (!hasRollouts || snapshot.beforeDraft() === snapshot) return [];
  // An ALB has its weights in annotations.
  const routingOf = ({ kind, spec, metadata }: KubeObject): unknown => [
    spec,
    kind === 'Ingress' && metadata.annotations,
  ];
  return STEERED_KINDS.flatMap((kind) => snapshot.list(kind)).flatMap((route) => {
    const steered = steeringOf(snapshot, route);
    const stored = steered && snapshot.findBeforeDraft(refOf(route));
    if (!steered || !stored || sameJson(routingOf(stored), routingOf(route))) return [];
    const { object, controller } = steered.rollout;
    return report('rollout/steered-route-edited', Field.of(route, 'spec'), {
      message: `${describeObject(route)} is steered by ${describeObject(object)}. ${controller} ${CONSEQUENCES[steered.writes]}.`,
      related: [steered.origin],
    });
  });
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
