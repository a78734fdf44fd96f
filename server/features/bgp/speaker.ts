import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { containerOf, flagOf, isSwitchedOn, variableOf } from './flags.ts';

export const BACK_ENDS = ['frr-k8s', 'frr', 'native'] as const;

/** How MetalLB's speaker runs. Only with the back end `frr-k8s` does it write FRRConfigurations. */
export interface Speaker {
  /** Without one, the rest is MetalLB's defaults. */
  readonly daemonSet: KubeObject | undefined;
  readonly backEnd: (typeof BACK_ENDS)[number];
  /** Where MetalLB's objects count. Without a DaemonSet to say, every namespace does. */
  readonly namespace: string | undefined;
  /** Where it writes. */
  readonly frrNamespace: string | undefined;
  /** Secrets live beside frr-k8s, and MetalLB does not look at them. */
  readonly passesSecretsThrough: boolean;
  readonly loadBalancerClass: string | undefined;
  readonly ignoresExcludeLabel: boolean;
  /** The minor version of a 0.x image. */
  readonly minorVersion: number | undefined;
}

export const speakerDaemonSets = derive((snapshot: Snapshot): readonly KubeObject[] =>
  snapshot.list(Kind.DaemonSet).filter((object) => {
    const labels = Field.of(object, 'spec', 'template', 'metadata', 'labels').textMap();
    const component = labels['app.kubernetes.io/component'] ?? labels.component;
    return component === 'speaker' && containerOf(Field.of(object), 'speaker') !== undefined;
  }),
);

export const speakerOf = derive((snapshot: Snapshot): Speaker => {
  const [daemonSet] = speakerDaemonSets(snapshot);
  const container = daemonSet && containerOf(Field.of(daemonSet), 'speaker');
  const setting = (flag: string, variable = ''): string | undefined =>
    container && (flagOf(container, flag)?.value || variableOf(container, variable) || undefined);
  const namespace = setting('namespace', 'METALLB_NAMESPACE') ?? daemonSet?.metadata.namespace;
  const assumed = snapshot.coverage(Kind.FrrConfiguration) === 'NOT_INSTALLED' ? 'frr' : 'frr-k8s';
  const written = container && variableOf(container, 'METALLB_BGP_TYPE');
  const minor = /:v?0\.(\d+)\.\d+/.exec(container?.at('image').text() ?? '')?.[1];
  return {
    daemonSet,
    backEnd: container ? (BACK_ENDS.find((name) => name === written) ?? 'native') : assumed,
    namespace,
    frrNamespace: setting('frrk8s-namespace', 'FRRK8S_NAMESPACE') ?? namespace,
    passesSecretsThrough: !!container && isSwitchedOn(container, 'frrk8s-secret-passthrough'),
    loadBalancerClass: setting('lb-class'),
    ignoresExcludeLabel: !!container && isSwitchedOn(container, 'ignore-exclude-lb'),
    minorVersion: minor ? Number(minor) : undefined,
  };
});
