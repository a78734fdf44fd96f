import { z } from 'zod';
import { canFollowUp } from '../../changes/history/follow-up.ts';
import { dismissChange, findChange, listChanges, requireChange } from '../../changes/history/history.ts';
import { progressOf } from '../../changes/progress.ts';
import { openBackend } from '../context.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { pageOf } from '../paging.ts';
import { viewRoute } from '../rest/route.ts';
import { presentRecord, progressJson, recordJson } from './json.ts';

const resolvers: Resolvers = {
  Query: {
    history: async (_, { context: name, state, ...page }, context) => {
      const backend = await openBackend(context, name);
      const records = (await listChanges(backend)).filter((record) => !state || record.state === state);
      return pageOf(
        records.map((record) => ({ ...record, backend })),
        page,
      );
    },
    change: async (_, { context: name, id }, context) => {
      const backend = await openBackend(context, name);
      const record = await findChange(backend, id);
      return record && { ...record, backend };
    },
  },
  Mutation: {
    dismissChange: async (_, { context: name, id }, context) => {
      const backend = await openBackend(context, name);
      return { ...(await dismissChange(backend, id)), backend };
    },
  },
  Change: {
    canUndo: (change) => canFollowUp(change, 'UNDO'),
    canFinish: (change) => canFollowUp(change, 'FINISH'),
    progress: (change) => progressOf(change.backend, change),
  },
};

const routes = [
  viewRoute({
    path: '/history',
    summary: 'The changes that were applied, the newest first. To undo one, plan and apply with "undo": its id.',
    body: {},
    response: z.object({ changes: z.array(recordJson) }),
    answer: async ({ backend }) => ({ changes: (await listChanges(backend)).map(presentRecord) }),
  }),
  viewRoute({
    path: '/history/change',
    summary: 'One change, and how its objects are doing now.',
    body: { id: z.string() },
    response: z.object({ change: recordJson, progress: z.array(progressJson) }),
    answer: async ({ backend }, { id }) => {
      const record = await requireChange(backend, id);
      return { change: presentRecord(record), progress: await progressOf(backend, record) };
    },
  }),
  viewRoute({
    path: '/history/dismiss',
    summary: 'Leaves an unfinished change as it stands.',
    body: { id: z.string() },
    response: z.object({ change: recordJson }),
    answer: async ({ backend }, { id }) => ({ change: presentRecord(await dismissChange(backend, id)) }),
  }),
];

export const historyModule: ApiModule = { resolvers, routes };
