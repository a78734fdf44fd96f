import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('an operator changes a traffic split and binds a domain', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const server = await serve('--dir', folder);
  await page.goto(`${server.url}/routes/knative/`);
  await page.getByRole('link', { name: 'search', exact: true }).click();
  const hosts = page.getByRole('table', { name: 'Hosts' });
  await expect(hosts).toContainText('next-search.shop.apps.example.com');

  await page.getByLabel('Percent of target 2').fill('25');
  await expect(page.getByLabel('Percent of target 1')).toHaveValue('75');
  await page.getByLabel('Tag of target 1').fill('Old!');
  await page.getByRole('button', { name: 'Add split to draft' }).click();
  await expect(page.getByText('the tag "Old!" is no DNS label')).toBeVisible();
  await page.getByLabel('Tag of target 1').fill('');
  await page.getByRole('button', { name: 'Add split to draft' }).click();
  await expect(page.getByRole('link', { name: 'Review', exact: true })).toBeVisible();

  await page.getByLabel('Domain', { exact: true }).fill('look.example.com');
  await page.getByRole('button', { name: 'Bind domain' }).click();
  await expect(hosts).toContainText('look.example.com');
  await expect(page.getByRole('region', { name: 'Generated objects' })).toContainText('look.example.com-ingress');

  await openReview(page);
  await expect(page.getByRole('region', { name: 'Tests' })).toContainText('Passes');
  await applyDraft(page);

  const { backends } = await server.rest('trace', { request: { url: 'http://look.example.com/' } });
  expect(backends).toMatchObject([
    { service: 'search-00001', percent: 75 },
    { service: 'search-00002', percent: 25 },
  ]);
  expect(readFileSync(join(folder, 'shop/search.yaml'), 'utf8')).toMatch(/percent: 25\n +tag: next/);
});
