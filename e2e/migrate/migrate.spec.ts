import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('the staff’s host moves with its rewrite and its canary, and its login is not left open', async ({
  page,
  serve,
}) => {
  const folder = tempFolder(EXAMPLE);
  const server = await serve('--dir', folder);
  await page.goto(server.url);
  await page.getByRole('link', { name: 'Migrate' }).click();
  const hosts = page.getByRole('table', { name: 'Hosts' });
  await expect(hosts.getByRole('row', { name: /outlet/ })).toContainText('The same');
  await hosts.getByRole('button', { name: 'staff.example.net' }).click();

  const host = page.getByRole('region', { name: 'staff.example.net' });
  await expect(host.getByRole('region', { name: 'Needs a hand' })).toContainText(/auth-url.*shut.*SecurityPolicy/);
  await expect(host.getByRole('region', { name: 'Requests that differ' })).toContainText(/\/admin.*status 500/);
  await expect(editor(page, 'Objects to add')).toContainText('kind: Gateway');
  await expectAccessible(page);

  // Once the login is asked at its Service, it can be written too.
  const file = join(folder, 'shop/staff-routes.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('https://login.example.net', 'http://web.shop.svc'));
  await expect(hosts.getByRole('row', { name: /staff/ })).toContainText('The same');
  await expect(host.getByText(/Every request ends at Gateway shop\/nginx as it does today/)).toBeVisible();
  await host.getByRole('button', { name: 'Add to the draft' }).click();
  await expect(hosts.getByRole('row', { name: /staff/ })).toContainText('In the draft');
  await openReview(page);
  await applyDraft(page);
  await page.getByRole('link', { name: 'Migrate' }).click();
  await expect(page.getByText(/^1 of 2 hosts done/)).toBeVisible();

  const trace = (path: string, headers = {}) =>
    server.rest('trace', { request: { url: `http://staff.example.net${path}`, headers, gateway: 'shop/nginx' } });
  expect((await trace('/')).backends).toMatchObject([{ percent: 80 }, { service: 'web-next', percent: 20 }]);
  expect((await trace('/', { 'x-beta': 'always' })).backends).toMatchObject([{ service: 'web-next' }]);
  expect(await trace('/ADMIN/orders')).toMatchObject({
    forwarded: { path: '/back-office/orders' },
    delivery: { status: 'CONDITIONAL' },
  });
});

test('a chosen host comes into view, and Back takes the Gateway’s name back too', async ({ page, serve }) => {
  const server = await serve('--dir', tempFolder(EXAMPLE));
  await page.setViewportSize({ width: 1280, height: 380 });
  await page.goto(new URL('/migrate/', server.url).href);
  await page.getByRole('button', { name: 'staff.example.net' }).click();
  await expect(page.getByRole('region', { name: 'Needs a hand' })).toBeInViewport({ ratio: 1 });

  const gateway = page.getByLabel('On the Gateway');
  await gateway.pressSequentially('infra/edge');
  await expect(page.getByRole('row', { name: /outlet/ })).toContainText('infra/edge');
  await gateway.blur();
  await page.goBack();
  await expect(gateway).toHaveValue('');
});
