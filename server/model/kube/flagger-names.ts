// What Flagger calls the objects that it makes for a Canary.
import { Field } from '../../../common/field.ts';
import { controllerOf, type KubeObject, namespacedName } from '../../../common/object.ts';

export interface FlaggerNames {
  /** The workload that people write. */
  readonly target: string;
  /** Flagger's copy of it, which serves the requests. */
  readonly primaryWorkload: string;
  /** The Service that callers use. The route has the same name. */
  readonly apex: string;
  readonly primary: string;
  readonly canary: string;
}

export function flaggerNamesOf(canary: KubeObject): FlaggerNames {
  const spec = Field.of(canary, 'spec');
  const target = spec.at('targetRef', 'name').text() || canary.metadata.name;
  const apex = spec.at('service', 'name').text() || target;
  return { target, primaryWorkload: `${target}-primary`, apex, primary: `${apex}-primary`, canary: `${apex}-canary` };
}

/** Such a Service has pods only during a rollout. */
export function isFlaggersCanaryService(service: KubeObject): boolean {
  return controllerOf(service)?.kind === 'Canary' && service.metadata.name.endsWith('-canary');
}

/** A primary is a copy of its target, so the two are one application. Any other workload gives its own name. */
export function applicationOf(workload: KubeObject): string {
  const name = namespacedName(workload);
  return `${workload.kind} ${controllerOf(workload)?.kind === 'Canary' ? name.replace(/-primary$/, '') : name}`;
}
