import { expect, expectAccessible, test } from '../support/browser.ts';
import { lacks } from '../support/programs.ts';
import { serve } from '../support/signalbox.ts';
import { edit, gitRepository, renderingEnv } from './support.ts';

test('a changed Helm value shows as a moved host in Compare', async ({ page }) => {
  test.skip(lacks('Compare', 'kustomize', 'helm'));
  const folder = gitRepository();
  const server = await serve(['--dir', folder], renderingEnv());
  try {
    await page.goto(`${server.url}/routes/`);
    await expect(page.getByText('www.example.com').first()).toBeVisible();
    await page.getByRole('combobox', { name: 'Environment' }).selectOption('clusters/staging');
    await expect(page.getByText('shop.staging.example.com').first()).toBeVisible();

    await page.getByRole('link', { name: 'Compare' }).click();
    const verdict = page.getByRole('region', { name: 'Verdict' });
    await expect(verdict).toContainText('Safe: no request moves');

    edit(folder, 'apps/production/web-values.yaml', 'www.example.com', 'store.example.com');
    await expect(verdict).toContainText('Not safe: an outage of www.example.com');
    await expect(page.getByRole('region', { name: 'clusters/production' })).toContainText('store.example.com');
    await expect(page.getByText('The change does not reach clusters/staging.')).toBeVisible();
    await expectAccessible(page);

    await page.getByRole('tab', { name: 'Two environments' }).click();
    await expect(verdict).toContainText('an outage of store.example.com');
    await page.getByLabel('Hosts to map').fill('store.example.com=shop.staging.example.com');
    await expect(verdict).toContainText('Safe: no request moves');
    await page.goto('about:blank');
  } finally {
    await server.stop();
  }
});
