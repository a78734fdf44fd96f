import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { applyDraft, editor, expect, fillEditor, openReview, SLOW, test } from './support/browser.ts';
import { CONTROL_PLANE } from './support/control-plane.ts';
import { lacks } from './support/programs.ts';
import { EXAMPLE, type Server, tempFolder } from './support/signalbox.ts';

const rule = (page: Page, number: number) => page.getByRole('listitem', { name: `Rule ${number}`, exact: true });

async function setHeader(condition: Locator, name: string, value: string) {
  await condition.getByLabel('Name').fill(name);
  await condition.getByLabel('Value').fill(value);
}

async function generatedYaml(page: Page, tab: string) {
  await page.getByRole('tab', { name: tab }).click();
  await page.getByRole('button', { name: /Copy the generated YAML|Copied/ }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Three paths, and a canary for (x-channel AND x-ring) OR x-beta. */
async function designShop(page: Page) {
  await page.getByLabel('Name', { exact: true }).fill('shop');
  await page.getByLabel('Namespace').fill('shop');
  await page.getByLabel('Hosts').pressSequentially('shop.example.com');
  await rule(page, 1).getByLabel('Destination', { exact: true }).selectOption('service/web');
  await expect(editor(page, 'Generated YAML')).toContainText('kind: Ingress');

  const rules = [
    ['/search', 'revision/search-00002'],
    ['/search', 'knativeService/search'],
    ['/cart', 'service/cart'],
  ];
  for (const [index, [path, destination]] of rules.entries()) {
    await page.getByRole('button', { name: 'Add a rule' }).click();
    await rule(page, index + 1)
      .getByLabel('Path', { exact: true })
      .fill(path);
    await rule(page, index + 1)
      .getByLabel('Destination', { exact: true })
      .selectOption(destination);
  }
  const conditions = rule(page, 1).getByRole('group', { name: 'Condition', exact: true });
  await rule(page, 1).getByRole('button', { name: 'Condition', exact: true }).click();
  await setHeader(conditions.nth(0), 'x-channel', 'app');
  await conditions.nth(0).getByRole('button', { name: '+or' }).click();
  await setHeader(conditions.nth(1), 'x-beta', '1');
  await conditions.nth(0).getByRole('button', { name: '+and' }).click();
  await setHeader(conditions.nth(1), 'x-ring', 'canary');
}

async function story(page: Page, start: () => Promise<Server>) {
  const first = await start();
  await page.goto(first.url);
  await page.getByRole('link', { name: 'New route' }).click();
  await designShop(page);

  await expect
    .poll(() => generatedYaml(page, 'Knative Ingress'))
    .toMatch(/x-channel:\s+exact: app\s+x-ring:\s+exact: canary/);
  await expect
    .poll(() => generatedYaml(page, 'VirtualService shop-ingress'))
    .toMatch(/x-ring[\s\S]*K-Network-Hash: [\da-f]{64}/);
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByText('No findings')).toBeVisible();

  await page.reload();
  await openReview(page);
  await expect(page.getByRole('table', { name: 'Diff of Knative Ingress shop/shop' })).toContainText(
    'Knative-Serving-Revision: search-00002',
  );
  await applyDraft(page);
  await page.goto('about:blank');
  await first.stop();

  const second = await start();
  const endOf = async (path: string, headers = {}) =>
    (await second.rest('trace', { request: { url: `http://shop.example.com${path}`, headers } })).backends.map(
      ({ service }) => service,
    );
  expect(await endOf('/search', { 'x-channel': 'app', 'x-ring': 'canary' })).toEqual(['search-00002']);
  expect(await endOf('/search', { 'x-beta': '1' })).toEqual(['search-00002']);
  expect(await endOf('/search', { 'x-channel': 'app' })).toEqual(['search-00001']);
  expect(await endOf('/cart')).toEqual(['cart']);

  await page.goto(`${second.url}/routes/?q=shop.example.com`);
  await page.getByRole('link', { name: /^Edit/ }).first().click();
  await expect(rule(page, 1).getByLabel('How the conditions combine').first()).toHaveValue('any');
  await expect(rule(page, 1).getByLabel('Name').nth(1)).toHaveValue('x-ring');
  await expect(rule(page, 2).getByLabel('Destination', { exact: true })).toHaveValue('knativeService/search');

  await page.getByRole('button', { name: 'Delete in the draft' }).click();
  await openReview(page);
  await applyDraft(page, ['shop.example.com']);
  expect((await second.rest('trace', { request: { url: 'http://shop.example.com/cart' } })).outcome).toBe('NO_ROUTE');
}

test('on a folder: design, preview, review, apply, reopen after a restart, delete', SLOW, async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  await story(page, () => serve('--dir', folder));
});

