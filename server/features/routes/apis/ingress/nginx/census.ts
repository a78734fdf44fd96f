// All of one controller's Ingresses, sorted by host. It changes with any of them, so tables read it only through the
// narrow questions at the end, whose answers stay the same for a host that a change leaves alone.
import { groupBy } from '../../../../../../common/collections.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import { assignmentOf } from './controllers.ts';
import {
  backendsOf,
  byAge,
  CATCH_ALL,
  hostsOf,
  type NginxIngress,
  type NginxPath,
  readNginxIngress,
  whyDropped,
} from './ingresses.ts';

/** Every list has the oldest first. */
interface Census {
  /** Those that the controller neither ignores nor drops. */
  readonly served: readonly NginxIngress[];
  /** All that are meant for it, by each host that they name. */
  readonly naming: ReadonlyMap<string, readonly NginxIngress[]>;
  /** Those that make each server: served, and no canaries. */
  readonly members: ReadonlyMap<string, readonly NginxIngress[]>;
  /** The first to name each upstream. If that is a canary, the upstream has no paths of its own. */
  readonly owners: ReadonlyMap<string, NginxIngress>;
  /** By server, the paths that may become its locations. */
  readonly paths: ReadonlyMap<string, readonly NginxPath[]>;
}

export const censusOf = derive((snapshot, id: string): Census => {
  const meant = snapshot
    .list(Kind.Ingress)
    .flatMap((object) => {
      const { controller, ignored } = assignmentOf(snapshot, object) ?? {};
      return controller?.id === id ? { ingress: readNginxIngress(snapshot, object, controller.settings), ignored } : [];
    })
    .sort((a, b) => byAge(a.ingress, b.ingress));
  const served = meant.flatMap(({ ingress, ignored }) => (ignored || whyDropped(ingress) ? [] : ingress));
  const members = byHost(served.filter(({ isCanary }) => !isCanary));
  const owners = new Map(
    served
      .flatMap(backendsOf)
      .reverse()
      .map(({ upstream, ingress }) => [upstream, ingress]),
  );
  const paths = groupBy(
    served.flatMap((it) => it.paths).filter(({ upstream }) => !owners.get(upstream)?.isCanary),
    ({ host }) => (members.has(host) ? host : CATCH_ALL),
  );
  return { served, naming: byHost(meant.map(({ ingress }) => ingress)), members, owners, paths };
});

export const ingressesNaming = derive(
  (snapshot, id: string, host: string): readonly NginxIngress[] => censusOf(snapshot, id).naming.get(host) ?? [],
);

export const membersOf = derive(
  (snapshot, id: string, host: string): readonly NginxIngress[] => censusOf(snapshot, id).members.get(host) ?? [],
);

export const pathsAt = derive(
  (snapshot, id: string, host: string): readonly NginxPath[] => censusOf(snapshot, id).paths.get(host) ?? [],
);

/** The canary that is the first to name an upstream, if it is one. */
export const canaryOwning = derive((snapshot, id: string, upstream: string): NginxIngress | undefined => {
  const owner = censusOf(snapshot, id).owners.get(upstream);
  return owner?.isCanary ? owner : undefined;
});

export const canariesWithDefaultBackend = derive((snapshot, id: string): readonly NginxIngress[] =>
  censusOf(snapshot, id).served.filter(({ isCanary, defaultBackend }) => isCanary && defaultBackend),
);

function byHost(ingresses: readonly NginxIngress[]): Map<string, NginxIngress[]> {
  const pairs = ingresses.flatMap((ingress) => hostsOf(ingress).map((host) => ({ host, ingress })));
  return new Map([...groupBy(pairs, ({ host }) => host)].map(([host, own]) => [host, own.map((it) => it.ingress)]));
}
