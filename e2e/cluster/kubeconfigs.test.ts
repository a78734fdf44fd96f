import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { type AddressInfo, connect as connectTcp, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { UnsecuredJWT } from 'jose';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ApiClient } from '../../server/stores/cluster/api-client.ts';
import { KubeconfigCredentials } from '../../server/stores/cluster/credentials.ts';
import { loadContext } from '../../server/stores/cluster/kubeconfig.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks, program } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';
import { connect } from './connect.ts';

const REVIEW = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };

async function credentialsIn(kubeconfig: string) {
  return new KubeconfigCredentials({ kubeconfig }, await loadContext({ kubeconfig }, undefined));
}

async function whoAmI(kubeconfig: string) {
  const client = new ApiClient(await credentialsIn(kubeconfig));
  const path = '/apis/authentication.k8s.io/v1/selfsubjectreviews';
  return (await client.json({ method: 'POST', path, body: REVIEW })).status;
}

async function kubectl(kubeconfig: string, args: string[], env = {}) {
  const options = { env: { HOME: tempFolder(), KUBECONFIG: kubeconfig, ...env } };
  return JSON.parse((await promisify(execFile)(program('kubectl'), args, options)).stdout);
}

async function expectSameUser(kubeconfig: string, env = {}) {
  const { status } = await kubectl(kubeconfig, ['auth', 'whoami', '-o', 'json'], env);
  expect(await whoAmI(kubeconfig)).toEqual(status);
  return status.userInfo;
}

