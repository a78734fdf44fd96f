import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { NearMissFieldsFragment } from '@/client/generated/graphql';
import { Sentence } from '@/components/ui/text';
import { VertexLink } from './links';
import { vertexIdOf } from './view';

graphql(`
  fragment NearMissFields on LabelNearMiss { message suggestion likely workloads { ...RefFields } }
`);

const MAX_WORKLOADS = 3;

interface Props<Miss> {
  readonly misses: readonly Miss[];
  readonly actionFor: (miss: Miss) => ReactNode;
}

export function NearMisses<Miss extends NearMissFieldsFragment>({ misses, actionFor }: Props<Miss>): ReactNode {
  return (
    <ul aria-label="Near misses" className="flex flex-col gap-2">
      {misses.map((miss) => (
        <li key={miss.message} className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <span>
            <Sentence>{miss.message}</Sentence>
          </span>
          {miss.workloads.slice(0, MAX_WORKLOADS).map((workload) => (
            <VertexLink key={vertexIdOf(workload)} id={vertexIdOf(workload)} kind={workload.kindLabel}>
              {workload.name}
            </VertexLink>
          ))}
          {actionFor(miss)}
        </li>
      ))}
    </ul>
  );
}
