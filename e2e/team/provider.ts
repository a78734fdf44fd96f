import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

export const CLIENT = { id: 'signalbox', secret: 'the-client-secret' };

/** A real OpenID provider on loopback. Its login page takes any name in `groupsOf`, which a test may change. */
export async function startProvider(port: number, redirectUri: string, groupsOf: Record<string, string[]>) {
  const issuer = `http://127.0.0.1:${port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        redirect_uris: [redirectUri],
        grant_types: ['authorization_code', 'refresh_token'],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ['the-cookie-key'] },
    pkce: { required: () => true },
    // Its own pages load a font from another host.
    features: { devInteractions: { enabled: false } },
    claims: { email: ['email', 'email_verified'], profile: ['groups'] },
    findAccount: (_, sub) =>
      groupsOf[sub] && {
        accountId: sub,
        claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true, groups: groupsOf[sub] }),
      },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    ttl: { IdToken: 4, AccessToken: 600, Grant: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
  });
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return provider.callback()(request, response);
    if (request.method === 'GET') {
      const form = '<link rel="icon" href="data:,"><form method="post"><input name="name" aria-label="Name"></form>';
      return response.setHeader('content-type', 'text/html').end(form);
    }
    const accountId = `${new URLSearchParams(await text(request)).get('name')}`;
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope('openid email profile offline_access');
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return { issuer, stop: () => server.close().closeAllConnections() };
}
