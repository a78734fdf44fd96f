// How net-kourier is set up.
import semver from 'semver';
import { Field } from '../../../common/field.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podTemplateOf } from '../workloads/templates.ts';
import { isObstacle } from './generation.ts';
import { knativeServiceNamed } from './implied.ts';
import { knativeNamespace, knativeServingIn, labelledVersionOf, parseVersion, readConfigMap } from './installation.ts';

export const KOURIER_CONFIG = 'config-kourier';
const CONTROLLER = 'net-kourier-controller';

/** Before 1.21, the first path that fitted won. */
export function kourierRanksPaths(snapshot: Snapshot): boolean {
  const namespace = knativeNamespace(snapshot);
  const serving = knativeServingIn(snapshot);
  const version =
    (serving && parseVersion(Field.of(serving, 'spec', 'version').text())) ??
    labelledVersionOf([
      snapshot.get(Kind.Deployment, namespace, CONTROLLER),
      snapshot.get(Kind.ConfigMap, namespace, KOURIER_CONFIG),
    ]);
  return version === undefined || semver.gte(version, '1.21.0');
}

/** The name of the Secret with which it serves every public host over HTTPS. */
export function sharedCertificateOf(snapshot: Snapshot): string | undefined {
  const config = readConfigMap(snapshot, KOURIER_CONFIG);
  const controller = snapshot.get(Kind.Deployment, knativeNamespace(snapshot), CONTROLLER);
  const variables = (controller && podTemplateOf(controller)?.spec.at('containers', 0, 'env').items()) ?? [];
  const [name, home] = ['name', 'namespace'].map(
    (part) =>
      (!isObstacle(config) && config.data.get(`certs-secret-${part}`)?.text()) ||
      variables
        .find((it) => it.at('name').text() === `CERTS_SECRET_${part.toUpperCase()}`)
        ?.at('value')
        .text(),
  );
  return name && home ? `${home}/${name}` : undefined;
}

/** The `targetPort` behind a split, if it is a name. */
export function namedTargetPortOf(
  snapshot: Snapshot,
  { namespace, name }: ServiceName,
  port: number | string | undefined,
): Field | undefined {
  const service = knativeServiceNamed(snapshot, namespace, name)
    ? undefined
    : snapshot.get(Kind.Service, namespace, name);
  return (
    service && !Field.of(service, 'spec', 'externalName').exists ? Field.of(service, 'spec', 'ports').items() : []
  )
    .filter((it) => it.at(typeof port === 'string' ? 'name' : 'port').value === port)
    .map((it) => it.at('targetPort'))
    .find((it) => it.text());
}
