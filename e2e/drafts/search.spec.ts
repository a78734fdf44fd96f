import { editor, expect, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';
import { hold } from './sites.ts';

test('an Enter that comes before the answer opens what was asked for', async ({ page, serve }) => {
  await page.goto((await serve('--dir', tempFolder(EXAMPLE))).url);
  const search = page.getByRole('combobox', { name: 'Search' });
  for (const [text, name] of [
    ['svc/web', 'Service shop/web'],
    ['shop web', /shop\/web$/],
  ] as const) {
    await search.fill(text);
    await expect(page.getByRole('option', { selected: true, name })).toBeVisible();
  }
  const release = await hold(page, 'Search');
  await search.fill('vs api');
  await page.keyboard.press('Enter');
  release();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('VirtualService shop/api');
});

test('a filter in the address that means nothing is ignored', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${url}/?severity=foo&area=foo`);
  await expect(page.getByRole('region', { name: 'Findings' }).getByRole('listitem').first()).toBeVisible();
  await expect(page.getByLabel('Severity')).toHaveValue('');
  await page.goto(`${url}/bgp/?tab=foo`);
  await expect(page.getByRole('tab', { name: 'Node groups', selected: true })).toBeVisible();
});

test("the editor shows the file's comments, and a finding's line is the one that it names", async ({ page, serve }) => {
  const file = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: web, ports: [{name: http, containerPort: 80}]}]}
---
# In front of web.
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports:
    # The only one.
    - port: 80
      targetPort: htpp
`;
  await page.goto((await serve('--dir', tempFolder({ 'web.yaml': file }))).url);
  await page.getByRole('button', { name: /Service default\/web$/ }).click();
  const finding = page.getByRole('listitem').filter({ hasText: 'web.yaml:19' });
  await finding.getByRole('link').first().click();
  const manifest = editor(page, 'Manifest');
  await expect(manifest).toContainText('# The only one.');
  const topOf = async (text: string) => Number((await manifest.getByText(text, { exact: true }).boundingBox())?.y);
  expect(Math.abs((await topOf('19')) - (await topOf('htpp')))).toBeLessThan(5);
});
