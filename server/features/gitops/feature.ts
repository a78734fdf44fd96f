import { Field } from '../../../common/field.ts';
import { type KubeObject, keyOf, keyOfRef } from '../../../common/object.ts';
import { onEach } from '../../model/checks.ts';
import type { Feature } from '../../model/feature.ts';
import { type Catalogue, type Finding, reporterFor } from '../../model/findings.ts';
import { DEPLOYING_KINDS } from '../../model/snapshot/presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

const catalogue = {
  'gitops/render-fails': {
    severity: 'ERROR',
    title: 'A build or a chart fails',
    explanation:
      'Flux or Argo CD would fail to render this, so it would apply nothing and keep what runs. Its objects are left out of every analysis.',
  },
} as const satisfies Catalogue;

const report = reporterFor(catalogue);

function checkRendering(snapshot: Snapshot, deployer: KubeObject): Finding[] {
  const own = snapshot
    .renderGaps()
    .filter(({ fails, object }) => fails && object && keyOfRef(object) === keyOf(deployer));
  return own.map(({ reason }) => report('gitops/render-fails', Field.of(deployer), { message: reason }));
}

export const gitopsFeature: Feature = {
  name: 'gitops',
  readsInFiles: DEPLOYING_KINDS,
  catalogue,
  checks: [onEach(DEPLOYING_KINDS, [checkRendering])],
};
