import { expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('the journey shows where a draft breaks it, and Review names the host', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  const trace = `${url}/trace/?url=http://api.example.com/v1/cart`;
  const journey = page.getByRole('region', { name: 'Journey' });
  await page.goto(trace);
  await expect(journey.getByRole('button', { name: /^BGP peer.*10\.0\.1\.1/ })).toBeVisible();
  await expect(journey.getByRole('button', { name: /^3 pods on/ })).toBeVisible();
  await expect(journey.getByRole('alert')).toHaveCount(0);

  await journey.getByRole('button', { name: /^Deployment cart/ }).click();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await page.getByRole('button', { name: /Delete/ }).click();
  await openReview(page);
  await expect(page.getByRole('region', { name: 'Outages' })).toContainText('api.example.com');
  await page.goto(trace);
  await expect(journey.getByRole('alert')).toContainText('The Service shop/cart has no pods');
});
