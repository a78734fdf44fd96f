import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, type Labels } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';

/** What an object's pods are made from. */
export interface PodTemplate {
  /** The place that holds `metadata` and `spec`. */
  readonly field: Field;
  /** The PodSpec. */
  readonly spec: Field;
  readonly labels: Labels;
}

export interface ContainerPort {
  readonly name: string | undefined;
  readonly port: number;
  readonly protocol: string;
}

const TEMPLATE_PATHS: ReadonlyMap<KindId, readonly string[]> = new Map([
  [Kind.Pod, []],
  [Kind.KnativeRevision, []],
  [Kind.CronJob, ['spec', 'jobTemplate', 'spec', 'template']],
  ...[
    Kind.Deployment,
    Kind.ReplicaSet,
    Kind.StatefulSet,
    Kind.DaemonSet,
    Kind.Job,
    Kind.ReplicationController,
    Kind.ArgoRollout,
    Kind.CloneSet,
    Kind.KnativeService,
    Kind.KnativeConfiguration,
  ].map((kind): [KindId, string[]] => [kind, ['spec', 'template']]),
]);

/**
 * The pod template of any object that has one. A Pod and a Knative Revision are their own template, and an OAM
 * Component has that of the workload inside it.
 */
export const podTemplateOf = perObject((object: KubeObject): PodTemplate | undefined => {
  const holder = kindIdOf(object) === Kind.OamComponent ? Field.of(object, 'spec', 'workload') : Field.of(object);
  const field = templateField(holder);
  return field && { field, spec: field.at('spec'), labels: field.at('metadata', 'labels').textMap() };
});

function templateField(holder: Field): Field | undefined {
  const kind = kindIdOf({ apiVersion: holder.at('apiVersion').text() ?? '', kind: holder.at('kind').text() ?? '' });
  const knownPath = TEMPLATE_PATHS.get(kind);
  if (knownPath) return holder.at(...knownPath).record() && holder.at(...knownPath);
  // Custom kinds hold templates of machines and claims too: only containers make it a pod's.
  return [holder.at('spec', 'template'), holder.at('spec', 'jobTemplate', 'spec', 'template')].find((field) =>
    Array.isArray(field.at('spec', 'containers').value),
  );
}

/** `serviceAccount` is the field's old name, which still counts. */
export function accountFieldOf({ spec }: PodTemplate): Field | undefined {
  return [spec.at('serviceAccountName'), spec.at('serviceAccount')].find((it) => it.text());
}

export function accountOf(template: PodTemplate): string {
  return accountFieldOf(template)?.text() ?? 'default';
}

/** The ports that a Service can name: those of containers, and of init containers that keep running as sidecars. */
export const declaredPorts = perObject(({ spec }: PodTemplate): readonly ContainerPort[] => {
  const sidecars = spec
    .at('initContainers')
    .items()
    .filter((container) => container.at('restartPolicy').text() === 'Always');
  return [...spec.at('containers').items(), ...sidecars]
    .flatMap((container) => container.at('ports').items())
    .flatMap((entry) => {
      const port = entry.at('containerPort').number();
      const protocol = entry.at('protocol').text() ?? 'TCP';
      return port === undefined ? [] : [{ name: entry.at('name').text(), port, protocol }];
    });
});
