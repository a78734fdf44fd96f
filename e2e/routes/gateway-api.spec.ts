import { httpRoute, PLATFORM } from '../changes/site.ts';
import { expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';

const LOGIN = `apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: {name: login, namespace: shop}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
  basicAuth: {users: {name: staff}}
`;

const DATABASE = `apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {name: db, namespace: shop}
spec:
  parentRefs: [{name: public}]
  rules: [{backendRefs: [{name: web, port: 80}]}]
`;

test('a SecurityPolicy is named on the trace, and deleting it is an exposure', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'shop.yaml': httpRoute('shop'), 'login.yaml': LOGIN });
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/trace/?url=${encodeURIComponent('http://shop.example.com/')}`);
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await expect(outcome).toContainText('A login is required, by SecurityPolicy shop/login.');
  await expect(page.getByText('SecurityPolicy shop/login applies, by Gateway shop/public.')).toBeVisible();
  await expectAccessible(page);

  await outcome.getByRole('link', { name: 'shop/login' }).click();
  await page.getByRole('button', { name: 'Delete in the draft' }).click();
  await openReview(page);
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('less protection for shop.example.com');
});

test('a TCPRoute is listed, and its rule can be traced', async ({ page, serve }) => {
  const platform = PLATFORM.replace('port: 80, protocol: HTTP', 'port: 5432, protocol: TCP');
  const { url } = await serve('--dir', tempFolder({ 'platform.yaml': platform, 'db.yaml': DATABASE }));
  await page.goto(`${url}/routes/?host=*`);
  await expect(page.getByText('TCP 5432').first()).toBeVisible();
  await page.getByRole('link', { name: 'Trace a request for rule 1' }).click();
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('web');
});
