import { CATALOGUE, countByArea, filterFindings, findingsOf, prepareFindings } from '../../changes/findings.ts';
import { formatPath } from '../../model/field.ts';
import type { Finding } from '../../model/findings.ts';
import { refOf } from '../../model/object.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { refFrom } from '../input.ts';
import { pageOf } from '../paging.ts';

const FINDING_TYPES = new Map(Object.entries(CATALOGUE).map(([code, type]) => [code, { code, ...type }]));

export const findingResolvers: Resolvers = {
  Query: {
    findingTypes: () => [...FINDING_TYPES.values()],
  },
  State: {
    findings: async ({ snapshot }, { filter, ...page }) =>
      pageOf(
        filterFindings(await pacedFindings(snapshot), { ...filter, object: filter?.object && refFrom(filter.object) }),
        page,
      ),
    findingCounts: async ({ snapshot }, { namespace }) =>
      countByArea(filterFindings(await pacedFindings(snapshot), { namespace, folded: true })),
  },
  Finding: {
    object: ({ origin }) => refOf(authoredOrigin(origin).object),
    path: ({ origin }) => formatPath(authoredOrigin(origin).path),
    location: ({ origin }) => locate(origin),
    type: ({ code, severity }) => FINDING_TYPES.get(code) ?? { code, severity, title: code, explanation: '' },
  },
};

async function pacedFindings(snapshot: Snapshot): Promise<readonly Finding[]> {
  await prepareFindings(snapshot);
  return findingsOf(snapshot);
}
