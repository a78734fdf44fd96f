import { onEach } from '../../../../../model/checks.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { RouteApi } from '../../../table/extension-points.ts';
import { classReasons } from '../obstacles.ts';
import { CLASS_PARAMETER_KINDS, entryOf, groupSettingsIn, isAlbIngress } from './balancers.ts';
import { albCatalogue, checkAnnotations } from './checks.ts';
import { albTables } from './tables.ts';

/** AWS's Application Load Balancers, whose listeners and order are not those of the Ingress specification. */
export const albApi: RouteApi = {
  name: 'ALB',
  reads: CLASS_PARAMETER_KINDS,
  catalogue: albCatalogue,
  checks: [onEach([Kind.Ingress], [checkAnnotations])],
  takesOver: isAlbIngress,
  tablesOf: albTables,
  sharedSettingsIn: groupSettingsIn,
  entryPointsIn: (snapshot) =>
    snapshot.list(Kind.Ingress).flatMap((it) => (isAlbIngress(snapshot, it) ? entryOf(snapshot, it) : [])),
  obstaclesAt: (snapshot, _, { owner }) => classReasons(snapshot, owner),
};
