import { z } from 'zod';
import { findingJson, presentFinding, problemJson } from '../../answers/core/json.ts';
import { findingsOf, prepareFindings } from '../../changes/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';

const checkJson = z.object({
  findings: z.array(findingJson),
  problems: z.array(problemJson).describe('Files and documents of a folder that could not be read.'),
});

export function presentCheck(snapshot: Snapshot): z.infer<typeof checkJson> {
  return { findings: findingsOf(snapshot).map(presentFinding), problems: [...snapshot.problems()] };
}

export const coreRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/check',
    summary: 'The findings of the current state, with any draft laid over it.',
    body: {},
    response: checkJson,
    answer: async ({ snapshot }) => {
      await prepareFindings(snapshot);
      return presentCheck(snapshot);
    },
  }),
];
