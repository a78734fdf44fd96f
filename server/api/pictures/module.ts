import { perObject } from '../../../common/collections.ts';
import { mermaidOf } from '../../answers/plan/mermaid.ts';
import { findingsOfHost } from '../../answers/routes/host-findings.ts';
import { CATALOGUE, findingsOf, foldFindings, prepareFindings } from '../../changes/findings.ts';
import { refFrom } from '../../changes/input.ts';
import { bgpChangePicture } from '../../features/pictures/bgp-change.ts';
import { picturesOf } from '../../features/pictures/change.ts';
import { mapOf } from '../../features/pictures/map.ts';
import { routePicture } from '../../features/pictures/route.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { ApiModule } from '../module.ts';

const mapWithFindings = perObject((snapshot: Snapshot) =>
  mapOf(snapshot, {
    all: foldFindings(findingsOf(snapshot)),
    ofHost: (host) => findingsOfHost(snapshot, host),
    catalogue: CATALOGUE,
  }),
);

export const picturesModule: ApiModule = {
  resolvers: {
    Plan: { pictures: (plan) => picturesOf(plan) },
    State: {
      map: async ({ snapshot }, _, { signal }) => {
        await prepareFindings(snapshot, signal);
        return mapWithFindings(snapshot);
      },
      routePicture: ({ snapshot }, { object }) => routePicture(snapshot, refFrom(object)),
    },
    Bgp: { changePicture: (after) => bgpChangePicture({ before: after.beforeDraft(), after }) },
    Picture: { mermaid: mermaidOf },
    PictureCard: {
      absent: ({ absent }) => absent ?? false,
      count: ({ count }) => count ?? 1,
      examples: ({ examples }) => examples ?? [],
    },
  },
  routes: [],
};