async function listening(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.skipIf(lacks('kubeconfigs', 'kubectl', ...CONTROL_PLANE))('a kubeconfig that kubectl takes', () => {
  let plane: ControlPlane;
  let admin: { token: string };
  beforeAll(async () => {
    plane = await startControlPlane();
    admin = { token: plane.tokenOf('admin') };
  });
  afterAll(() => plane?.stop());

  /** Whatever a proxy is asked for, it connects to the control plane. */
  function tunnel(client: Duplex) {
    const upstream = connectTcp(Number(new URL(plane.url).port), '127.0.0.1').on('error', () => client.destroy());
    client
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .pipe(client);
  }

  function pluginThat(script: string) {
    const answer = { apiVersion: 'client.authentication.k8s.io/v1', kind: 'ExecCredential', status: admin };
    const args = [
      '-e',
      `const answer = () => console.log(${JSON.stringify(JSON.stringify(answer, null, '\t'))}); ${script}`,
    ];
    return { apiVersion: answer.apiVersion, command: process.execPath, args, interactiveMode: 'IfAvailable' };
  }

  it('impersonates with a uid and extras', async () => {
    const extra = { 'example.com/team': ['nét', 'ops'] };
    const user = { ...admin, as: 'zoë', 'as-uid': '7', 'as-groups': ['a', 'b'], 'as-user-extra': extra };
    expect(await expectSameUser(plane.writeKubeconfig('as', user))).toMatchObject({ uid: '7', extra });
  });

  it('trusts a certificate that is not a root', async () => {
    const [leaf] = readFileSync(plane.caFile, 'utf8').split(/(?=-----BEGIN)/);
    const file = join(tempFolder({ 'leaf.crt': `${leaf}` }), 'leaf.crt');
    await expectSameUser(plane.writeKubeconfig('leaf', admin, { 'certificate-authority': file }));
  });

  it('goes through SOCKS5 to an address, whose certificate it checks', async () => {
    const socks = createServer(async (client) => {
      await once(client, 'data');
      client.write(Buffer.from([5, 0]));
      await once(client, 'data');
      client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      tunnel(client);
    });
    const proxy = { 'proxy-url': `socks5://${await listening(socks)}` };
    await expectSameUser(plane.writeKubeconfig('socks', admin, proxy));
    const other = plane.writeKubeconfig('other', admin, { ...proxy, server: 'https://127.0.0.9' });
    await expect(whoAmI(other)).rejects.toThrow("127.0.0.9 is not in the cert's list");
  });

  it('goes through HTTPS_PROXY', async () => {
    const targets: unknown[] = [];
    const proxy = createHttpServer().on('connect', ({ url }, client) => {
      targets.push(url);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      tunnel(client);
    });
    const env = { HTTPS_PROXY: `http://${await listening(proxy)}`, NO_PROXY: 'other.invalid' };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const cluster = { server: 'https://cluster.invalid', 'tls-server-name': 'kubernetes' };
    await expectSameUser(plane.writeKubeconfig('proxied', admin, cluster), env);
    expect(new Set(targets)).toEqual(new Set(['cluster.invalid:443']));
  });

  it.each([['missing'], ['empty']])('uses the token when the token file is %s', async (name) => {
    const tokenFile = join(tempFolder({ empty: '' }), name);
    await expectSameUser(plane.writeKubeconfig(name, { ...admin, tokenFile }));
  });

  it('has its scheme in capitals', async () => {
    await expectSameUser(plane.writeKubeconfig('capitals', admin, { server: plane.url.toUpperCase() }));
  });

  it('has a plugin that answers in YAML, and a variable with no value', async () => {
    const answer = `apiVersion: client.authentication.k8s.io/v1\nkind: ExecCredential\nstatus:\n  token: ${admin.token}`;
    const plugin = pluginThat(`if (process.env.PROFILE === '') console.log(${JSON.stringify(answer)})`);
    await expectSameUser(plane.writeKubeconfig('yaml', { exec: { ...plugin, env: [{ name: 'PROFILE' }] } }));
  });

  it('tells a plugin of the cluster', async () => {
    const log = join(tempFolder(), 'info');
    const plugin = pluginThat(
      `fs.appendFileSync(${JSON.stringify(log)}, process.env.KUBERNETES_EXEC_INFO + '\\n'); answer()`,
    );
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a' } }];
    const exec = { ...plugin, provideClusterInfo: true };
    await expectSameUser(plane.writeKubeconfig('info', { exec }, { extensions, 'tls-server-name': 'kubernetes' }));
    const told = readFileSync(log, 'utf8')
      .trim()
      .split(/\n+/)
      .map((line) => JSON.parse(line));
    expect(told.at(-1)).toEqual(told[0]);
    expect(told.at(-1).spec.cluster.config).toEqual({ audience: 'a' });
  });

  it("shows a plugin's prompt, and waits for the login longer than for the server", async () => {
    const confirmed = join(tempFolder(), 'confirmed');
    const exec = pluginThat(`console.error('Enter the code ABCD');
      const timer = setInterval(() => fs.existsSync(${JSON.stringify(confirmed)}) && (clearInterval(timer), answer()), 50)`);
    const heartbeatTimeout = 3_000;
    const stderr = vi.spyOn(process.stderr, 'write').mockImplementation((chunk) => {
      if (`${chunk}`.includes('ABCD')) setTimeout(() => writeFileSync(confirmed, ''), heartbeatTimeout + 500);
      return true;
    });
    onTestFinished(() => stderr.mockRestore());
    const store = await connect(plane.writeKubeconfig('device', { exec }), { timing: { heartbeatTimeout } });
    expect(store.status().phase).toBe('LIVE');
  });

  it('refreshes an OIDC token, and leaves kubectl the refresh token that is good next', async () => {
    const idToken = (expiry: string) => `${new UnsecuredJWT({}).setExpirationTime(expiry).encode()}c2ln`;
    const tls = { cert: readFileSync(plane.caFile), key: readFileSync(plane.caFile.replace(/crt$/, 'key')) };
    const issued: string[] = [];
    // An issuer that takes each refresh token once, and an API server that answers with the token that it was sent.
    const mock = createHttpsServer(tls, async (request, response) => {
      const send = (body: object, status = 200) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
      if (request.url?.startsWith('/.well-known/')) return send({ token_endpoint: `${url}/token` });
      if (request.url !== '/token') return send({ sent: request.headers.authorization });
      const form = new URLSearchParams(await text(request));
      if (form.get('client_secret') !== 'secret') return send({ error: 'invalid_client' }, 401);
      if (form.get('refresh_token') !== `refresh-${issued.length}`) return send({ error: 'invalid_grant' }, 400);
      issued.push(idToken('5s'));
      return send({ access_token: 'a', id_token: issued.at(-1), refresh_token: `refresh-${issued.length}` });
    });
    const url = `https://${await listening(mock)}`;
    const config = {
      'idp-issuer-url': url,
      'idp-certificate-authority': plane.caFile,
      'client-id': 'kubectl',
      'client-secret': 'secret',
      'id-token': idToken('1h ago'),
      'refresh-token': 'refresh-0',
    };
    const user = { 'auth-provider': { name: 'oidc', config } };
    const kubeconfig = plane.writeKubeconfig('oidc', user, { server: url });
    const client = new ApiClient(await credentialsIn(kubeconfig));
    expect(await client.json({ path: '/echo' })).toEqual({ sent: `Bearer ${issued[0]}` });
    expect(await kubectl(kubeconfig, ['get', '--raw', '/echo'])).toEqual({ sent: `Bearer ${issued.at(-1)}` });
    expect(await client.json({ path: '/echo' })).toEqual({ sent: `Bearer ${issued.at(-1)}` });
    expect(issued.length).toBeGreaterThan(2);
    await expect(whoAmI(plane.writeKubeconfig('spent', user, { server: url }))).rejects.toThrow(
      /invalid_grant.*Log in/,
    );
  });
});
