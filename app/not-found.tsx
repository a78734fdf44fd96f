import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';

export default function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={<ButtonLink href="/">Go to the overview</ButtonLink>} />
    </Page>
  );
}
