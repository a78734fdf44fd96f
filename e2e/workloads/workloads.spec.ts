import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refOf } from '../../common/object.ts';
import { applyDraft, expect, openReview, test } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';
import { deploymentOf, listPods, startPod } from './support.ts';

test('an empty Service leads to its near miss, and to the applied fix', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/workloads/`);
  await page.getByRole('tab', { name: /^Services/ }).click();
  const row = page.getByRole('row').filter({ hasText: 'web-metrics' });
  await expect(row).toContainText('Selects nothing');
  await row.getByRole('link', { name: 'web-metrics' }).click();
  const misses = page.getByRole('list', { name: 'Near misses' });
  await expect(misses).toContainText('2 pods have app=web but tier=frontend, not tier=front.');
  await misses.getByRole('button', { name: 'Select app=web,tier=frontend' }).click();
  await expect(row).toContainText('2 of 2 ready');
  const view = page.url();

  await openReview(page);
  await expect(page.getByRole('table', { name: 'Pods gained and lost' })).toContainText('+web-6d4cf56db6-7xk2p');
  await applyDraft(page);
  expect(readFileSync(join(folder, 'shop/web-metrics.yaml'), 'utf8')).toMatch(/^ +tier: frontend\b/m);
  await page.goto(view);
  await expect(page.getByRole('region', { name: 'Endpoints' })).toContainText('web-6d4cf56db6-m9qzt');
});

test('the selector box completes and explains, and a pod says what selects it', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${url}/workloads/?list=pods`);
  const box = page.getByRole('combobox', { name: 'Label selector' });
  await box.fill('app in web');
  await expect(page.getByText('Column 8: Expected "("')).toBeVisible();
  await box.fill('app=cart,ti');
  await page.getByRole('option', { name: /^tier/ }).click();
  await expect(page.getByRole('option', { name: /^backend/ })).toBeVisible();
  await box.press('ArrowDown');
  await box.press('Enter');
  await expect(box).toHaveValue('app=cart,tier=backend');
  await expect(page.getByText('Matches 3 pods')).toBeVisible();

  await page.getByRole('link', { name: 'cart-5f7b8c9d44-2bv6r' }).click();
  await expect(page.getByRole('region', { name: 'Selected by' })).toContainText('Service cart');
  await page.getByRole('link', { name: 'pod-template-hash=5f7b8c9d44', exact: true }).first().click();
  await expect(page.getByText('Matches 1 pod.')).toBeVisible();
});

test('an OAM component is wired up without typing', async ({ page, serve }) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${url}/workloads/?list=applications`);
  await page.getByRole('link', { name: 'fulfilment' }).click();
  const graph = page.getByRole('figure');
  await graph.getByRole('button', { name: 'Component packer' }).click();
  await page.getByRole('tab', { name: 'Wire up' }).click();
  await page.getByRole('button', { name: 'Add to draft: Service' }).click();
  await expect(graph.getByRole('button', { name: /^Service packer/ })).toBeVisible();
  await expect(page.getByText('to Service packer:8080')).toBeVisible();
  await page.getByRole('button', { name: 'Add to draft: Route' }).click();
  await expect(page.getByRole('complementary', { name: 'Draft' })).toContainText('2 changes');
  await expect(page.getByText('ManualScalerTrait shop/packer-scale sets its replicas')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Add to draft: Autoscaler' })).toBeDisabled();
  await openReview(page);
  await applyDraft(page);
});

test('a rollout appears in the open page', async ({ page, serve, controlPlane }) => {
  test.skip(lacks('a rollout in the browser', ...CONTROL_PLANE, 'kube-controller-manager'));
  const plane = await controlPlane({ controllers: true });
  const web = deploymentOf('web', { app: 'web' });
  await plane.apply([web]);
  const { url } = await serve('--kubeconfig', plane.kubeconfig);
  await page.goto(`${url}/workloads/?object=Deployment.apps/default/web`);
  const revisions = page.getByRole('figure').getByRole('button', { name: /^Pods · / });
  await expect(revisions).toHaveText([/2 pods/]);
  const [{ metadata: old }] = await listPods(plane, 'app=web');
  const oldHash = `${old.labels?.['pod-template-hash']}`;

  await plane.patch(refOf(web), { spec: { template: { metadata: { annotations: { restarted: 'now' } } } } });
  await expect(revisions).toHaveCount(2);
  await expect(async () => {
    const fresh = await listPods(plane, `pod-template-hash!=${oldHash}`);
    await Promise.all(fresh.map((pod, index) => startPod(plane, pod, `10.0.0.${index + 1}`)));
    await expect(revisions.filter({ hasNotText: oldHash })).toHaveText([/2 of 2 ready/], { timeout: 1_000 });
  }).toPass({ timeout: 60_000 });
  // With no kubelet to stop them, the old pods stay.
  await expect(revisions.filter({ hasText: oldHash })).toHaveText([/Terminating/]);
});
