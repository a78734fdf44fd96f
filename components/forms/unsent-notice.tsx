import type { ReactNode } from 'react';
import type { ApiError } from '@/client/api';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';

export function UnsentNotice({ error, retry }: { error?: ApiError; retry: () => void }): ReactNode {
  const action = (
    <Button small onClick={retry}>
      Try again
    </Button>
  );
  return (
    error && (
      <Notice tone="error" title="Your last edit is not in the draft" action={action}>
        {error.message}
      </Notice>
    )
  );
}
