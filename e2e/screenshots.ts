// `npm run screenshots`: the manual's pictures, taken of the examples.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Locator } from '@playwright/test';
import { edit, gitRepository, renderingEnv } from './gitops/support.ts';
import { applyDraft, editor, fillEditor, openReview, pasteOnPage } from './support/browser.ts';
import { PROJECT_ROOT, program } from './support/programs.ts';
import { serve } from './support/signalbox.ts';

const example = (file: string) => readFileSync(join(PROJECT_ROOT, 'examples', file), 'utf8');

const server = await serve(['--example']);
const folder = gitRepository();
edit(folder, 'apps/production/web-values.yaml', 'www.example.com', 'store.example.com');
const repository = await serve(['--dir', folder], renderingEnv());
const browser = await chromium.launch({ executablePath: program('chromium') });
try {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const drawn = (text: string) => page.getByRole('figure').getByText(text);
  const take = async (name: string, shown: Locator, height = 900) => {
    await page.setViewportSize({ width: 1440, height });
    await shown.first().waitFor();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1_000);
    await page.screenshot({ path: join(PROJECT_ROOT, `docs/images/${name}.png`), caret: 'hide' });
  };
  const startDraft = async (...manifests: string[]) => {
    await page.evaluate(() => localStorage.clear());
    await page.goto(`${server.url}/changes/`);
    await pasteOnPage(page, manifests.join('---\n'));
    await page.getByRole('link', { name: 'Review', exact: true }).waitFor();
  };

  await page.goto(server.url);
  await take('overview', drawn('api.example.com'), 1000);

  await page.setViewportSize({ width: 1440, height: 1240 });
  await page.goto(`${server.url}/migrate/?class=envoy&host=staff.example.net`);
  await take('migrate', page.getByText('kind: Gateway'), 1240);

  await page.goto(`${repository.url}/compare/`);
  await take('compare', drawn('store.example.com'), 720);

  await page.goto(server.url);
  await startDraft(example('changes/cart-policy.yaml'));
  await page.goto(`${server.url}/trace/?url=http://api.example.com/v1/cart`);
  await take('blocked', drawn('breaks'), 1560);

  const describingRackA = ['shop/bgp/metallb.yaml', 'shop/bgp/racks.yaml']
    .flatMap((file) => example(file).split('---\n'))
    .filter((manifest) => manifest.includes('64601'));
  await startDraft(...describingRackA.map((manifest) => manifest.replace('64601', '64611')));
  await openReview(page);
  await take('bgp-change', drawn('restarts'));

  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.url}/routes/design/`);
  await page.getByRole('tab', { name: 'YAML' }).click();
  await fillEditor(page, 'Design YAML', example('shop.routedesign.yaml').replace('exact: canary', 'exact: c'));
  await page.getByRole('tab', { name: 'Form' }).click();
  await editor(page, 'Generated YAML').getByText('name: shop').first().waitFor();
  await page.getByLabel('Value').nth(1).fill('canary');
  await take('designer', drawn('web-next'), 1000);

  await openReview(page);
  await applyDraft(page);
  await page.goto(
    `${server.url}/routes/design/?apiVersion=signalbox.dev/v1alpha1&kind=RouteDesign&namespace=shop&name=shop`,
  );
  await page.getByLabel('Percent').last().fill('25');
  await page.getByLabel('Path', { exact: true }).nth(2).fill('/basket');
  await openReview(page);
  await take('review', drawn('10% → 25%'));
} finally {
  await browser.close();
  await Promise.all([server.stop(), repository.stop()]);
}
