import type { ReactNode } from 'react';
import { useLogin } from '@/client/login';
import { Notice } from '@/components/ui/states';

export function LoginWarning(): ReactNode {
  const warning = useLogin((login) => login?.warning);
  if (!warning) return null;
  return (
    <div className="px-6 pt-4">
      <Notice tone="warning" title="You may lack the rights of your groups">
        {warning}
      </Notice>
    </div>
  );
}
