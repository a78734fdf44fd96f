import { LogOut as LogOutIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { logOut, useLogin } from '@/client/login';
import { IconButton } from '@/components/ui/button';

export function LogOut(): ReactNode {
  const isLoggedIn = useLogin((login) => Boolean(login?.user));
  return isLoggedIn && <IconButton label="Log out" icon={LogOutIcon} onClick={logOut} />;
}
