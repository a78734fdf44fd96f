import { UserError } from '../../../../common/errors.ts';
import { valueAt } from '../../../../common/field.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import { type ApiClient, explainFailure } from '../api-client.ts';
import { type Connection, impersonationHeaders } from '../connection.ts';
import type { Credentials, KubeconfigCredentials } from '../credentials.ts';

/** Somebody as Kubernetes knows them. */
export interface User {
  readonly name: string;
  readonly groups: readonly string[];
  readonly uid?: string | undefined;
  readonly extra?: JsonRecord | undefined;
}

/** Who makes a request: the holder of a Kubernetes token, or somebody whom an identity provider has vouched for. */
export interface Caller {
  readonly user: User;
  readonly token?: string | undefined;
}

/** Whose token this is, according to the API server. */
export async function reviewToken(client: ApiClient, token: string): Promise<User | undefined> {
  const review = await askForReview(client, '/apis/authentication.k8s.io/v1/tokenreviews', { token });
  if (valueAt(review, ['authenticated']) !== true) return undefined;
  const { username, groups = [], uid, extra } = valueAt(review, ['user']) as Partial<User> & { username: string };
  return { name: username, groups, uid, extra };
}

/** Returns the review's status. */
export async function askForReview(client: ApiClient, path: string, spec: JsonRecord): Promise<unknown> {
  try {
    return (await client.json({ method: 'POST', path, body: { spec }, timeoutMs: 10_000 })).status;
  } catch (error) {
    throw new UserError('UNAVAILABLE', `Logins and rights cannot be checked. ${explainFailure(error)}`);
  }
}

/** Credentials that send the caller's token, and none of the server's own. */
export function withToken(own: KubeconfigCredentials, token: string): Credentials {
  return {
    server: own.server,
    connection: async () => ({ agent: await own.anonymousAgent(), headers: { Authorization: `Bearer ${token}` } }),
    renew: () => false,
  };
}

export function impersonating(own: Credentials, { name, groups }: User): Credentials {
  // The API server adds this group itself, and naming it would need the right to impersonate it.
  const named = groups.filter((group) => group !== 'system:authenticated');
  const identity = impersonationHeaders({ as: name, 'as-groups': named });
  let underlying: Connection | undefined;
  return {
    server: own.server,
    connection: async () => {
      underlying = await own.connection();
      // Nothing of whom the server's own kubeconfig impersonates may pass to the user.
      const proof = Object.entries(underlying.headers).filter(([header]) => !header.startsWith('Impersonate-'));
      return { agent: underlying.agent, headers: { ...Object.fromEntries(proof), ...identity } };
    },
    renew: () => underlying !== undefined && own.renew(underlying),
  };
}
