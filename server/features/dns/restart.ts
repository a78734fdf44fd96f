import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';

/** When pods get a changed resolv.conf. The kubelet writes it once, as it makes a pod's sandbox. */
export const RESTART_TYPES = ['ROLLOUT', 'NEW_PODS_ONLY', 'MUST_RECREATE', 'UNKNOWN'] as const;
export type RestartType = (typeof RESTART_TYPES)[number];

export interface Restart {
  readonly type: RestartType;
  readonly explanation: string;
}

/** `podCount` is how many of its pods run now. */
export function restartOf(object: KubeObject, podCount: number): Restart {
  const spec = Field.of(object, 'spec');
  const pods = podCount === 0 ? 'Its pods' : `Its ${counted(podCount, 'pod')}`;
  const rollout = (how: string): Restart => ({ type: 'ROLLOUT', explanation: `${pods} will restart, ${how}.` });
  const later = (why: string): Restart => ({
    type: 'NEW_PODS_ONLY',
    explanation: `${why}: running pods keep the old file, and only new ones get this.`,
  });

  switch (kindIdOf(object)) {
    case Kind.Pod:
    case Kind.Job:
    case Kind.KnativeRevision:
      return {
        type: 'MUST_RECREATE',
        explanation: `A cluster refuses this change to an existing ${object.kind}. It must be deleted and created again, which restarts it.`,
      };
    case Kind.Deployment:
      if (spec.at('paused').boolean()) return later('The Deployment is paused');
      return rollout(spec.at('strategy', 'type').text() === 'Recreate' ? 'all at once' : 'in a rolling update');
    case Kind.StatefulSet:
    case Kind.DaemonSet: {
      if (spec.at('updateStrategy', 'type').text() === 'OnDelete') return later('Its update strategy is OnDelete');
      const partition = spec.at('updateStrategy', 'rollingUpdate', 'partition').number();
      return rollout(partition ? `but only from ordinal ${partition} up` : 'in a rolling update');
    }
    case Kind.KnativeService:
    case Kind.KnativeConfiguration:
      return rollout('as a new Revision');
    case Kind.ArgoRollout:
    case Kind.CloneSet:
    case Kind.ContainerSource:
      return rollout('as its controller rolls the change out');
    case Kind.CronJob:
      return later('It applies from the next run');
    case Kind.ReplicaSet:
    case Kind.ReplicationController:
      return later(`A ${object.kind} does not replace its pods`);
    default:
      return {
        type: 'UNKNOWN',
        explanation: `${pods} must restart to get this. Whether they do is up to its controller.`,
      };
  }
}
