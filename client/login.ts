import { create } from 'zustand';
import { forgetUser } from './user-storage';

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

/** Ends the session, and removes all that the user has left in this browser. Returns why it failed, if it did. */
export async function logOut(): Promise<string | undefined> {
  const user = useLogin.getState()?.user ?? '';
  const answer = await post('/auth/logout', {}).catch(() => undefined);
  if (!answer) return 'The Signalbox server cannot be reached.';
  if (!answer.ok) return `The server answered ${answer.status}.`;
  tabs().postMessage(user);
  leave(user);
  return undefined;
}

/** Makes this tab leave when another logs out. Returns the way to stop. */
export function followLogouts(): () => void {
  const channel = tabs();
  channel.onmessage = ({ data }) => leave(`${data}`);
  return () => channel.close();
}

function tabs(): BroadcastChannel {
  return new BroadcastChannel('signalbox.logout');
}

function leave(user: string): void {
  forgetUser(user);
  // Once more at the very end, since editors save a moment after the last keystroke.
  window.addEventListener('pagehide', () => forgetUser(user));
  // Nothing that this user was shown stays in the page's memory.
  window.location.replace('/');
}

function post(path: string, body: object): Promise<Response> {
  return fetch(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
}
