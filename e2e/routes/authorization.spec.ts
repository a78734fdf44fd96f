import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';

const app = (name: string) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: shop}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {serviceAccountName: ${name}, containers: [{name: app, image: ${name}, ports: [{containerPort: 8080}]}]}
`;

const SHOP = `apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {istio-injection: enabled}}
---
${app('web')}---
${app('cart')}---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: security.istio.io/v1
kind: RequestAuthentication
metadata: {name: login, namespace: shop}
spec: {jwtRules: [{issuer: "https://id.example.com"}]}
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: staff, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  rules: [{when: [{key: "request.auth.claims[groups]", values: [staff]}]}]
`;

const CALL = `/trace/?${new URLSearchParams({ url: 'http://web.shop/items', from: 'shop/Deployment/cart' })}`;

test('a refused request leads to its policy, takes a token, and gets the rule that allows it', async ({
  page,
  serve,
}) => {
  const folder = tempFolder({ 'shop.yaml': SHOP });
  const { url } = await serve('--dir', folder);
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await page.goto(url + CALL);
  await expect(outcome).toContainText('No rule of AuthorizationPolicy shop/staff allows it');
  await expect(outcome).toContainText('The caller gets 403.');
  await expect(outcome.getByRole('link', { name: 'shop/staff' })).toHaveAttribute('href', /kind=AuthorizationPolicy/);
  await expect(page.getByRole('region', { name: 'Journey' })).toContainText('AuthorizationPolicy shop/staff');

  await page.getByRole('button', { name: 'Add a token' }).click();
  const claims = page.getByLabel('The token’s claims, as JSON');
  await claims.fill('{"iss": ');
  await expect(page.getByText('The claims must be a JSON object.')).toBeVisible();
  await claims.fill('{"iss": "https://other.example.com", "sub": "ann-smith"}');
  await expect(outcome).toContainText('The caller gets 401.');
  await expect(page.getByText(/add a rule for its issuer/)).toBeVisible();
  await claims.fill('{"iss": "https://id.example.com", "sub": "ann-smith", "groups": ["staff"]}');
  await expect(outcome.getByText('Forwarded', { exact: true })).toBeVisible();
  await expect(page.getByText(/A link hides it/)).toBeVisible();
  await expectAccessible(page);
  const kept = await page.evaluate('JSON.stringify([location.href, history.state, localStorage, sessionStorage])');
  expect(kept).not.toContain('ann-smith');

  await claims.fill('');
  await page.getByRole('button', { name: 'Allow this request' }).click();
  await expect(outcome.getByText('Forwarded', { exact: true })).toBeVisible();
  await openReview(page);
  await expect(page.getByRole('region', { name: 'Requests that move' })).toContainText('refused with 403');
  await applyDraft(page);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
  expect(files.map((name) => readFileSync(join(folder, name), 'utf8')).join()).toContain(
    'cluster.local/ns/shop/sa/cart',
  );

  await page.goto(url + CALL);
  await expect(outcome.getByText('Forwarded', { exact: true })).toBeVisible();
  await page.goto(url + CALL.replace('items', 'orders'));
  await expect(outcome).toContainText('The caller gets 403.');
});
