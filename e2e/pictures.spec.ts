import { expect, expectAccessible, openReview, test } from './support/browser.ts';
import { EXAMPLE, tempFolder } from './support/signalbox.ts';

test.use({ viewport: { width: 1280, height: 800 } });

test('the map leads to a broken host, whose canary is drawn in the designer and in Review', async ({ page, serve }) => {
  await page.goto((await serve('--dir', tempFolder(EXAMPLE))).url);
  const map = page.getByRole('figure', { name: 'Map' });
  await expect(map.getByRole('button', { name: /10\.0\.2\.1 .*1 error .*different timers/ })).toBeInViewport();
  const fault = page
    .getByRole('region', { name: 'Findings' })
    .getByRole('listitem')
    .filter({ hasText: 'different timers' });
  await expect(fault).toHaveCount(1);
  await expect(fault).not.toContainText('keepaliveTime');
  await fault.getByRole('button', { expanded: false }).first().click();
  await expect(fault).toContainText(/holdTime.*keepaliveTime/);
  await map.getByRole('button', { name: /api\.example\.com .*Rule is never reached/ }).click();

  await page.getByRole('link', { name: 'Edit VirtualService shop/api', exact: true }).click();
  await page.getByLabel('Percent').last().fill('25');
  await expect(page.getByRole('figure').getByText('10% → 25%')).toBeInViewport();
  await page.getByRole('tab', { name: 'Try a request' }).click();
  await page.getByLabel('URL or curl line').fill('http://api.example.com/help');
  await page.getByRole('tab', { name: 'Picture' }).click();
  await page.getByRole('tab', { name: 'Try a request' }).click();
  await expect(page.getByLabel('URL or curl line')).toHaveValue('http://api.example.com/help');
  await expect(page.getByText('75% web, 25% web-next')).toBeInViewport({ ratio: 1 });

  await openReview(page);
  const picture = page.getByRole('figure', { name: 'Requests before and after the change' });
  await expect(picture).toBeInViewport({ ratio: 1 });
  await expect(picture).not.toContainText('cart');
  await picture.getByRole('button', { name: /^Service web-next/ }).click();
  await expect(page.getByRole('link', { name: 'Trace this request' })).toHaveAttribute('href', /api\.example\.com/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Diff of VirtualService shop/api' }).click();
  await expect(page.getByRole('table', { name: 'Diff of VirtualService shop/api' })).toBeInViewport();
  await picture.getByRole('button', { name: 'As text' }).click();
  await expect(picture).toContainText('Leads to Service web-next (Changed, 10% → 25%).');
});

test('a change of BGP is drawn as nodes and peers, in view beside its form', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', tempFolder(EXAMPLE))).url}/bgp/edit/?namespace=frr-k8s-system&name=office`);
  await page.getByLabel('Address or interface').fill('10.0.0.6');
  const picture = page.getByRole('figure', { name: 'BGP before and after the draft' });
  await expect(picture.getByText('+ session starts')).toBeInViewport();
  await picture.getByRole('button', { name: 'As text' }).click();
  await expect(picture).toContainText('10.0.0.5 (Removed, session ends). Stops peering with 10.0.0.5');
});
