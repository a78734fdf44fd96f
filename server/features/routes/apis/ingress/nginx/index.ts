import type { KubeObject } from '../../../../../../common/object.ts';
import { kindIdOf } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { WholeProxyModel } from '../../../table/extension-points.ts';
import type { Rule } from '../../../table/types.ts';
import { destinationOf } from './backends.ts';
import { censusOf, pathsAt } from './census.ts';
import { nginxClaims } from './claims.ts';
import { assignmentOf, controllersIn } from './controllers.ts';
import { backendsOf, CATCH_ALL, hostsOf, type NginxIngress, readNginxIngress } from './ingresses.ts';
import { furtherNamesIn, furtherNamesOf, isPattern } from './names.ts';
import { ANNOTATION_SCHEMAS, notesOn } from './notes.ts';
import { serverOf } from './servers.ts';
import { tablesAt } from './tables.ts';

export const ingressNginx: WholeProxyModel = {
  kind: Kind.Ingress,
  claims: nginxClaims,
  annotationSchemas: ANNOTATION_SCHEMAS,
  takes: (snapshot, route) => kindIdOf(route) === Kind.Ingress && assignmentOf(snapshot, route) !== undefined,
  tablesOf: (snapshot, host) =>
    controllersIn(snapshot).flatMap(({ id }) => tablesAt(snapshot, id, host.replace(/\.$/, ''))),
  hostsIn: derive((snapshot) =>
    controllersIn(snapshot).flatMap(({ id }) => [
      CATCH_ALL,
      ...censusOf(snapshot, id).naming.keys(),
      ...[...furtherNamesIn(snapshot, id).keys()].filter((name) => !isPattern(name)),
    ]),
  ),
  furtherHostsOf: asItReads((snapshot, id, ingress) => [
    ...hostsOf(ingress)
      .flatMap((host) => serverOf(snapshot, id, host) ?? [])
      .flatMap(furtherNamesOf)
      .flatMap(({ name }) => (isPattern(name) ? [] : name)),
    // A canary's path for a host that has no server may end up there.
    ...(ingress.isCanary && pathsAt(snapshot, id, CATCH_ALL).some((it) => it.ingress.object === ingress.object)
      ? [CATCH_ALL]
      : []),
  ]),
  rulesOf: asItReads((snapshot, _, ingress) =>
    backendsOf(ingress).map((path): Rule => {
      const backendRefs = [destinationOf(snapshot, path)];
      const action = { type: 'forward', destinations: backendRefs } as const;
      return {
        api: 'INGRESS',
        origin: path.field,
        action,
        backendRefs,
        traits: [],
        implicit: path === ingress.defaultBackend,
      };
    }),
  ),
  annotationsOf: asItReads(notesOn),
};

function asItReads<Item>(
  ask: (snapshot: Snapshot, id: string, ingress: NginxIngress) => readonly Item[],
): (snapshot: Snapshot, route: KubeObject) => readonly Item[] {
  return (snapshot, route) => {
    const controller = assignmentOf(snapshot, route)?.controller;
    return controller ? ask(snapshot, controller.id, readNginxIngress(snapshot, route, controller.settings)) : [];
  };
}
