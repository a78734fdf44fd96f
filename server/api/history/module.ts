import { z } from 'zod';
import { presentRecord, progressJson, recordJson } from '../../answers/history/json.ts';
import { pageOf, pageRequestShape, pageShape } from '../../answers/paging.ts';
import { canFollowUp } from '../../changes/history/follow-up.ts';
import { dismissChange, findChange, listChanges, requireChange } from '../../changes/history/history.ts';
import { progressOf } from '../../changes/progress.ts';
import { openStore } from '../../changes/view.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';

const resolvers: Resolvers = {
  Query: {
    history: async (_, { context: name, state, ...page }, context) => {
      const store = await openStore(context, name);
      const records = (await listChanges(store)).filter((record) => !state || record.state === state);
      return pageOf(
        records.map((record) => ({ ...record, store })),
        page,
      );
    },
    change: async (_, { context: name, id }, context) => {
      const store = await openStore(context, name);
      const record = await findChange(store, id);
      return record && { ...record, store };
    },
  },
  Mutation: {
    dismissChange: async (_, { context: name, id }, context) => {
      const store = await openStore(context, name);
      return { ...(await dismissChange(store, id)), store };
    },
  },
  Change: {
    canUndo: (change) => canFollowUp(change, 'UNDO'),
    canFinish: (change) => canFollowUp(change, 'FINISH'),
    progress: (change) => progressOf(change.store, change),
    stepPage: ({ steps }, page) => pageOf(steps, page),
    progressPage: async (change, page) => pageOf(await progressOf(change.store, change), page),
  },
};

const routes = [
  viewRoute({
    path: '/history',
    summary: 'The changes that were applied, the newest first. To undo one, plan and apply with "undo": its id.',
    body: pageRequestShape,
    response: z.object({ changes: z.array(recordJson), ...pageShape }),
    answer: async ({ store }, { first, after }) => {
      const { items, ...page } = pageOf(await listChanges(store), { first, after });
      return { changes: items.map(presentRecord), ...page };
    },
  }),
  viewRoute({
    path: '/history/change',
    summary: 'One change, and how its objects are doing now.',
    body: { id: z.string() },
    response: z.object({ change: recordJson, progress: z.array(progressJson) }),
    answer: async ({ store }, { id }) => {
      const record = await requireChange(store, id);
      return { change: presentRecord(record), progress: await progressOf(store, record) };
    },
  }),
  viewRoute({
    path: '/history/dismiss',
    summary: 'Leaves an unfinished change as it stands.',
    body: { id: z.string() },
    response: z.object({ change: recordJson }),
    answer: async ({ store }, { id }) => ({ change: presentRecord(await dismissChange(store, id)) }),
  }),
];

export const historyModule: ApiModule = { resolvers, routes };
