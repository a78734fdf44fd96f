import { PLATFORM } from '../changes/site.ts';
import { editor, expect, expectAccessible, fillEditor, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';

const CLASS = `apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
`;

const BILLING = `apiVersion: v1
kind: Service
metadata: {name: invoices, namespace: billing}
spec: {selector: {app: invoices}, ports: [{port: 80}]}
`;

const ingress = (
  id: string,
  service: string,
  path: string,
  pathType: string,
  annotations = {},
) => `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: ${id.replace('/', ', name: ')}, annotations: ${JSON.stringify(annotations)}}
spec:
  ingressClassName: nginx
  rules:
    - host: store.example.com
      http: {paths: [{path: "${path}", pathType: ${pathType}, backend: {service: {name: ${service}, port: {number: 80}}}}]}
`;

test('a rewrite in one namespace is shown with the requests that it moves in another', async ({ page, serve }) => {
  const folder = tempFolder({
    'platform.yaml': PLATFORM,
    'class.yaml': CLASS,
    'billing.yaml': BILLING,
    'status.yaml': ingress('shop/status', 'web', '/status', 'Exact', {
      'nginx.ingress.kubernetes.io/proxy-body-size': '8m',
    }),
    'invoices.yaml': ingress('billing/invoices', 'invoices', '/invoices', 'Prefix'),
  });
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/object/?apiVersion=networking.k8s.io/v1&kind=Ingress&namespace=billing&name=invoices`);

  await fillEditor(page, 'Manifest', 'metadata:\n  annotations:\n    nginx.ingress.kubernetes.io/rewrite-t');
  await page.keyboard.press('Control+Space');
  await expect(editor(page, 'Manifest').getByRole('option', { name: /rewrite-target/ })).toBeVisible();
  await page.keyboard.press('Escape');

  const rewrite = { 'nginx.ingress.kubernetes.io/rewrite-target': '/$2' };
  await fillEditor(
    page,
    'Manifest',
    ingress('billing/invoices', 'invoices', '/invoices(/|$)(.*)', 'ImplementationSpecific', rewrite),
  );
  await openReview(page);
  const moves = page.getByRole('region', { name: 'Requests that move' }).locator('summary');
  await expect(moves.filter({ hasText: /store\.example\.com\/status./i })).toContainText([/no route \(404\).*web/]);
  await expect(moves.filter({ hasText: /invoices.*path/ }).first()).toBeVisible();
  await expect(
    page.getByText(/Ingress billing\/invoices makes every path .* of Ingress shop\/status too/).first(),
  ).toBeVisible();

  await page.goto(`${url}/trace/?url=${encodeURIComponent('http://store.example.com/STATUS/deep')}`);
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('Goes to web');
  await expect(page.getByRole('list', { name: 'Rules in order' })).toContainText(
    'The rewrite-target of Ingress billing/invoices makes every path',
  );

  await page.goto(`${url}/routes/?host=store.example.com`);
  await expect(page.getByRole('table', { name: 'Annotations of store.example.com' }).getByRole('row')).toContainText([
    'Annotation',
    /rewrite-target.*Modelled.*Replaces the whole path.*billing\/invoices/,
    /proxy-body-size.*Tuning.*shop\/status/,
  ]);
  await expectAccessible(page);
});
