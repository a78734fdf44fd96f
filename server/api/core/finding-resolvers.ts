import { formatPath } from '../../../common/field.ts';
import { refOf } from '../../../common/object.ts';
import { pageOf } from '../../answers/paging.ts';
import { CATALOGUE, countByArea, filterFindings, findingsOf, prepareFindings } from '../../changes/findings.ts';
import { refFrom } from '../../changes/input.ts';
import type { Finding } from '../../model/findings.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Resolvers } from '../graphql/generated.ts';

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
