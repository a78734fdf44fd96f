import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DesignEffectsFragment } from '@/client/generated/graphql';
import { designerHref, refName } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { Status } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { type Column, Table } from '@/components/ui/table';
import { Sentence, TextLink } from '@/components/ui/text';

graphql(`
  fragment DesignEffects on Plan {
    designTests { origin { object { ...RefFields } } index passed message }
  }
`);

const COLUMNS: readonly Column<DesignEffectsFragment['designTests'][number]>[] = [
  {
    title: 'Result',
    className: 'w-28',
    cell: ({ passed }) => {
      if (passed === true) return <Status tone="ok">Passes</Status>;
      return passed === false ? <Status tone="error">Fails</Status> : <Status tone="warning">Undecided</Status>;
    },
  },
  { title: 'Test', cell: ({ message }) => <Sentence>{message}</Sentence> },
  {
    title: 'Design',
    className: 'whitespace-nowrap',
    cell: ({ origin: { object } }) => <TextLink href={designerHref(object)}>{refName(object)}</TextLink>,
  },
];

export function DesignEffects({ plan: { designTests } }: { plan: DesignEffectsFragment }): ReactNode {
  if (designTests.length === 0) return null;
  const passing = designTests.filter(({ passed }) => passed).length;
  return (
    <Card flush title="Tests" description={`${passing} of ${designTests.length} pass after this change.`}>
      <Table
        label="Tests"
        columns={COLUMNS}
        rows={designTests.toSorted((a, b) => Number(a.passed === true) - Number(b.passed === true))}
        keyOf={({ origin, index }) => `${keyOfRef(origin.object)} ${index}`}
      />
    </Card>
  );
}
