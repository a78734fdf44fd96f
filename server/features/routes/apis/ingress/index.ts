import { Field } from '../../../../../common/field.ts';
import { kindIdOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { RouteApi, RouteKind } from '../../table/extension-points.ts';
import { CHECK_CERTIFICATE, CHECK_DNS, EXTERNAL_DNS } from '../claims.ts';
import { furtherHostsOf } from './alb/conditions.ts';
import { withAnnotations } from './annotations.ts';
import { F5_CONTROLLER } from './f5.ts';
import { f5ClassesIn } from './nginx/installations.ts';
import { classReasons } from './obstacles.ts';
import { annotationsOf, readIngress } from './paths.ts';
import { ingressClassOf, ingressEntry, ingressTables } from './tables.ts';

export const ingress: RouteKind = {
  kind: Kind.Ingress,
  api: 'INGRESS',
  hostsOf: (route) => [...readIngress(route).map(({ host }) => host), ...furtherHostsOf(route)],
  rulesOf: (route) =>
    readIngress(route).map(({ rule, match, host }) => ({
      rule,
      matches: [match],
      hosts: [host, ...furtherHostsOf(route)],
    })),
  claims: [
    {
      kinds: [Kind.Ingress],
      analysed: ['spec.rules|defaultBackend|ingressClassName', 'spec.tls.*.hosts', 'metadata.annotations'],
      except: [EXTERNAL_DNS],
      withWhole: ['spec.tls.*.secretName', EXTERNAL_DNS],
      advice: { ...CHECK_DNS, 'spec.tls': CHECK_CERTIFICATE },
    },
  ],
};

export const ingressApi: RouteApi = {
  name: 'INGRESS',
  analyses: [Kind.IngressClass],
  writeStages: { BINDINGS: [Kind.IngressClass] },
  claims: [
    {
      kinds: [Kind.IngressClass],
      analysed: ['metadata.annotations[ingressclass.kubernetes.io/is-default-class]'],
      advice: { spec: 'Check which controller serves its Ingresses, and how that reads their paths and annotations.' },
    },
    // Its operator makes an Ingress from other fields.
    { kinds: ['Grafana.grafana.integreatly.org'], harmless: ['spec.version|config|deployment|persistentVolumeClaim'] },
  ],
  tablesOf: (snapshot, host, routes) => ingressTables(snapshot, host, routes).map(withAnnotations),
  entryPointsIn: (snapshot) => snapshot.list(Kind.Ingress).map((it) => ingressEntry(ingressClassOf(snapshot, it))),
  obstaclesAt: (snapshot, { obstacles = [] }, { owner }) => [
    ...(kindIdOf(owner) === Kind.Ingress ? classReasons(snapshot, owner) : []),
    ...obstacles,
  ],
  controllerOf: (snapshot, { gateway }, routes) => {
    const className = gateway.slice('ingress:'.length);
    const ingressClass = snapshot.get(Kind.IngressClass, undefined, className);
    if (ingressClass) return [Field.of(ingressClass, 'spec', 'controller').text() ?? ''];
    if (f5ClassesIn(snapshot).includes(className)) return [F5_CONTROLLER];
    return [className, ...routes.flatMap(annotationsOf).map(([name]) => name.split('/')[0] ?? '')];
  },
};
