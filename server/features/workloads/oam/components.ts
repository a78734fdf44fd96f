import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';

export const APPLICATION_KINDS = [Kind.OamApplication, Kind.OamApplicationConfiguration];

/** One entry of an application's `spec.components`. */
export interface ComponentEntry {
  readonly application: KubeObject;
  readonly field: Field;
  readonly name: string;
  /** The revision that the entry is pinned to. */
  readonly revision: string | undefined;
}

/** KubeVela's Application holds its components; an ApplicationConfiguration only names them. */
export function isKubeVela(application: Pick<KubeObject, 'apiVersion' | 'kind'>): boolean {
  return kindIdOf(application) === Kind.OamApplication;
}

export function componentEntriesOf(application: KubeObject): ComponentEntry[] {
  return Field.of(application, 'spec', 'components')
    .items()
    .flatMap((field) => {
      const revision = field.at('revisionName').text() || undefined;
      // Revisions are named COMPONENT-vN.
      const name =
        revision?.replace(/-[^-]*$/, '') ?? field.at(isKubeVela(application) ? 'name' : 'componentName').text();
      return name ? [{ application, field, name, revision }] : [];
    });
}
