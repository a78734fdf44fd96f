import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';
import { expectDraft, type } from './support.ts';

const workload = (name: string, targetPort = 'http') => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: shop}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: app, image: app, ports: [{name: http, containerPort: 8080}]}]}
---
apiVersion: v1
kind: Service
metadata: {name: ${name}, namespace: shop}
spec:
  selector: {app: ${name}}
  ports:
    - {name: http, port: 80, targetPort: ${targetPort}}
`;

const FILES = {
  'namespace.yaml': '{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {istio-injection: enabled}}}',
  'web.yaml': workload('web'),
  'cart.yaml': workload('cart'),
  'cart-next.yaml': workload('cart-next', 'htpp'),
  'ingress.yaml': `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: next, namespace: shop}, spec: {rules: [
  {host: next.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: cart-next, port: {number: 80}}}}]}}]}}`,
  'route.yaml': `apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: cart, namespace: shop}
spec:
  hosts: [cart]
  http:
    - match: [{sourceLabels: {app: web}}]
      route: [{destination: {host: cart-next}}]
    - route: [{destination: {host: cart}}]
`,
};

test('a blocked trace leads to its cause, and the applied fix lets it through', async ({ page, serve }) => {
  const folder = tempFolder(FILES);
  const link = `${(await serve('--dir', folder)).url}/trace/?url=next.example.com`;
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await page.goto(link);
  await expect(outcome).toContainText('Goes to cart-next, but it does not arrive');
  await expect(outcome).toContainText('has a port named htpp');
  await expect(page.getByRole('region', { name: 'Assumed' })).toContainText(
    'A controller takes Ingresses with no class',
  );
  await outcome.getByRole('link', { name: 'shop/cart-next' }).click();
  await expect(editor(page, 'Manifest')).toContainText('htpp');

  await page.goBack();
  await outcome.getByRole('button', { name: 'Target port http' }).click();
  await expect(outcome.getByText('Forwarded', { exact: true })).toBeVisible();
  await openReview(page);
  await applyDraft(page);
  expect(readFileSync(join(folder, 'cart-next.yaml'), 'utf8')).toBe(workload('cart-next'));
  await page.goto(link);
  await expect(outcome.getByText('Goes to cart-next', { exact: true })).toBeVisible();
});

test('callers that fare differently are listed, and a chosen one stays in the link and the test', async ({
  page,
  serve,
}) => {
  await page.goto(`${(await serve('--dir', tempFolder(FILES))).url}/trace/?url=cart.shop.svc.cluster.local`);
  const outcome = page.getByRole('status', { name: 'Outcome' });
  const groups = page.getByRole('region', { name: 'By caller' });
  const caller = page.getByLabel('Caller', { exact: true });
  await expect(groups.getByRole('listitem').filter({ hasText: 'Deployment shop/web' })).toContainText(
    /cart-next.*Blocked/,
  );
  await expectAccessible(page);
  await groups.getByRole('button', { name: 'Trace from here: shop/Deployment/web' }).click();
  await expect(page).toHaveURL(/from=shop%2FDeployment%2Fweb/);
  await page.reload();
  await expect(caller).toHaveValue('shop/Deployment/web');
  await expect(outcome).toContainText('Goes to cart-next, but it does not arrive');
  await expect(groups).toBeHidden();
  await page.getByRole('button', { name: 'Save as test' }).click();
  await expectDraft(page).toEqual([
    expect.stringMatching(/from: shop\/Deployment\/web\s+expect:\s+service: cart-next/),
  ]);

  await caller.fill('car');
  await expect(page.locator('option[value="shop/Deployment/cart-next"]')).toBeAttached();
  await expect(outcome).toBeHidden();
  await caller.clear();
  await type(caller, 'shop/webb');
  await expect(page.getByText(/There is no Deployment shop\/webb.*Did you mean .?web/)).toBeVisible();
  await caller.fill('10.0.0.300');
  await expect(page.getByText('is not an IP address')).toBeVisible();
});
