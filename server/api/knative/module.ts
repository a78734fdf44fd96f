import { controllerOf, refOf } from '../../../common/object.ts';
import { gravestFirst, severitiesOn } from '../../answers/core/gravity.ts';
import { pageOf } from '../../answers/paging.ts';
import { withoutNulls } from '../../changes/input.ts';
import { obstaclesOf } from '../../features/knative/controllers.ts';
import { isObstacle } from '../../features/knative/generation.ts';
import { discoveredNetIstioVersion, keepsOneHeader, netIstioVersion } from '../../features/knative/installation.ts';
import { descendantsOf } from '../../features/knative/ownership.ts';
import {
  domainBinding,
  domainMappingsOf,
  domainUnbinding,
  listServices,
  revisionsOf,
  trafficChange,
  urlOf,
  urlsOf,
} from '../../features/knative/serving/services.ts';
import { revisionOf, trafficOf } from '../../features/knative/serving/traffic.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isReady } from '../../model/kube/readiness.ts';
import { isGenerated } from '../../model/provenance.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import type { KnativeServiceMapper } from './mappers.ts';

function obstacles({ snapshot, object }: KnativeServiceMapper): string[] {
  return [...new Set(obstaclesOf(snapshot, object).map(({ reason }) => reason))];
}

const resolvers: Resolvers = {
  State: {
    knativeServices: async ({ snapshot }, { namespace, text, problemsFirst, ...page }, { signal }) => {
      const all = listServices(snapshot, namespace ?? undefined, text ?? undefined);
      const services = await gravestFirst({ snapshot, problemsFirst, signal }, all, (it) =>
        severitiesOn(snapshot, it, ['knative']),
      );
      return pageOf(
        services.map((object) => ({ snapshot, object })),
        page,
      );
    },
    knativeService: ({ snapshot }, { namespace, name }) => {
      const object = snapshot.get(Kind.KnativeService, namespace, name);
      return object && { snapshot, object };
    },
    netIstio: ({ snapshot }) => snapshot,
  },
  NetIstio: {
    discoveredVersion: (snapshot) => discoveredNetIstioVersion(snapshot),
    version: (snapshot) => netIstioVersion(snapshot),
    keepsOneHeader: (snapshot) => keepsOneHeader(snapshot),
  },
  KnativeService: {
    ready: ({ object }) => isReady(object),
    isInDraft: ({ snapshot, object }) => isChangedByDraft(snapshot, object),
    urls: ({ snapshot, object }) => urlsOf(snapshot, object),
    traffic: ({ snapshot, object }) =>
      trafficOf(object).map((target) => {
        const revision = revisionOf(snapshot, object, target);
        return { ...target, resolvedRevision: isObstacle(revision) ? undefined : revision.name };
      }),
    revisions: ({ snapshot, object }) =>
      revisionsOf(snapshot, object).map((one) => ({
        name: one.name,
        ready: one.assumed ? undefined : isReady(one.object),
      })),
    domains: ({ snapshot, object }) =>
      domainMappingsOf(snapshot, object).map((mapping) => ({ snapshot, object: mapping })),
    chain: ({ snapshot, object }) =>
      [object, ...domainMappingsOf(snapshot, object)].flatMap((owner) => descendantsOf(snapshot, owner)),
    obstacles,
    withTraffic: ({ object }, { targets }) => trafficChange(object, targets.map(withoutNulls)),
    withDomain: ({ snapshot, object }, { domain, secretName }) =>
      domainBinding(snapshot, object, domain, secretName ?? undefined),
    withoutDomain: ({ snapshot, object }, { domain }) => domainUnbinding(snapshot, object, domain),
  },
  KnativeDomain: {
    object: ({ object }) => refOf(object),
    url: ({ snapshot, object }) => urlOf(snapshot, object, object.metadata.name),
    ready: ({ object }) => isReady(object),
    obstacles,
  },
  KnativeChainLink: {
    object: (object) => object,
    owner: (object) => ({ ...refOf(object), ...controllerOf(object) }),
    isPredicted: (object) => isGenerated(object),
  },
};

export const knativeModule: ApiModule = { resolvers };
