import { z } from 'zod';
import { type ChangeRecord, changeStateSchema } from '../../changes/history/record.ts';
import type { Answer } from '../answer.ts';
import { objectRefJson } from '../core/json.ts';

const action = z.enum(['CREATE', 'UPDATE', 'DELETE']);

export const recordJson = z
  .object({
    id: z.string(),
    state: changeStateSchema,
    author: z.string(),
    reason: z.string().optional(),
    startedAt: z.string(),
    failure: z.string().optional().describe('What went wrong, and what stood afterwards.'),
    undoes: z.string().optional(),
    finishes: z.string().optional(),
    settledBy: z.string().optional().describe('The later change that undid or finished this one.'),
    effects: z.array(z.object({ title: z.string(), sentences: z.array(z.string()) })),
    steps: z.array(z.object({ action, object: objectRefJson, diff: z.string(), file: z.string().optional() })),
  })
  .meta({ id: 'Change' });

export const progressJson = z
  .object({
    action,
    object: objectRefJson,
    standing: z.enum(['WRITTEN', 'NOT_WRITTEN', 'EDITED_SINCE']),
    readiness: z.enum(['READY', 'STORED', 'WAITING', 'FAILING']).optional(),
    message: z.string().optional().describe('The condition that holds it.'),
  })
  .meta({ id: 'ChangeProgress' });

/** Parsing drops every member that the schema does not name, the stored objects and their secrets among them. */
export function presentRecord(record: ChangeRecord): Answer<typeof recordJson> {
  return recordJson.parse(record);
}
