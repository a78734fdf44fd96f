import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';
import { HAND_WRITTEN, ROUTE } from './hand-written.ts';

const GATEWAY = `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: public},
  spec: {gatewayClassName: any, listeners: [{name: http, port: 80, protocol: HTTP}]}}`;

const designerPath = (apiVersion: string, kind: string, name: string) =>
  `/routes/design/?${new URLSearchParams({ apiVersion, kind, namespace: 'default', name })}`;

test('a hand-written 90/10 is edited as percentages, and only those lines change', async ({ page, serve }) => {
  const folder = tempFolder(HAND_WRITTEN);
  const { url } = await serve('--dir', folder);
  await page.goto(url + designerPath('networking.istio.io/v1', 'VirtualService', 'web'));
  await page.getByText('1 field that the designer does not model will be kept').click();
  await expect(page.getByText('spec.http[0].retries')).toBeVisible();

  await page.getByRole('group', { name: 'Destination 2' }).getByLabel('Percent').fill('30');
  await openReview(page);
  await applyDraft(page);
  expect(readFileSync(join(folder, 'route.yaml'), 'utf8')).toBe(
    ROUTE.replace('weight: 10', 'weight: 30').replace('weight: 90', 'weight: 70'),
  );
});

test('an Ingress becomes an HTTPRoute, and what is lost is named', async ({ page, serve }) => {
  const server = await serve('--dir', tempFolder({ ...HAND_WRITTEN, 'gateway.yaml': GATEWAY }));
  await page.goto(server.url + designerPath('networking.k8s.io/v1', 'Ingress', 'site'));
  await page.getByLabel('Target').selectOption('gateway-api');
  await expect(page.getByRole('list', { name: 'Not carried over' })).toContainText('ssl-redirect');
  await page.getByRole('button', { name: 'Translate the rules' }).click();
  await expect(editor(page, 'Generated YAML')).toContainText('kind: HTTPRoute');

  await openReview(page);
  await applyDraft(page);
  const request = { url: 'http://example.com/', gateway: 'default/public' };
  expect(await server.rest('trace', { request })).toMatchObject({ outcome: 'FORWARD', backends: [{ service: 'web' }] });
});
