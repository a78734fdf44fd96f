// The page is left open throughout: a reload would hide every fault that these tests look for.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { test as base, expect, SLOW } from './support/browser.ts';
import { CONTROL_PLANE } from './support/control-plane.ts';
import { service } from './support/objects.ts';
import { lacks } from './support/programs.ts';
import { tempFolder } from './support/signalbox.ts';
import { installChart } from './team/chart.ts';

/** Leads to loopback, but to the browser it is no secure context, so Web Locks and the like are missing. */
const PLAIN_HOST = 'signalbox.test';
const SERVICES = '/workloads/?list=services';

const test = base.extend({
  launchOptions: ({ launchOptions }, use) =>
    use({ ...launchOptions, args: ['--no-proxy-server', `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`] }),
});
test.use({ expectedErrors: /net::ERR_|status of 50[23]|^http:\/\/signalbox\.test:/ });

function addService(folder: string, name: string) {
  writeFileSync(join(folder, `${name}.yaml`), JSON.stringify(service(name)));
}

function folderWithService() {
  const folder = tempFolder();
  addService(folder, 'first');
  return folder;
}

const header = (page: Page, word: string) =>
  page.getByRole('region', { name: 'Source' }).getByText(word, { exact: true });
const row = (page: Page, name: string) => page.getByRole('row').getByRole('link', { name, exact: true });

async function expectLiveWith(page: Page, name: string) {
  await expect(row(page, name)).toBeVisible();
  await expect(header(page, 'Live')).toBeVisible();
}

/** Each click needs an answer from the server. It ends on the list of Services. */
async function expectClicksAnswered(page: Page) {
  const menu = page.getByRole('navigation', { name: 'Main' });
  await menu.getByRole('link', { name: 'Routes' }).click();
  await expect(page).toHaveURL(/\/routes\//);
  await menu.getByRole('link', { name: 'Workloads' }).click();
  await page.getByRole('tab', { name: /^Services/ }).click();
  await expectLiveWith(page, 'first');
}

/** Under Playwright every tab is visible, so this does to the document what switching tabs does. */
function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    Object.defineProperty(document, 'visibilityState', { value: value ? 'hidden' : 'visible', configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

async function expectEightTabsLive(first: Page, addLateService: () => unknown) {
  const tabs = [first];
  while (tabs.length < 8) {
    const tab = await first.context().newPage();
    await tab.goto(first.url());
    await expectLiveWith(tab, 'first');
    tabs.push(tab);
  }
  await addLateService();
  for (const tab of tabs) await expectLiveWith(tab, 'late');
  for (const tab of tabs) await expectClicksAnswered(tab);
  for (const tab of tabs.slice(1)) await tab.close();
}

test('a tab that is left and returned to catches up each time', async ({ page, serve }) => {
  const folder = folderWithService();
  await page.goto((await serve('--dir', folder)).url + SERVICES);
  await expectLiveWith(page, 'first');
  for (let round = 1; round <= 6; round++) {
    await setHidden(page, true);
    await expect(header(page, 'Syncing')).toBeVisible();
    addService(folder, `round-${round}`);
    await setHidden(page, false);
    await expectLiveWith(page, `round-${round}`);
  }
  await expectClicksAnswered(page);
});

test('a page catches up after each restart of the server', async ({ page, serve }) => {
  const folder = folderWithService();
  let server = await serve('--dir', folder);
  await page.goto(server.url + SERVICES);
  await expectLiveWith(page, 'first');
  for (let round = 1; round <= 3; round++) {
    await server.stop();
    await expect(header(page, 'Offline')).toBeVisible();
    addService(folder, `round-${round}`);
    server = await serve('--dir', folder, '--port', new URL(server.url).port);
    await expectLiveWith(page, `round-${round}`);
  }
  await expectClicksAnswered(page);
});

test('a server that accepts and never answers is not live', async ({ page, serve }) => {
  const folder = folderWithService();
  const { url, pid } = await serve('--dir', folder);
  await page.goto(url + SERVICES);
  await expectLiveWith(page, 'first');
  process.kill(pid, 'SIGSTOP');
  try {
    await expect(header(page, 'Not answering')).toBeVisible();
    await setHidden(page, true);
    await setHidden(page, false);
    await expect(header(page, 'Live')).toBeHidden();
    addService(folder, 'late');
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await expectLiveWith(page, 'late');
});

test('questions that were lost on the way are asked again, though nothing has changed', async ({ page, serve }) => {
  await page.clock.install();
  await page.goto(`${(await serve('--dir', folderWithService())).url}/routes/`);
  await expect(header(page, 'Live')).toBeVisible();
  // As on a connection that has died silently, these requests never end.
  let isCutOff = true;
  await page.route('**/graphql', (route) => (isCutOff ? undefined : route.continue()));
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Workloads' }).click();
  await expect(header(page, 'Not answering')).toBeVisible();
  isCutOff = false;
  await page.clock.fastForward(20_000);
  await page.getByRole('tab', { name: /^Services/ }).click();
  await expectLiveWith(page, 'first');
});

test('eight visible tabs are all live and all answer clicks', async ({ page, serve }) => {
  const folder = folderWithService();
  await page.goto((await serve('--dir', folder)).url + SERVICES);
  await expectEightTabsLive(page, () => addService(folder, 'late'));
});

test('a page is stale while the API server is away', async ({ page, serve, controlPlane }) => {
  test.skip(lacks('a stale page', ...CONTROL_PLANE));
  const plane = await controlPlane();
  await plane.apply([service('first')]);
  await page.goto((await serve('--kubeconfig', plane.kubeconfig)).url + SERVICES);
  await expectLiveWith(page, 'first');
  await plane.apiServer.stop();
  await expect(header(page, 'Stale')).toBeVisible();
  await plane.startApiServer();
  await plane.apply([service('returned')]);
  await expectLiveWith(page, 'returned');
});

test(
  'with a login on plain http, a page outlasts the API server, and eight tabs are live',
  SLOW,
  async ({ page, controlPlane }) => {
    test.skip(lacks('a live page with a login', 'helm', ...CONTROL_PLANE));
    const plane = await controlPlane();
    await plane.apply([service('first')]);
    const server = await (await installChart(plane, {})).startReplica();
    try {
      await page.goto(`http://${PLAIN_HOST}:${new URL(server.url).port}${SERVICES}`);
      expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
      await page.getByLabel('Kubernetes token').fill(plane.tokenOf('admin'));
      await page.keyboard.press('Enter');
      await expectLiveWith(page, 'first');

      for (let round = 1; round <= 2; round++) {
        await plane.apiServer.stop();
        // Once logins and rights can no longer be checked, the server refuses every request.
        await expect(header(page, 'Unreachable')).toBeVisible({ timeout: 60_000 });
        await plane.startApiServer();
        await plane.apply([service(`round-${round}`)]);
        await expectLiveWith(page, `round-${round}`);
      }
      await expectEightTabsLive(page, () => plane.apply([service('late')]));
    } finally {
      await server.stop();
    }
  },
);

test("the API page's subscription ends when the page is left", async ({ page, serve }) => {
  await page.addInitScript(() => localStorage.setItem('graphiql:query', 'subscription { changes { phase } }'));
  await page.goto(`${(await serve('--dir', folderWithService())).url}/explorer/`);
  await expect(page.getByText('<Anonymous subscription>')).toBeVisible();
  await page
    .getByRole('button', { name: /^(Run|Execute)/ })
    .first()
    .click();
  await expect(page.getByText('"LIVE"')).toBeVisible();
  const ended = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/graphql/stream'));
  await expectClicksAnswered(page);
  await ended;
});