test('the same on a real API server', async ({ page, serve, controlPlane }) => {
  test.skip(lacks('the designer on a cluster', ...CONTROL_PLANE));
  const plane = await controlPlane({ crds: ['knative-serving', 'istio'] });
  for (const file of [
    'cluster/namespaces',
    'cluster/knative',
    'cluster/istio',
    'shop/web',
    'shop/cart',
    'shop/search',
  ]) {
    await plane.apply(readFileSync(join(EXAMPLE, `${file}.yaml`), 'utf8'));
  }
  // No Knative controller runs here, so the test writes what it would.
  const status = { observedGeneration: 1, conditions: [{ type: 'Ready', status: 'True' }] };
  const ref = (kind: string, name: string) => ({
    apiVersion: 'serving.knative.dev/v1',
    kind,
    namespace: 'shop',
    name,
  });
  await plane.setStatus(ref('Configuration', 'search'), { ...status, latestReadyRevisionName: 'search-00002' });
  for (const name of ['search-00001', 'search-00002']) await plane.setStatus(ref('Revision', name), status);

  await story(page, () => serve('--kubeconfig', plane.kubeconfig, '--context', 'test'));
});

const DESIGN = `apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: {name: mobile, namespace: shop}
spec:
  target: knative
  hosts: [mobile.example.com]
  rules:
    # Only the app may call it.
    - path: {prefix: /v1}
      when: {all: [{header: x-a, exact: a}, {header: x-b, exact: b}]}
      to: [{service: cart, port: 80}]
`;

test.describe('with a design typed as YAML', () => {
  test.beforeEach(async ({ page, serve }) => {
    await page.goto(`${(await serve('--dir', tempFolder(EXAMPLE))).url}/routes/design/`);
    await page.getByRole('tab', { name: 'YAML' }).click();
    await fillEditor(page, 'Design YAML', DESIGN);
  });

  test('the form and the YAML are one draft, with completion and findings on their line', async ({ page }) => {
    await page.getByRole('tab', { name: 'Form' }).click();
    await rule(page, 1).getByLabel('Path', { exact: true }).fill('/v2');
    await page.getByRole('tab', { name: 'YAML' }).click();
    await expect(editor(page, 'Design YAML')).toContainText('# Only the app may call it. - path: {prefix: /v2}');

    await fillEditor(page, 'Design YAML', DESIGN.replace('prefix', 'prefx'));
    await expect(page.getByText('Did you mean "prefix"?')).toBeVisible();
    const topOf = async (locator: Locator) => Math.round((await locator.first().boundingBox())?.y ?? 0);
    const line = editor(page, 'Design YAML').locator('.view-line', { hasText: 'prefx' });
    await expect.poll(() => topOf(page.locator('.squiggly-error'))).toBe(await topOf(line));

    await fillEditor(page, 'Design YAML', `${DESIGN}      time`);
    await expect(async () => {
      await page.keyboard.press('Control+Space');
      await expect(page.locator('.suggest-widget')).toContainText('timeout', { timeout: 2_000 });
    }).toPass();
  });

  test("both of net-istio's traps are told, and cured with a click", async ({ page }) => {
    await page.getByRole('button', { name: /^Warning / }).click();
    await expect(page.getByText('knative/probe-unroutable')).toBeVisible();
    await expect(page.getByRole('button', { name: /EnvoyFilter/ })).toBeVisible();
    await page
      .getByRole('button', { name: /healthz/ })
      .first()
      .click();
    await expect(editor(page, 'Design YAML')).toContainText('/healthz');
    await expect(page.getByText('No findings')).toBeVisible();

    await page.getByLabel('net-istio version').selectOption('1.15.0');
    await page.getByRole('button', { name: 'Use the target VirtualService (istio)' }).click();
    await expect(editor(page, 'Design YAML')).toContainText('target: istio');
    await expect(editor(page, 'Generated YAML')).toContainText('kind: VirtualService');
  });
});
