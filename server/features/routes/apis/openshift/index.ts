import { keyOf } from '../../../../../common/object.ts';
import { onEach } from '../../../../model/checks.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { RouteApi, RouteKind } from '../../table/extension-points.ts';
import { CHECK_CERTIFICATE, CHECK_DNS, EXTERNAL_DNS } from '../claims.ts';
import { isSelectedBy, refusalOf } from './admission.ts';
import { doubtAboutTls, rulesAsRead } from './backends.ts';
import { openShiftCatalogue } from './catalogue.ts';
import { checkAdmitted, checkAllowlist, checkTargetPort } from './checks.ts';
import { ROUTER_ANNOTATIONS } from './names.ts';
import { hostOf, ROUTE, readRoute } from './route.ts';
import { entryOf, INGRESS_CONTROLLER, routersIn } from './routers.ts';
import { hostAt, routeTables } from './tables.ts';

export const openShiftRoute: RouteKind = {
  kind: ROUTE,
  api: 'OPENSHIFT',
  hostsOf: (route) => [hostOf(route)],
  hostsAsServed: (snapshot, route) =>
    routersIn(snapshot).flatMap((it, index) =>
      index === 0 || isSelectedBy(snapshot, it, route) ? hostAt(snapshot, it, route) : [],
    ),
  rulesOf: (route) => [{ rule: readRoute(route).rule, matches: [readRoute(route).match] }],
  rulesAsRead,
  checks: [checkTargetPort],
  claims: [
    {
      kinds: [ROUTE],
      analysed: [
        'spec.host|subdomain|path|to|alternateBackends|port|wildcardPolicy|httpHeaders',
        'spec.tls.termination|insecureEdgeTerminationPolicy',
        `metadata.annotations[${ROUTER_ANNOTATIONS}*|router.openshift.io/*]`,
      ],
      harmless: ['metadata.annotations[openshift.io/host.generated]'],
      withWhole: ['spec.tls', EXTERNAL_DNS],
      defaults: { 'spec.wildcardPolicy': 'None', 'spec.to.weight': 100, 'spec.to.kind': 'Service' },
      doubt: doubtAboutTls,
      advice: { ...CHECK_DNS, 'spec.tls': CHECK_CERTIFICATE },
    },
  ],
};

export const openShiftApi: RouteApi = {
  name: 'OPENSHIFT',
  reads: [INGRESS_CONTROLLER, Kind.Namespace],
  catalogue: openShiftCatalogue,
  checks: [onEach([ROUTE], [checkAdmitted, checkAllowlist])],
  tablesOf: routeTables,
  entryPointsIn: (snapshot) => (snapshot.namespacesWith(ROUTE).length > 0 ? routersIn(snapshot).map(entryOf) : []),
  // A Route for one host can keep a wildcard from all the others of its domain.
  sharedSettingsIn: (snapshot) =>
    routersIn(snapshot).map((router) => {
      const wildcards = router.allowsWildcards ? snapshot.list(ROUTE).filter((it) => readRoute(it).isWildcard) : [];
      return [router, wildcards.filter((it) => refusalOf(snapshot, router, it)).map(keyOf)];
    }),
};
