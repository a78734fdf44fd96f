import { PLATFORM } from '../changes/site.ts';
import { expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';

const ROUTES = `apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: {name: shop, namespace: shop}
spec:
  entryPoints: [web]
  routes: [{match: 'Host(\`shop.example.com\`)', services: [{name: web, port: 80}]}]
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: vault, namespace: shop}
spec: {host: vault.example.com, to: {kind: Service, name: web}, tls: {termination: passthrough}}
`;

test('an IngressRoute is converted into the draft, and a passthrough Route says why it is not', async ({
  page,
  serve,
}) => {
  const { url } = await serve('--dir', tempFolder({ 'platform.yaml': PLATFORM, 'routes.yaml': ROUTES }));
  await page.goto(`${url}/routes/`);
  const dialog = page.getByRole('dialog');
  const add = dialog.getByRole('button', { name: 'Add to the draft' });

  await page.getByRole('button', { name: 'Convert Route shop/vault' }).click();
  await expect(dialog).toContainText('takes a TLSRoute');
  await expect(add).toBeDisabled();
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Convert IngressRoute shop/shop' }).click();
  await expect(dialog).toContainText('must now arrive at Gateway shop/public');
  await expectAccessible(page);
  await dialog.getByLabel('On the Gateway').fill('');
  await expect(add).toBeDisabled();
  await dialog.getByLabel('On the Gateway').pressSequentially('shop/public');
  await add.click();
  await page.getByRole('button', { name: 'Delete IngressRoute shop/shop, in the draft' }).click();
  await openReview(page);
  await expect(page.getByRole('main')).toContainText('HTTPRoute');
  await expect(page.getByRole('region', { name: 'Verdict' })).not.toContainText('outage');
});
