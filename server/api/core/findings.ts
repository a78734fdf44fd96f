import { formatPath } from '../../../common/field.ts';
import { refOf } from '../../../common/object.ts';
import {
  checkJson,
  countByArea,
  filterFindings,
  findingFilterJson,
  presentCheck,
} from '../../answers/core/findings.ts';
import { pageOf, pageRequestShape, pageShape } from '../../answers/paging.ts';
import { CATALOGUE, pacedFindings } from '../../changes/findings.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { viewRoute } from '../rest/route.ts';

const FINDING_TYPES = new Map(Object.entries(CATALOGUE).map(([code, type]) => [code, { code, ...type }]));

export const findingResolvers: Resolvers = {
  Query: {
    findingTypes: () => [...FINDING_TYPES.values()],
  },
  State: {
    findings: async ({ snapshot }, { filter, ...page }, { signal }) =>
      pageOf(filterFindings(await pacedFindings(snapshot, signal), filter ?? {}), page),
    findingCounts: async ({ snapshot }, { namespace }, { signal }) =>
      countByArea(filterFindings(await pacedFindings(snapshot, signal), { namespace, folded: true })),
  },
  Finding: {
    object: ({ origin }) => refOf(authoredOrigin(origin).object),
    path: ({ origin }) => formatPath(authoredOrigin(origin).path),
    location: ({ origin }) => locate(origin),
    type: ({ code, severity }) => FINDING_TYPES.get(code) ?? { code, severity, title: code, explanation: '' },
  },
};

export const checkRoute = viewRoute({
  path: '/check',
  summary: 'The findings of the current state, with any draft laid over it.',
  body: { filter: findingFilterJson.nullish(), ...pageRequestShape },
  response: checkJson.extend(pageShape),
  answer: async ({ snapshot }, { filter, first, after }, { signal }) => {
    const { items, ...page } = pageOf(filterFindings(await pacedFindings(snapshot, signal), filter ?? {}), {
      first,
      after,
    });
    return { ...presentCheck(snapshot, items), ...page };
  },
});
