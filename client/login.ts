import { create } from 'zustand';

interface Login {
  /** Empty where the server has no login. */
  readonly methods: readonly ('oidc' | 'token')[];
  readonly user: string | null;
  /** Why the user may lack the rights of their groups. */
  readonly warning?: string;
}

/** Undefined until the server has been asked. */
export const useLogin = create<Login | undefined>(() => undefined);

export async function checkLogin(): Promise<void> {
  const answer = await fetch('/auth/session').catch(() => undefined);
  // If the server cannot say, the shell goes on to explain why. Its first 401 leads back here.
  useLogin.setState(answer?.ok ? await answer.json() : (useLogin.getState() ?? { methods: [], user: null }), true);
}

/** `fetch`, which brings up the login form when a session has ended. */
export async function fetchLoggedIn(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const answer = await fetch(input, init);
  if (answer.status === 401) void checkLogin();
  return answer;
}

/** Returns why it failed, if it did. */
export async function logInWithToken(token: string): Promise<string | undefined> {
  const answer = await post('/auth/token', { token }).catch(() => undefined);
  if (!answer) return 'The Signalbox server cannot be reached.';
  if (!answer.ok) return (await answer.json().catch(() => ({}))).detail ?? `The server answered ${answer.status}.`;
  await checkLogin();
  return undefined;
}

export async function logOut(): Promise<void> {
  await post('/auth/logout', {});
  // Nothing that this user was shown stays in the page's memory.
  window.location.assign('/');
}

function post(path: string, body: object): Promise<Response> {
  return fetch(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
}
