import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RolloutFieldsFragment, RouteHostFieldsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { uniqueBy } from '@/common/collections';
import { keyOfRef } from '@/common/object';
import { Badge } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Table } from '@/components/ui/table';

graphql(`
  fragment RolloutFields on RouteRollout {
    object { ...RefFields } controller stable canary steps { stablePercent canaryPercent during }
  }
`);

interface Props {
  readonly sources: RouteHostFieldsFragment['sources'];
  readonly isOpen: boolean | undefined;
}

/** The shares that Argo Rollouts or Flagger gives to a host's backends as it brings in a new version. */
export function Rollouts({ sources, isOpen }: Props): ReactNode {
  const rollouts = uniqueBy(
    sources.flatMap(({ rollout }) => rollout ?? []),
    ({ object }) => keyOfRef(object),
  );
  return rollouts.map((rollout) => <Steps key={keyOfRef(rollout.object)} rollout={rollout} isOpen={isOpen} />);
}

function Steps({ rollout, isOpen }: { rollout: RolloutFieldsFragment; isOpen: boolean | undefined }): ReactNode {
  const { object, controller, stable, canary, steps } = rollout;
  return (
    <details open={isOpen}>
      <summary className="px-4 py-2">
        <Badge tone="accent">{`Steered by ${controller}`}</Badge>{' '}
        {`A new version gets ${steps.map(({ canaryPercent }) => `${canaryPercent}%`).join(', ')}`}
      </summary>
      <div className="border-t">
        <div className="border-b px-4 py-2">
          <ObjectLink object={object} />
        </div>
        <Table
          label={`Steps of ${refName(object)}`}
          rows={steps.map((step, index) => ({ ...step, number: index + 1 }))}
          keyOf={({ number }) => `${number}`}
          columns={[
            { title: 'Step', className: 'w-16', cell: ({ number }) => number },
            { title: stable, className: 'w-1/5', cell: ({ stablePercent }) => `${stablePercent}%` },
            { title: canary, className: 'w-1/5', cell: ({ canaryPercent }) => `${canaryPercent}%` },
            { title: 'Meanwhile', cell: ({ during }) => during.join(', ') },
          ]}
        />
      </div>
    </details>
  );
}
