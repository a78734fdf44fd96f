import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST, ingress, ingressPath } from '../../server/features/routes/testing/objects.ts';
import { applyDraft, expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('a dead rule is moved up, and Review says which requests that moves', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${url}/routes/?q=api.example`);
  const host = page.getByRole('region', { name: 'api.example.com' });
  const rules = host.getByRole('row');
  await expect(rules).toContainText([
    'When',
    'cart',
    'Never reached',
    'old-basket',
    'shop/api-search',
    'every other request',
  ]);

  await host.getByText('Warning: Rule is never reached').click();
  await host.getByRole('button', { name: 'Move it up to place 1' }).click();
  await expect(rules.nth(1)).toContainText('cart-checkout');
  await expect(host).toContainText('In your draft');
  await host.getByRole('button', { name: 'Delete VirtualService shop/api-search, in the draft' }).click();
  await expect(host).not.toContainText('shop/api-search');

  await openReview(page);
  const moves = page.getByRole('region', { name: 'Requests that move' });
  await expect(moves.locator('summary')).toContainText([
    /v1\/cart\/checkout.*cart.*checkout/,
    /v1\/search.*search-00001.*90% web/,
  ]);
  await moves.locator('summary').first().click();
  await expect(moves.getByRole('status', { name: 'Outcome' })).toContainText(['cart', 'checkout']);
});

test('a pasted curl line is traced, shared without its login, and saved as a test', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/trace/`);
  const field = page.getByLabel('URL or curl line');
  await field.fill("curl 'http://api.example.com");
  await field.press('Enter');
  await expect(page.getByText('a quote is not closed')).toBeVisible();

  await field.fill('');
  const line = "curl http://api.example.com/v1/search?q=tea \\\n  -H 'Authorization: Bearer s3cret'";
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), line);
  await field.press('ControlOrMeta+V');
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await expect(outcome).toContainText('search-00001');
  await expect(page.getByLabel('Headers, one on each line')).toHaveValue('authorization: Bearer s3cret');
  await expect(page.getByRole('region', { name: /^Back through shop\/search/ })).toBeVisible();
  await expect(page.getByText('The path must start with /v1/cart, but is /v1/search.')).toBeVisible();
  expect(page.url()).not.toContain('s3cret');

  await page.reload();
  await expect(outcome).toContainText('search-00001');
  await page.getByRole('button', { name: 'Save as test' }).click();
  await expect(page.getByText('This is a test of shop/api-search.')).toBeVisible();
  await openReview(page);
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Safe: no request moves');
  await applyDraft(page);
  const saved = readFileSync(join(folder, 'shop/api-routes.yaml'), 'utf8');
  expect(saved).toContain('/v1/search?q=tea');
  expect(saved).not.toContain('s3cret');
});

test('a host with hundreds of rules draws those in sight, and a trace shows its winner first', async ({
  page,
  serve,
}) => {
  const paths = Array.from({ length: 300 }, (_, index) => ingressPath(`/page-${1000 + index}`, 'one', 'Exact'));
  const folder = tempFolder({ 'site.json': JSON.stringify(ingress('site', paths, {})) });
  await page.goto(`${(await serve('--dir', folder, '--partial')).url}/routes/?host=${HOST}`);
  await expect(page.getByText('path is /page-1000')).toBeVisible();
  expect(await page.getByRole('row').count()).toBeLessThan(100);

  await expect(async () => {
    await page.getByRole('main').evaluate((main) => main.scrollTo(0, main.scrollHeight));
    await expect(page.getByText('path is /page-1299')).toBeInViewport({ timeout: 1_000 });
  }).toPass();
  await page.getByRole('link', { name: 'Trace a request for rule 300' }).click();
  await expect(page.getByText('299 earlier rules do not fit')).toBeVisible();
  await expect(page.getByText('Wins')).toBeInViewport();
});
