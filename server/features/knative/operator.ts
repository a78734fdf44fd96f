// The Knative Operator's resource, whose `spec.config` it writes over Knative's ConfigMaps:
// https://github.com/knative/operator/blob/5ee67e8/pkg/reconciler/common/config_maps.go
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';

/** The keys of `spec.config` that stand for a ConfigMap. The first one that is there counts. */
export function sectionNamesOf(configMap: string): string[] {
  return [configMap, configMap.replace(/^config-/, '')];
}

export function operatorEntries(serving: KubeObject | undefined, configMap: string): [string, Field][] {
  const sections = serving ? sectionNamesOf(configMap).map((key) => Field.of(serving, 'spec', 'config', key)) : [];
  return sections.find(({ exists }) => exists)?.entries() ?? [];
}
