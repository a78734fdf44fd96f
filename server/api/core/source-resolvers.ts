import type { Backend } from '../../backends/backend.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { changesOf, revisionOf } from './change-stream.ts';

export const sourceResolvers: Resolvers = {
  Query: {
    source: (_, { context }, { sources }) => sources.open(context ?? undefined),
    contexts: (_, __, { sources }) => sources.contexts,
  },
  Subscription: {
    changes: {
      subscribe: async (_, { context }, { sources }) => changesOf(await sources.open(context ?? undefined)),
      resolve: (backend: Backend) => backend,
    },
  },
  State: { sourceGaps: ({ base, backend }) => sourceGapsOf(base, backend) },
  Plan: { sourceGaps: ({ before, backend }) => sourceGapsOf(before, backend) },
  Source: {
    type: ({ identity }) => identity.type,
    name: ({ identity }) => identity.name,
    address: ({ identity }) => identity.address,
    user: ({ identity }) => identity.user,
    readOnly: ({ identity }) => identity.readOnly,
    defaultNamespace: ({ identity }) => identity.defaultNamespace,
    isExample: (_, __, { sources }) => sources.isExample,
    phase: (backend) => backend.status().phase,
    revision: (backend) => revisionOf(backend.snapshot()),
    message: (backend) => backend.status().message,
    staleSince: (backend) => backend.status().staleSince,
    kinds: (backend) => backend.status().kinds,
    passedOver: (backend) => backend.status().passedOver,
  },
};
