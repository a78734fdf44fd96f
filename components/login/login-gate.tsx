import { type ReactNode, useEffect } from 'react';
import { checkLogin, followLogouts, useLogin } from '@/client/login';
import { LoginForm } from './login-form';

/** The form takes the page's place and keeps its URL, so that a link still leads where it should after logging in. */
export function LoginGate({ children }: { children: ReactNode }): ReactNode {
  const login = useLogin();
  useEffect(() => void checkLogin(), []);
  useEffect(followLogouts, []);
  if (!login) return null;
  return login.methods.length > 0 && login.user === null ? (
    <LoginForm offersSso={login.methods.includes('oidc')} />
  ) : (
    children
  );
}
