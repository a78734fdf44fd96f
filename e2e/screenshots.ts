// `npm run screenshots`: the README's pictures, taken of the example.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { applyDraft, editor, fillEditor, openReview } from './support/browser.ts';
import { PROJECT_ROOT, program } from './support/programs.ts';
import { serve } from './support/signalbox.ts';

const server = await serve(['--example']);
const browser = await chromium.launch({ executablePath: program('chromium') });
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const take = async (name: string) => {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1_000);
    await page.screenshot({ path: join(PROJECT_ROOT, `docs/images/${name}.png`), caret: 'hide' });
  };
  await page.goto(`${server.url}/routes/design/`);
  await page.getByRole('tab', { name: 'YAML' }).click();
  await fillEditor(
    page,
    'Design YAML',
    readFileSync(join(PROJECT_ROOT, 'examples/shop.routedesign.yaml'), 'utf8').replace('exact: canary', 'exact: c'),
  );
  await page.getByRole('tab', { name: 'Form' }).click();
  await editor(page, 'Generated YAML').getByText('shop.example.com').first().waitFor();
  await page.getByLabel('Value').nth(1).fill('canary');
  await page.getByRole('tab', { name: 'Try a request' }).click();
  await page.getByLabel('URL or curl line').fill('http://shop.example.com/search');
  await page.getByLabel(/^Headers/).fill('x-beta: 1');
  await take('designer');

  await openReview(page);
  await applyDraft(page);
  await page.goto(
    `${server.url}/routes/design/?apiVersion=signalbox.dev/v1alpha1&kind=RouteDesign&namespace=shop&name=shop`,
  );
  await page.getByLabel('Percent').last().fill('25');
  await page.getByLabel('Path', { exact: true }).nth(2).fill('/basket');
  await openReview(page);
  await take('review');
} finally {
  await browser.close();
  await server.stop();
}
