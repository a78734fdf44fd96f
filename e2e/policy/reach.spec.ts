import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';

const workload = (
  name: string,
) => `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}, namespace: shop}, spec: {
  selector: {matchLabels: {app: ${name}}},
  template: {metadata: {labels: {app: ${name}}}, spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080}]}]}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: ${name}, namespace: shop}, spec: {selector: {app: ${name}}, ports: [{port: 80, targetPort: 8080}]}}
`;

const FILES = {
  'namespace.yaml': '{apiVersion: v1, kind: Namespace, metadata: {name: shop}}',
  ...Object.fromEntries(['web', 'cart', 'mailer'].map((name) => [`${name}.yaml`, workload(name)])),
  'policy.yaml': `apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: private, namespace: shop}
spec:
  podSelector: {matchLabels: {app: cart}}
  ingress: [{from: [{podSelector: {matchLabels: {app: web}}}], ports: [{port: 8080}]}]
`,
};

test('a blocked request leads to its policy, the offered rule and the applied fix', async ({ page, serve }) => {
  const folder = tempFolder(FILES);
  await page.goto(
    `${(await serve('--dir', folder)).url}/trace/?url=cart.shop.svc.cluster.local&from=shop/Deployment/mailer`,
  );
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await expect(outcome).toContainText('but it does not arrive');
  await outcome.getByRole('link', { name: 'shop/private' }).click();
  await expect(editor(page, 'Manifest')).toContainText('podSelector');
  await page.goBack();
  await outcome.getByRole('link', { name: 'See both ends in Reach' }).click();

  const answer = page.getByRole('region', { name: 'Answer' });
  await expect(answer).toContainText(
    'Denied: Deployment shop/mailer may not connect to Deployment shop/cart on 8080/TCP',
  );
  await expect(answer).toContainText('asks for app=web, and Deployment shop/mailer has app=mailer');
  await expectAccessible(page);
  await answer.getByRole('button', { name: 'Allow 8080/TCP' }).click();
  await expect(answer).toContainText('Allowed: Deployment shop/mailer may connect');
  await openReview(page);
  await expect(
    page.getByText('Opened: from Deployment shop/mailer to Deployment shop/cart, on 8080/TCP.'),
  ).toBeVisible();
  await applyDraft(page);

  const reach = (port: string) =>
    signalbox(['reach', 'shop/mailer', 'shop/Deployment/cart', '--port', port, '--dir', folder]);
  expect((await reach('8080')).stdout).toContain('Allowed');
  expect((await reach('8081')).stdout).toContain('Denied');
  expect(readFileSync(join(folder, 'policy.yaml'), 'utf8')).toBe(FILES['policy.yaml']);
});

test('a workload’s neighbours and a namespace’s matrix lead to the pair', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', tempFolder(FILES))).url}/reach/?tab=workload`);
  await page.getByLabel('Workload or pod').pressSequentially('shop/Deployment/cart', { delay: 10 });
  await expect(page.getByRole('region', { name: 'May connect to it' }).getByRole('link')).toHaveText([
    /shop\/web.*8080\/TCP/,
  ]);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'A namespace' }).click();
  await page.getByRole('combobox', { name: 'Namespace' }).selectOption('shop');
  await expect(page.getByRole('link', { name: 'web to cart: 8080/TCP' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'the internet to cart: no port' }).click();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Denied');
});
