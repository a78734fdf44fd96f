import type { Page } from '@playwright/test';
import { expect, SLOW, seriousViolations, test } from './support/browser.ts';
import { EXAMPLE, tempFolder } from './support/signalbox.ts';

const PAGES = [
  '/',
  '/routes/',
  '/routes/knative/',
  '/routes/design/?apiVersion=networking.istio.io/v1&kind=VirtualService&namespace=shop&name=api',
  '/trace/?url=http://api.example.com/v1/cart',
  '/routes/?layout=list',
  '/workloads/',
  '/bgp/',
  '/bgp/metallb/',
  '/dns/',
  '/reach/',
  '/events/',
  '/migrate/?host=staff.example.net',
  '/compare/',
  '/changes/',
  '/review/',
  '/object/?apiVersion=v1&kind=Service&namespace=shop&name=web-metrics',
];

async function open(page: Page, url: string) {
  await page.goto(url);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByText('Loading…')).toHaveCount(0);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(
    `every page is accessible in ${colorScheme}, and fits a narrow window`,
    colorScheme === 'dark' ? SLOW : {},
    async ({ page, serve }) => {
      const { url } = await serve('--dir', tempFolder(EXAMPLE));
      await page.setViewportSize({ width: 1280, height: 800 });
      await page.emulateMedia({ colorScheme });
      for (const path of PAGES) {
        await open(page, url + path);
        expect.soft(await seriousViolations(page), path).toEqual([]);
        const overflow = await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth);
        expect.soft(overflow, `${path} scrolls sideways`).toBe(0);
      }
    },
  );
}

test('every page has words for an empty folder', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder());
  for (const path of PAGES) {
    await open(page, url + path);
    const alerts = await page.getByRole('main').getByRole('alert').allTextContents();
    expect(alerts, path).toEqual(path.startsWith('/trace/') ? [expect.stringContaining('Nothing serves')] : []);
  }
});

test('the search opens with / and is worked by keyboard', async ({ page, serve }) => {
  await open(page, (await serve('--dir', tempFolder(EXAMPLE))).url);
  await page.keyboard.press('/');
  await page.keyboard.type('deployment checkout');
  await expect(page.getByRole('option', { selected: true, name: 'Deployment shop/checkout' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Deployment shop/checkout' })).toBeVisible();

  await page.keyboard.press('/');
  await page.keyboard.type('api.example.com/v1/cart');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Forwarded').first()).toBeVisible();
});

test('the API explorer runs a query', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', tempFolder(EXAMPLE))).url}/explorer/`);
  await expect(page.getByText('totalCount')).toBeVisible();
  await page
    .getByRole('button', { name: /^(Run|Execute)/ })
    .first()
    .click();
  await expect(page.getByText('"FOLDER"')).toBeVisible();
});
