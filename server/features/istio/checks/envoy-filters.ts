import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';

const REPLACEABLE = ['HTTP_FILTER', 'NETWORK_FILTER', 'LISTENER_FILTER', 'VIRTUAL_HOST'];

/** Each patch's operation is one that istiod carries out on what it applies to. */
export function checkPatches(_: Snapshot, filter: KubeObject): Finding[] {
  return Field.of(filter, 'spec', 'configPatches')
    .items()
    .flatMap((patch) => {
      const field = patch.at('patch', 'operation');
      const [target, operation] = [patch.at('applyTo').text(), field.text()];
      if (!target || !operation || hasPlaceholder(target + operation)) return [];
      const isIgnored =
        target === 'ROUTE_CONFIGURATION'
          ? !operation.startsWith('MERGE')
          : operation === 'REPLACE' && !REPLACEABLE.includes(target);
      if (!isIgnored) return [];
      return report('istio/envoy-filter-patch-ignored', field, {
        subject: `${operation} ${target}`,
        message: `istiod does not carry out ${operation} on ${target}, so this patch of ${describeObject(filter)} changes no request. Use MERGE.`,
      });
    });
}
