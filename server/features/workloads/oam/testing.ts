import type { KubeObject } from '../../../../common/object.ts';
import { deployment, labelled, object, set } from '../testing.ts';

const V1ALPHA2 = 'core.oam.dev/v1alpha2';

export const component = (name: string, parameters?: object[]) =>
  object(V1ALPHA2, 'Component', name, { spec: { workload: set(deployment(name), 'metadata', undefined), parameters } });

export const configuration = (name: string, ...components: object[]) =>
  object(V1ALPHA2, 'ApplicationConfiguration', name, { spec: { components } });

export const velaApplication = (name: string, ...components: object[]) =>
  object('core.oam.dev/v1beta1', 'Application', name, { spec: { components } });

export const scaler = { apiVersion: V1ALPHA2, kind: 'ManualScalerTrait', spec: { replicaCount: 2 } };

export const scalerDefinition: KubeObject = {
  apiVersion: V1ALPHA2,
  kind: 'TraitDefinition',
  metadata: { name: 'manualscalertraits.core.oam.dev' },
  spec: { workloadRefPath: 'spec.workloadRef' },
};

export const madeBy = (made: KubeObject, application: string, name: string, revision?: string) =>
  labelled(made, {
    'app.oam.dev/name': application,
    'app.oam.dev/component': name,
    ...(revision && { 'app.oam.dev/revision': revision }),
  });
