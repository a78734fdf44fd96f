import { CATALOGUE, countByArea, filterFindings, findingsOf } from '../../changes/findings.ts';
import { formatPath } from '../../model/field.ts';
import { refOf } from '../../model/object.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { refFrom } from '../input.ts';
import { pageOf } from '../paging.ts';

const FINDING_TYPES = new Map(Object.entries(CATALOGUE).map(([code, type]) => [code, { code, ...type }]));

export const findingResolvers: Resolvers = {
  Query: {
    findingTypes: () => [...FINDING_TYPES.values()],
  },
  State: {
    findings: ({ snapshot }, { filter, ...page }) =>
      pageOf(
        filterFindings(findingsOf(snapshot), { ...filter, object: filter?.object && refFrom(filter.object) }),
        page,
      ),
    findingCounts: ({ snapshot }, { namespace }) =>
      countByArea(filterFindings(findingsOf(snapshot), { namespace, folded: true })),
  },
  Finding: {
    object: ({ origin }) => refOf(authoredOrigin(origin).object),
    path: ({ origin }) => formatPath(authoredOrigin(origin).path),
    location: ({ origin }) => locate(origin),
    type: ({ code, severity }) => FINDING_TYPES.get(code) ?? { code, severity, title: code, explanation: '' },
  },
};
