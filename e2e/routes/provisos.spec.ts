import type { Page } from '@playwright/test';
import { DEPLOYMENT_PAGE, httpRoute, PLATFORM, routePage } from '../changes/site.ts';
import { applyDraft, expect, expectAccessible, fillEditor, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';

const outcome = (page: Page) => page.getByRole('status', { name: 'Outcome' });
const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const moves = (page: Page) => page.getByRole('region', { name: 'Requests that move' });
const tracePage = (host: string) => `/trace/?url=${encodeURIComponent(`http://${host}/`)}`;

const filters = [{ type: 'ExtensionRef', extensionRef: { group: 'example.com', kind: 'Filter', name: 'login' } }];

// Envoy Gateway would answer 500 for that filter. What this controller does with it is not known.
const OTHER_PLATFORM = PLATFORM.replace(/controllerName: [^}]+/, 'controllerName: example.com/gateway');

const ingress = (annotations: object) => `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: admin, namespace: shop, annotations: ${JSON.stringify(annotations)}}
spec:
  ingressClassName: nginx
  rules:
    - host: admin.example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
`;

const NGINX = `apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
`;

const DENY_ALL = `apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata: {name: deny-all, namespace: shop}
spec: {endpointSelector: {}, ingress: [{}]}
`;

test('beside a filter that is not modelled, Trace, the designer and Review keep the backend', async ({
  page,
  serve,
}) => {
  const folder = tempFolder({ 'platform.yaml': OTHER_PLATFORM, 'shop.yaml': httpRoute('shop', { filters }) });
  const { url } = await serve('--dir', folder);
  await page.goto(url + tracePage('shop.example.com'));
  await expect(outcome(page)).toContainText('Goes to web, unless the filter login intervenes');
  await expect(page.getByRole('list', { name: 'Shares' }).getByRole('listitem')).toHaveText([/100%shop\/web:80/]);
  await expect(page.getByRole('button', { name: 'Save as test' })).toBeHidden();
  await expectAccessible(page);
  await outcome(page).getByRole('link', { name: 'shop/shop' }).click();
  await expect(page).toHaveURL(/\/object\/.*kind=HTTPRoute.*filters/);

  await page.goto(url + routePage('shop').replace('/object/', '/routes/design/'));
  await page.getByRole('tab', { name: 'Try a request' }).click();
  await expect(outcome(page)).toContainText('Goes to web, unless the filter login intervenes');

  await page.goto(url + routePage('shop'));
  await fillEditor(page, 'Manifest', httpRoute('shop', { filters, timeouts: { request: '5s' } }));
  await openReview(page);
  await expect(moves(page).locator('summary')).toContainText([/5s.*unless the filter login intervenes/]);
});

test('Review says a proviso that many requests share once', async ({ page, serve }) => {
  const route = (seconds: number) => {
    const rules = ['/a', '/b', '/c'].map((value, index) => ({
      matches: [{ path: { value } }],
      filters,
      timeouts: { request: `${seconds + index}s` },
      backendRefs: [{ name: 'web', port: 80 }],
    }));
    return httpRoute('shop').replace(/rules: .*/, `rules: ${JSON.stringify(rules)}`);
  };
  const { url } = await serve('--dir', tempFolder({ 'platform.yaml': OTHER_PLATFORM, 'shop.yaml': route(1) }));
  await page.goto(url + routePage('shop'));
  await fillEditor(page, 'Manifest', route(5));
  await openReview(page);
  await expect(moves(page).locator('summary')).toContainText([/note 1/, /note 1/, /note 1/]);
  expect((await moves(page).innerText()).match(/unless the filter login/g)).toHaveLength(1);
});

test('a request that is routed but has no pods to go to is blocked, not forwarded', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder({ 'platform.yaml': PLATFORM, 'shop.yaml': httpRoute('shop') }));
  await page.goto(url + tracePage('shop.example.com'));
  await expect(outcome(page).getByText('Forwarded', { exact: true })).toHaveClass(/text-ok/);

  await page.goto(url + DEPLOYMENT_PAGE);
  await page.getByRole('button', { name: 'Delete in the draft' }).click();
  await page.goto(url + tracePage('shop.example.com'));
  await expect(outcome(page).getByText('Forwarded, but blocked')).toHaveClass(/text-error/);
  await expect(outcome(page)).toContainText('The caller gets 503.');
  await expect(outcome(page).getByRole('link', { name: 'shop/web' })).toBeVisible();
  await expectAccessible(page);
});

test('a Cilium policy in the way is named by the trace and by the journey', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'shop.yaml': httpRoute('shop'), 'deny.yaml': DENY_ALL });
  await page.goto((await serve('--dir', folder)).url + tracePage('shop.example.com'));
  await expect(outcome(page)).toContainText('Forwarded, but may not get through');
  await expect(outcome(page).getByRole('link', { name: 'shop/deny-all' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Journey' })).toContainText(
    'CiliumNetworkPolicy shop/deny-all selects',
  );
});

test('removing a login is shown as an exposure', async ({ page, serve }) => {
  const guarded = ingress({ 'nginx.ingress.kubernetes.io/auth-url': 'https://login.example.com/check' });
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'class.yaml': NGINX, 'admin.yaml': guarded });
  const { url } = await serve('--dir', folder);
  await page.goto(url + tracePage('admin.example.com'));
  await expect(outcome(page)).toContainText('auth-url');

  await page.goto(`${url}/object/?apiVersion=networking.k8s.io/v1&kind=Ingress&namespace=shop&name=admin`);
  await fillEditor(page, 'Manifest', ingress({}));
  await openReview(page);
  await expect(verdict(page)).toContainText('Not safe: less protection for admin.example.com');
  await expect(moves(page).locator('summary')).toContainText([/^Exposed.*no longer requires a login/]);
  await expect(page.getByText(/no request moves/i)).toHaveCount(0);
  await expectAccessible(page);

  await applyDraft(page);
  await page.getByRole('link', { name: 'See the record' }).click();
  await expect(verdict(page)).toContainText('less protection for admin.example.com');
  await expect(page.getByText(/no longer requires a login/).first()).toBeVisible();
});

test('a host that holds a variable is listed, searched for and traced as written', async ({ page, serve }) => {
  const host = `app.\${DOMAIN}`;
  const route = httpRoute('app').replace('app.example.com', JSON.stringify(host));
  const { url } = await serve('--dir', tempFolder({ 'platform.yaml': PLATFORM, 'app.yaml': route }));
  await page.goto(`${url}/routes/`);
  await page.getByRole('link', { name: host }).click();
  await page.getByRole('link', { name: 'Trace a request for rule 1' }).click();
  await expect(outcome(page)).toContainText('web');

  await page.goto(url);
  await page.getByRole('combobox', { name: /search/i }).fill(host);
  await page.getByText(`Where does http://${host} go?`).click();
  await expect(outcome(page)).toContainText('web');
});

test('every answer from a folder that was not all read says so', async ({ page, serve }) => {
  const folder = tempFolder({
    'platform.yaml': PLATFORM,
    'shop.yaml': httpRoute('shop'),
    'broken.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: [',
  });
  const { url } = await serve('--dir', folder);
  const notice = page.getByRole('status').filter({ hasText: 'This rests on an incomplete view' });
  for (const path of ['/', '/routes/?host=shop.example.com', tracePage('shop.example.com')]) {
    await page.goto(url + path);
    await expect(notice).toContainText('broken.yaml');
  }
  await page.goto(url + DEPLOYMENT_PAGE);
  await page.getByRole('button', { name: 'Delete in the draft' }).click();
  await openReview(page);
  await expect(notice).toContainText('broken.yaml');
});
