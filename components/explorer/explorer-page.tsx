'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Card, Page } from '@/components/ui/page';
import { Loading } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

const Explorer = dynamic(async () => (await import('./explorer')).Explorer, { ssr: false, loading: () => <Loading /> });

export function ExplorerPage(): ReactNode {
  return (
    <Page
      fill
      title="API"
      description={
        <>
          All that these pages do goes through GraphQL at <Code>/graphql</Code>. REST has an{' '}
          <a href="/api/v1/openapi.json" className="text-accent underline">
            OpenAPI document
          </a>
          .
        </>
      }
    >
      <Card flush className="grow">
        <Explorer />
      </Card>
    </Page>
  );
}
