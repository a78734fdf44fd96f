import type { ReactNode } from 'react';
import type { ObjectFieldsFragment } from '@/client/generated/graphql';
import { Card } from '@/components/ui/page';
import { Table } from '@/components/ui/table';

export function Conditions({ conditions }: Pick<ObjectFieldsFragment, 'conditions'>): ReactNode {
  return (
    <Card flush title="Conditions">
      <Table
        label="Conditions"
        rows={conditions}
        keyOf={({ type }) => type}
        columns={[
          { title: 'Type', cell: ({ type }) => type },
          { title: 'Status', cell: ({ status }) => status },
          {
            title: 'Why',
            cell: ({ reason, message }) => [reason, message].filter(Boolean).join(': '),
            className: 'wrap-anywhere text-muted',
          },
        ]}
      />
    </Card>
  );
}
