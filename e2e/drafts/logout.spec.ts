import type { Page } from '@playwright/test';
import { toYaml } from '../../common/yaml/read.ts';
import { expect, pasteOnPage, test } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { serve } from '../support/signalbox.ts';

test.skip(lacks('logging out', ...CONTROL_PLANE));
test.use({ expectedErrors: /status of 40[13]|ERR_CONNECTION_RESET/ });

const storage = (page: Page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const loginForm = (page: Page) => page.getByRole('heading', { name: 'Log in to Signalbox' });

test('an expired session keeps the draft, and logging out asks and then leaves nothing', async ({
  page,
  context,
  controlPlane,
}) => {
  const plane = await controlPlane({ users: { lee: [], kim: [] } });
  const rights = grant({ name: 'lee', namespace: 'team', subject: { kind: 'User', name: 'lee' }, verbs: ['*'] });
  await plane.apply([namespace('team'), service('web', 'team'), ...rights]);
  const server = await serve(['--login', '--kubeconfig', plane.kubeconfig], { SIGNALBOX_SESSION_KEY: 'k'.repeat(32) });
  async function logIn(user: string) {
    await page.getByLabel('Kubernetes token').fill(plane.tokenOf(user));
    await page.keyboard.press('Enter');
    await expect(page.getByText(`as ${user}`)).toBeVisible();
  }
  try {
    await page.goto(`${server.url}/explorer/`);
    await logIn('lee');
    await pasteOnPage(page, toYaml(service('planned', 'team')));
    await expect(page.getByText('Draft: 1 change')).toBeVisible();
    await page.getByText('totalCount').click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText('# confidential');
    await expect.poll(() => storage(page)).toContain('confidential');

    await context.clearCookies();
    await logIn('kim');
    await expect(page.getByText('totalCount')).toBeVisible();
    await expect(page.getByText(/confidential|Draft: /)).toHaveCount(0);
    // She has no rights at all.
    await page.getByRole('link', { name: 'Overview' }).click();
    await expect(page.getByText('Not known', { exact: true })).toHaveCount(8);
    await expect(page.getByText('No findings')).toHaveCount(0);
    // As when he logs in from another tab.
    await page.evaluate(
      (body) => fetch('/auth/token', { method: 'POST', headers: { 'content-type': 'application/json' }, body }),
      JSON.stringify({ token: plane.tokenOf('lee') }),
    );
    await expect(page.getByText('as lee')).toBeVisible();
    await expect(page.getByText('Draft: 1 change')).toBeVisible();

    const other = await context.newPage();
    await other.goto(`${server.url}/explorer/`);
    await expect(other.getByText('confidential').first()).toBeVisible();
    await page.route('**/auth/logout', (route) => route.abort('connectionreset'), { times: 1 });
    await page.getByRole('button', { name: 'Log out' }).click();
    const confirm = page.getByRole('button', { name: 'Discard the draft and log out' });
    await confirm.click();
    await expect(page.getByText('You are still logged in.')).toBeVisible();
    expect(await storage(page)).toContain('planned');

    await confirm.click();
    for (const tab of [page, other]) {
      await expect(tab).toHaveURL(`${server.url}/`);
      await expect(loginForm(tab)).toBeVisible();
      expect(await storage(tab)).not.toMatch(/planned|confidential|lee/);
    }
    await other.close();
  } finally {
    await page.goto('about:blank');
    await server.stop();
  }
});
