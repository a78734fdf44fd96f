import { Field } from '../../../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../../../common/object.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { Rollout } from '../../../../rollouts/rollouts.ts';
import { steeringOf } from '../../../../rollouts/steered-routes.ts';
import { otherTraits } from '../../../table/traits.ts';
import type { Action, Destination, Rule } from '../../../table/types.ts';
import { annotationAt, jsonAt } from './annotations.ts';

export const ACTION_TYPES = ['fixed-response', 'redirect', 'forward'];

/** What the annotation `actions.NAME` does. */
export function readAction(ingress: KubeObject, name: string): Pick<Rule, 'action' | 'backendRefs'> {
  const action = actionOf(ingress, name);
  return {
    action,
    backendRefs: action.type === 'forward' ? action.destinations.filter(({ instead }) => !instead) : [],
  };
}

/** The Rollout that writes this action, where the Ingress does not have it yet. */
export function rolloutBehind(snapshot: Snapshot, ingress: KubeObject, name: string): Rollout | undefined {
  const rollout = annotationAt(ingress, `actions.${name}`).exists ? undefined : steeringOf(snapshot, ingress)?.rollout;
  const root =
    rollout && Field.of(rollout.object, 'spec', 'strategy', 'canary', 'trafficRouting', 'alb', 'rootService').text();
  return name === (root || rollout?.stable) ? rollout : undefined;
}

function actionOf(ingress: KubeObject, name: string): Action {
  if (!annotationAt(ingress, `actions.${name}`).exists)
    return { type: 'respond', status: 503, reason: `No annotation defines the action ${name}.` };
  const action = jsonAt(ingress, `actions.${name}`);
  switch (action.at('type').text()) {
    case 'fixed-response': {
      const status = Number(action.at('fixedresponseconfig', 'statuscode').value);
      return status ? { type: 'respond', status, reason: `The action ${name} answers by itself.` } : unread(name);
    }
    case 'redirect':
      return redirectOf(action.at('redirectconfig')) ?? unread(name);
    case 'forward': {
      const config = action.at('forwardconfig');
      const groups = config.exists ? config.at('targetgroups').items() : [action];
      return {
        type: 'forward',
        destinations: groups.map((it) => destinationOf(it, groups.length, otherTraits(config, ['targetgroups']))),
      };
    }
    default:
      return unread(name);
  }
}

function unread(name: string): Action {
  return { type: 'unknown', reason: `The action ${name} cannot be read.` };
}

function destinationOf(group: Field, count: number, traits: readonly string[]): Destination {
  const [namespace, name] = [namespaceOf(group.object), group.at('servicename').text()];
  const port = group.at('serviceport').number() ?? group.at('serviceport').text();
  const common = {
    origin: group,
    weight: count === 1 ? 1 : Math.max(0, group.at('weight').number() ?? 1),
    edits: [],
    traits,
  };
  if (name) return { ...common, target: { type: 'service', namespace, name }, port: Number(port) || port };
  const outside = (group.at('targetgrouparn').text() ?? group.at('targetgroupname').text() ?? '').replace(
    /.*:targetgroup\//,
    '',
  );
  return {
    ...common,
    target: { type: 'other', kind: 'TargetGroup', namespace, name: outside },
    instead: {
      type: 'unknown',
      reason: `The backend is the target group ${outside}, which is not made from a Service.`,
    },
  };
}

/** Undefined where the parts of the request are put together in a way that is not modelled. */
function redirectOf(config: Field): Action | undefined {
  const partOf = (key: string, kept = `#{${key}}`): string | undefined => {
    const value = `${config.at(key).value ?? kept}`;
    return value === kept ? undefined : value;
  };
  const [scheme, host, port, query] = [
    partOf('protocol')?.toLowerCase(),
    partOf('host'),
    partOf('port'),
    partOf('query'),
  ];
  const written = partOf('path', '/#{path}');
  const status = config.at('statuscode').text() === 'HTTP_301' ? 301 : 302;
  const prefix = written?.endsWith('/#{path}') ? written.slice(0, -'/#{path}'.length) : undefined;
  const path = prefix ?? written;
  if (!config.exists || [host, port, query, path].some((it) => it?.includes('#{'))) return undefined;
  const rewrite =
    path === undefined ? undefined : ({ type: prefix === undefined ? 'full' : 'prepend', value: path } as const);
  const redirect = { status, scheme, host, port: Number(port) || 'listener', path: rewrite } as const;
  if (query === undefined) return { type: 'redirect', redirect };
  // Only a whole URL can leave out the request's query.
  const authority = `${host ?? '{host}'}${port && !['80', '443'].includes(port) ? `:${port}` : ''}`;
  return {
    type: 'redirect',
    redirect: { ...redirect, url: `${scheme ?? '{scheme}'}://${authority}{path}${query && `?${query}`}` },
  };
}
