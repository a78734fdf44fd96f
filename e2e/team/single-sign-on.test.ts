import { createHash, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SignJWT } from 'jose';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { grant, namespace } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import type { Server } from '../support/signalbox.ts';
import { installChart, RELEASE_NAMESPACE, renderChart } from './chart.ts';

const CLIENT_ID = 123456789012;
const email = 'dana@example.com';
const noise = (seed: unknown, outputLength: number) =>
  createHash('shake256', { outputLength }).update(`${seed}`).digest();
const guids = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    noise(index, 16)
      .toString('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  );
const BOUND = guids(200)[19];

/** What the provider says of the next login. Without `userInfo`, that endpoint fails. */
interface Account {
  idToken: object;
  userInfo?: object;
  lifetime?: number;
}

describe.skipIf(lacks('single sign-on', 'helm', ...CONTROL_PLANE))(
  'single sign-on at a provider with a private CA',
  () => {
    let plane: ControlPlane;
    let provider: ReturnType<typeof createServer>;
    let server: Server;
    let account: Account;
    let issuer: string;

    async function startProvider() {
      const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      const tls = { cert: readFileSync(plane.caFile), key: readFileSync(plane.caFile.replace(/crt$/, 'key')) };
      const answers: Record<string, (form: URLSearchParams) => unknown> = {
        '/.well-known/openid-configuration': () => ({
          issuer,
          scopes_supported: ['openid', 'email', 'profile'],
          ...Object.fromEntries(
            ['authorization', 'token', 'userinfo'].map((name) => [`${name}_endpoint`, `${issuer}/${name}`]),
          ),
        }),
        '/userinfo': () => account.userInfo && { sub: 'dana', ...account.userInfo },
        '/token': async (form) => {
          const iat = Math.floor(Date.now() / 1000);
          const claims = { iss: issuer, sub: 'dana', aud: `${CLIENT_ID}`, iat, exp: iat + (account.lifetime ?? 600) };
          const token = new SignJWT({ ...claims, nonce: form.get('code') ?? undefined, ...account.idToken });
          return {
            token_type: 'Bearer',
            access_token: 'access',
            id_token: await token.setProtectedHeader({ alg: 'RS256' }).sign(privateKey),
            // As long as Entra ID's.
            refresh_token: noise('refresh', 1_300).toString('base64url'),
          };
        },
      };
      provider = createServer(tls, async (request, response) => {
        const answer = await answers[`${request.url}`]?.(new URLSearchParams(await text(request)));
        response
          .writeHead(answer ? 200 : 500, { 'content-type': 'application/json' })
          .end(JSON.stringify(answer ?? {}));
      }).listen(0, '127.0.0.1');
      await once(provider, 'listening');
      issuer = `https://127.0.0.1:${(provider.address() as AddressInfo).port}`;
    }

    beforeAll(async () => {
      plane = await startControlPlane();
      await startProvider();
      const subject = { kind: 'Group', name: `oidc:${BOUND}` } as const;
      await plane.apply([namespace('team'), ...grant({ name: 'devs', namespace: 'team', subject, verbs: ['list'] })]);
      const metadata = { name: 'ca', namespace: RELEASE_NAMESPACE };
      const ca = {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata,
        data: { 'ca.crt': readFileSync(plane.caFile, 'utf8') },
      };
      const oidc = { issuer, clientId: CLIENT_ID, caConfigMap: 'ca' };
      server = await (await installChart(plane, { publicUrl: 'https://signalbox.test', oidc }, [ca])).startReplica();
    });
    afterAll(async () => {
      await server?.stop();
      provider?.close().closeAllConnections();
      await plane?.stop();
    });

    const cookieOf = ({ headers }: Response) =>
      headers
        .getSetCookie()
        .map((line) => line.split(';')[0])
        .join('; ');
    const headerBytes = ({ headers }: Response) =>
      [...headers].map((header) => `${header.join(': ')}\r\n`).join('').length;
    const get = (path: string, cookie = '') => fetch(server.url + path, { redirect: 'manual', headers: { cookie } });

    async function logIn(as: Account) {
      account = as;
      const begun = await get('/auth/oidc');
      const asked = Object.fromEntries(new URL(`${begun.headers.get('location')}`).searchParams);
      const callback = await get(`/auth/callback?code=${asked.nonce}&state=${asked.state}`, cookieOf(begun));
      expect(callback.headers.get('location')).toBe('/');
      const cookie = cookieOf(callback);
      const query = '{ state { coverage(kind: "Service", namespace: "team") } }';
      const answer = await server.post('/graphql', { query }, { cookie });
      const session = await (await get('/auth/session', cookie)).json();
      return { asked, callback, answer, ...session, coverage: (await answer.json()).data.state.coverage };
    }

    it('asks as Google wants, with the client id as it was written', async () => {
      expect(await logIn({ idToken: { email }, userInfo: {} })).toMatchObject({
        asked: { client_id: `${CLIENT_ID}`, scope: 'openid email profile', access_type: 'offline' },
        user: `oidc:${email}`,
        coverage: 'FORBIDDEN',
      });
      const oidc = { issuer, clientId: 2 ** 58 };
      expect(() => renderChart({ publicUrl: 'https://signalbox.test', oidc })).toThrow('Put oidc.clientId in quotes');
    });

    it.each([
      { idToken: { email }, userInfo: { groups: [BOUND] } },
      { idToken: { groups: [BOUND] }, userInfo: { email } },
    ])('joins the claims of %j', async (as) => {
      const login = await logIn(as);
      expect([login.user, login.coverage, login.warning]).toEqual([`oidc:${email}`, 'READ', undefined]);
    });

    it.each([20, 200])('keeps the rights of %i groups within 4 kB of headers, also on renewal', async (count) => {
      const { callback, answer, coverage } = await logIn({ idToken: { email, groups: guids(count) }, lifetime: 0 });
      expect([coverage, cookieOf(answer)]).toEqual(['READ', expect.stringContaining('signalbox-session')]);
      expect(Math.max(headerBytes(callback), headerBytes(answer))).toBeLessThan(4_000);
    });

    it.each([
      [{ idToken: { email, _claim_names: { groups: 'src1' } }, userInfo: {} }, 'there are too many'],
      [{ idToken: { email, hasgroups: true } }, 'there are too many'],
      [{ idToken: { email } }, 'No groups could be read'],
    ])('warns that %j gives no groups', async (as, warning) => {
      expect(await logIn(as)).toMatchObject({ coverage: 'FORBIDDEN', warning: expect.stringContaining(warning) });
      expect(server.output()).toContain(warning);
    });
  },
);
