import { pageOf } from '../../answers/paging.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import type { Store } from '../../stores/store.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { revisionOf, updatesOf } from './updates.ts';

export const sourceResolvers: Resolvers = {
  Query: {
    source: (_, { context }, { stores }) => stores.open(context ?? undefined),
    contexts: (_, __, { stores }) => stores.contexts,
  },
  Subscription: {
    changes: {
      subscribe: async (_, { context }, { stores }) => updatesOf(await stores.open(context ?? undefined)),
      resolve: (store: Store) => store,
    },
  },
  State: { sourceGaps: ({ base, store }) => sourceGapsOf(base, store) },
  Source: {
    type: ({ identity }) => identity.type,
    name: ({ identity }) => identity.name,
    address: ({ identity }) => identity.address,
    user: ({ identity }) => identity.user,
    readOnly: ({ identity }) => identity.readOnly,
    defaultNamespace: ({ identity }) => identity.defaultNamespace,
    isExample: (_, __, { stores }) => stores.isExample,
    phase: (store) => store.status().phase,
    revision: (store) => revisionOf(store.snapshot()),
    message: (store) => store.status().message,
    staleSince: (store) => store.status().staleSince,
    kinds: (store) => store.status().kinds,
    passedOver: (store) => store.status().passedOver,
    passedOverPage: (store, page) => pageOf(store.status().passedOver, page),
  },
};
