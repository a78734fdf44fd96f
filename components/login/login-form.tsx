import { type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { logInWithToken } from '@/client/login';
import { Button } from '@/components/ui/button';
import { Input, Labelled } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { Code } from '@/components/ui/text';

const FAILURE_PARAMETER = 'login-failed';

/** The URL carries only a code, so that a link cannot put words on this page. */
const SSO_FAILURES: ReadonlyMap<string | null, string> = new Map([
  ['UNAUTHENTICATED', "Single sign-on did not succeed. Try again; the server's log has the cause."],
  ['UNAVAILABLE', 'The identity provider cannot be reached.'],
  ['TOO_LARGE', 'Your account has more groups than a session can hold.'],
]);

export function LoginForm({ offersSso }: { offersSso: boolean }): ReactNode {
  const [token, setToken] = useState('');
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState(() =>
    SSO_FAILURES.get(new URLSearchParams(window.location.search).get(FAILURE_PARAMETER)),
  );
  useEffect(forgetFailureInUrl, []);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    setBusy(true);
    setFailure(await logInWithToken(token));
    setBusy(false);
  }

  return (
    <main className="grid min-h-dvh place-items-center p-6">
      <div className="flex w-full max-w-sm flex-col gap-4 rounded-lg border bg-surface p-6">
        <h1 className="flex items-center gap-2 font-semibold text-lg tracking-tight">
          <span aria-hidden className="size-6 bg-[url(/icon.svg)] bg-contain" />
          Log in to Signalbox
        </h1>
        <p className="text-muted">You will see and change only what the cluster's RBAC allows you.</p>
        {failure && <Notice tone="error">{failure}</Notice>}
        {offersSso && (
          <>
            <Button variant="primary" onClick={beginSso}>
              Log in with single sign-on
            </Button>
            <p className="flex items-center gap-3 text-muted text-xs before:grow before:border-t after:grow after:border-t">
              or
            </p>
          </>
        )}
        <form onSubmit={submit} className="flex flex-col gap-3">
          <Labelled
            label="Kubernetes token"
            hint={
              <>
                For a service account: <Code>kubectl create token NAME</Code>
              </>
            }
          >
            <Input type="password" mono required value={token} onChange={setToken} />
          </Labelled>
          <Button type="submit" variant={offersSso ? 'default' : 'primary'} disabled={isBusy}>
            Log in with the token
          </Button>
        </form>
      </div>
    </main>
  );
}

function forgetFailureInUrl(): void {
  const here = new URL(window.location.href);
  if (!here.searchParams.has(FAILURE_PARAMETER)) return;
  here.searchParams.delete(FAILURE_PARAMETER);
  window.history.replaceState(null, '', here);
}

function beginSso(): void {
  const { pathname, search, hash } = window.location;
  window.location.assign(`/auth/oidc?return=${encodeURIComponent(pathname + search + hash)}`);
}
