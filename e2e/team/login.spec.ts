import type { Page } from '@playwright/test';
import { refOf } from '../../common/object.ts';
import { expect, test } from '../support/browser.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { freePorts } from '../support/processes.ts';
import { lacks } from '../support/programs.ts';
import type { Server } from '../support/signalbox.ts';
import { installChart, RELEASE_NAMESPACE } from './chart.ts';
import { CLIENT, startProvider } from './provider.ts';

test.skip(lacks('login in a browser', 'helm', ...CONTROL_PLANE));
// Streams end when a session is renewed, and a refused login is an HTTP error.
test.use({ expectedErrors: /status of 401|ERR_INCOMPLETE_CHUNKED_ENCODING/ });

const groupsOf: Record<string, string[]> = {};
let plane: ControlPlane;
let provider: Awaited<ReturnType<typeof startProvider>>;
let server: Server | undefined;
let port: number;

test.beforeAll(async () => {
  const ports = await freePorts(2);
  port = Number(ports[0]);
  provider = await startProvider(Number(ports[1]), `http://localhost:${port}/auth/callback`, groupsOf);
  plane = await startControlPlane({ users: { lee: ['oidc:devs'] } });
  const devs = grant({ name: 'devs', namespace: 'team', subject: { kind: 'Group', name: 'oidc:devs' }, verbs: ['*'] });
  await plane.apply([namespace('team'), service('web', 'team'), ...devs]);
});
test.afterEach(async ({ page }) => {
  // An open page would go on asking the server that has stopped.
  await page.goto('about:blank');
  await server?.stop();
});
test.afterAll(async () => {
  provider?.stop();
  await plane?.stop();
});

/** Returns the public URL. `localhost`, so that the provider on 127.0.0.1 is another site, as it would be. */
async function deploy(values: object = {}) {
  const publicUrl = `http://localhost:${port}`;
  const oidc = { issuer: provider.issuer, clientId: CLIENT.id, clientSecretSecret: 'client' };
  const metadata = { name: 'client', namespace: RELEASE_NAMESPACE };
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { clientSecret: CLIENT.secret } };
  const chart = await installChart(plane, { publicUrl, oidc, ...values }, [secret]);
  server = await chart.startReplica([`--port=${port}`]);
  return publicUrl;
}

async function logInAs(page: Page, name: string) {
  await page.getByRole('button', { name: 'Log in with single sign-on' }).click();
  await page.getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByText(`as oidc:${name}@example.com`)).toBeVisible();
}

/** From within the page, with its cookie. */
function post(page: Page, route: string, data: object) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) };
  return page.evaluate(async ([url, init]) => (await fetch(url, init)).json(), [`/api/v1/${route}`, request] as const);
}

async function apply(page: Page, object: object) {
  const draft = { manifests: JSON.stringify(object) };
  return post(page, 'apply', { ...draft, planId: (await post(page, 'plan', draft)).id });
}

test('single sign-on leads back to the link, writes as the user, and is renewed until the provider says no', async ({
  page,
}) => {
  groupsOf.dana = ['devs'];
  const url = await deploy({ impersonation: { enabled: true, groups: ['oidc:devs'] } });
  await page.goto(`${url}/review/?from=link`);
  await logInAs(page, 'dana');
  await expect(page).toHaveURL(`${url}/review/?from=link`);
  expect(await apply(page, service('made', 'team'))).toHaveProperty('changeId');
  expect(await plane.get(refOf(service('made', 'team')))).toBeDefined();

  await page.goto(url);
  const visibleServices = async () => (await post(page, 'workloads', {})).services?.length;
  expect(await visibleServices()).toBe(2);
  groupsOf.dana = [];
  await expect.poll(visibleServices).toBe(0);
  delete groupsOf.dana;
  await expect(page.getByRole('heading', { name: 'Log in to Signalbox' })).toBeVisible();
});

test.describe(() => {
  test.use({ expectedErrors: /status of 40[13]|ERR_INCOMPLETE_CHUNKED_ENCODING/ });

  test('without impersonation single sign-on only reads, and a token still writes', async ({ page }) => {
    groupsOf.kim = ['devs'];
    const url = await deploy();
    await page.goto(`${url}/auth/callback?code=not-begun-here&state=x`);
    await expect(page.getByText('Single sign-on did not succeed')).toBeVisible();
    await logInAs(page, 'kim');
    await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
    expect(await apply(page, service('by-kim', 'team'))).toMatchObject({
      status: 403,
      detail: expect.stringContaining('read-only'),
    });
    expect(await post(page, 'plan', { manifests: JSON.stringify(service('kubernetes')) })).toMatchObject({
      status: 403,
    });

    await page.getByRole('button', { name: 'Log out' }).click();
    await page.getByLabel('Kubernetes token').fill('wrong');
    await page.keyboard.press('Enter');
    await expect(page.getByText('The cluster does not accept this token')).toBeVisible();
    await page.getByLabel('Kubernetes token').fill(plane.tokenOf('lee'));
    await page.keyboard.press('Enter');
    await expect(page.getByText('as lee')).toBeVisible();
    expect(await apply(page, service('by-lee', 'team'))).toHaveProperty('changeId');
  });
});
