import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toYaml } from '../../common/yaml/read.ts';
import { applyDraft, expect, openReview, pasteOnPage } from '../support/browser.ts';
import { service } from '../support/objects.ts';
import { tempFolder } from '../support/signalbox.ts';
import { barButton, deployment, pageOf, test } from './sites.ts';

const to = (host: string) => ({ route: [{ destination: { host } }] });
const under = (prefix: string) => ({ match: [{ uri: { prefix } }], ...to('cart') });
const route = (...http: object[]) => ({
  apiVersion: 'networking.istio.io/v1',
  kind: 'VirtualService',
  metadata: { name: 'web', namespace: 'shop' },
  spec: { hosts: ['web'], http },
});
const ROUTE = route(to('web'));
const OBJECTS = [ROUTE, ...['web', 'cart', 'next'].flatMap((name) => [service(name, 'shop'), deployment(name)])];
const DESIGNER = pageOf(ROUTE).replace('/object/', '/routes/design/');

test('a route that is edited both as a manifest and in the designer gets all the edits', async ({ page, site }) => {
  const { url, get } = await site('folder', OBJECTS);
  const destinations = page.getByLabel('Destination', { exact: true });
  await page.goto(url + DESIGNER);
  await expect(destinations).toHaveCount(1);
  await pasteOnPage(page, toYaml(route(under('/a'), to('web'))));
  await expect(destinations).toHaveCount(2);
  await destinations.last().selectOption('service/next');

  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('shop/web');
  await pasteOnPage(page, toYaml(route(under('/a'), to('cart'))));
  await expect(page.getByText('was changed as a manifest where your design changes it too')).toBeVisible();
  await barButton(page, 'Undo the last edit').click();
  const delayed = { ...under('/b'), fault: { delay: { fixedDelay: '7s', percentage: { value: 100 } } } };
  await pasteOnPage(page, toYaml(route(delayed, under('/a'), to('web'))));
  await expect(destinations).toHaveCount(3);
  await openReview(page);
  await applyDraft(page);
  const chosen = { route: [{ destination: { host: 'next', port: { number: 80 } } }] };
  expect((await get(ROUTE)).spec).toEqual(route(delayed, under('/a'), chosen).spec);
});

test('a trace is saved as a test of a route that the draft edits as a manifest', async ({ page, site }) => {
  const { url, get } = await site('folder', OBJECTS);
  await page.goto(`${url}/trace/?url=web.shop.svc.cluster.local/a`);
  await pasteOnPage(page, toYaml(route(under('/a'), to('web'))));
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('cart');
  await page.getByRole('button', { name: 'Save as test' }).click();
  await openReview(page);
  await applyDraft(page);
  const { metadata, spec } = await get(ROUTE);
  expect(spec).toEqual(route(under('/a'), to('web')).spec);
  expect(JSON.stringify(metadata.annotations)).toContain('cart');
});

test('a taken name is warned of, and a file with a syntax error is not told as a mere removal', async ({
  page,
  serve,
}) => {
  const folder = tempFolder({ 'route.yaml': toYaml(ROUTE), 'web.yaml': toYaml(service('web', 'shop')) });
  await page.goto(`${(await serve('--dir', folder)).url}/routes/design/`);
  await page.getByLabel('Name', { exact: true }).fill('web');
  await page.getByLabel('Target').selectOption('istio');
  await expect(page.getByText('This name is taken')).toBeVisible();

  const others = page.getByRole('region', { name: "Others' edits" });
  writeFileSync(join(folder, 'route.yaml'), `${toYaml(ROUTE)}oops: [`);
  await expect(others).toContainText(/route\.yaml.*may only seem removed/);
  writeFileSync(join(folder, 'route.yaml'), toYaml(ROUTE));
  await expect(others).toBeHidden();
});
