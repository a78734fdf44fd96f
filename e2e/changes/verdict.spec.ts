import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { hold } from '../drafts/sites.ts';
import { applyDraft, expect, expectAccessible, fillEditor, openReview, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';
import { DEPLOYMENT, DEPLOYMENT_PAGE, httpRoute, PLATFORM, routePage } from './site.ts';
import { documents } from './support.ts';

const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const applyButton = (page: Page) => page.getByRole('button', { name: 'Apply', exact: true });
const tick = (page: Page, name: string) => page.getByRole('checkbox', { name, exact: true });

async function deleteInDraft(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole('button', { name: 'Delete in the draft' }).click();
}

test('an outage comes first, is accepted by name, and the history says so', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'old.yaml': httpRoute('old') });
  const { url } = await serve('--dir', folder);
  await deleteInDraft(page, url + routePage('old'));
  await openReview(page);
  await expect(page.getByRole('heading', { level: 2 }).first()).toHaveText('Not safe: an outage of old.example.com.');
  await expect(applyButton(page)).toBeDisabled();
  await expectAccessible(page);

  await tick(page, 'old.example.com').check();
  await expect(verdict(page).getByRole('heading').first()).toHaveText(
    /^Safe if meant: the outage of old.example.com is accepted/,
  );
  await tick(page, 'old.example.com').uncheck();
  await expect(verdict(page)).toContainText('Not safe: an outage of old.example.com.');

  await applyDraft(page, ['old.example.com']);
  expect(existsSync(join(folder, 'old.yaml'))).toBe(false);
  await page.getByRole('link', { name: 'See the record' }).click();
  await expect(verdict(page)).toContainText('the outage of old.example.com is accepted');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Undo', exact: true }).click();
  await expect(verdict(page)).toContainText('Safe if meant: 1 kind of request moves.');
  await expect(applyButton(page)).toBeEnabled();
});

test('a host that goes dark is told of once, in the verdict', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'a.yaml': httpRoute('a') });
  await deleteInDraft(page, (await serve('--dir', folder)).url + DEPLOYMENT_PAGE);
  await openReview(page);
  await expect(verdict(page)).toContainText('a.example.com goes dark');
  await expect(page.getByRole('region', { name: 'Pods gained and lost' })).toBeVisible();
  await expect(page.getByText('a.example.com goes dark')).toHaveCount(1);
  await expectAccessible(page);
});

test('one tick accepts many outages, but none that comes later', async ({ page, serve }) => {
  const routes = Array.from({ length: 40 }, (_, index) => httpRoute(`site-${index}`));
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'routes.yaml': documents(...routes) });
  await deleteInDraft(page, (await serve('--dir', folder)).url + DEPLOYMENT_PAGE);
  await openReview(page);
  await expect(verdict(page).getByText('38 more')).toBeVisible();
  await expect(page.getByText(/no request moves/i)).toHaveCount(0);
  await tick(page, 'All 41 outages').check();
  await expect(applyButton(page)).toBeEnabled();

  writeFileSync(join(folder, 'late.yaml'), httpRoute('late'));
  await expect(tick(page, 'late.example.com')).not.toBeChecked();
  await expect(tick(page, 'site-0.example.com')).toBeChecked();
  await expect(applyButton(page)).toBeDisabled();
  await applyDraft(page, ['late.example.com']);
});

test('a tick lapses when more of its host would stop', async ({ page, serve }) => {
  const only = (value: string) => httpRoute('shop', { matches: [{ path: { type: 'PathPrefix', value } }] });
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'shop.yaml': only('/old') });
  await deleteInDraft(page, (await serve('--dir', folder)).url + routePage('shop'));
  await openReview(page);
  await tick(page, 'shop.example.com').check();
  writeFileSync(join(folder, 'shop.yaml'), only('/checkout'));
  await expect(verdict(page)).toContainText('/checkout');
  await expect(tick(page, 'shop.example.com')).not.toBeChecked();
});

test('a verdict that is behind says so, and what it did not show is not applied', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'old.yaml': httpRoute('old') });
  const { url } = await serve('--dir', folder);
  await deleteInDraft(page, url + DEPLOYMENT_PAGE);
  await openReview(page);
  for (const name of ['old.example.com', 'shop/web']) await tick(page, name).check();

  const release = await hold(page, 'Review');
  writeFileSync(join(folder, 'late.yaml'), httpRoute('late'));
  await expect(verdict(page)).toContainText('May be out of date');
  await applyButton(page).click();
  await expect(page.getByText('Nothing was written')).toBeVisible();
  expect(readFileSync(join(folder, 'platform.yaml'), 'utf8')).toBe(PLATFORM);
  release();
  await expect(verdict(page)).toContainText('late.example.com');
  await expect(verdict(page)).not.toContainText('May be out of date');
});

test('the verdict of an earlier draft is not shown for the present one', async ({ page, serve }) => {
  const folder = tempFolder({ 'platform.yaml': PLATFORM, 'old.yaml': httpRoute('old') });
  const { url } = await serve('--dir', folder);
  await deleteInDraft(page, url + DEPLOYMENT_PAGE);
  await page.goto(url + routePage('old'));
  await fillEditor(page, 'Manifest', httpRoute('old', { name: 'all' }));
  await openReview(page);
  await expect(verdict(page)).toContainText('Not safe');

  const release = await hold(page, 'Review');
  await page.getByRole('button', { name: 'Take Deployment web out of the draft' }).click();
  await expect(verdict(page)).toBeHidden();
  await expect(applyButton(page)).toBeDisabled();
  release();
  await expect(verdict(page)).toContainText('Safe');
});

test('an image bump gets the all-clear, and a change that is not modelled never does', async ({ page, serve }) => {
  const policy = (ingress: string) => `apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata: {name: web, namespace: shop}
spec: {endpointSelector: {}, ingress: ${ingress}}
`;
  const folder = tempFolder({
    'platform.yaml': PLATFORM,
    'shop.yaml': httpRoute('shop'),
    'policy.yaml': policy('[{}]'),
  });
  const { url } = await serve('--dir', folder);
  await page.goto(url + DEPLOYMENT_PAGE);
  await fillEditor(page, 'Manifest', DEPLOYMENT.replace('web:1', 'web:2'));
  await openReview(page);
  await expect(verdict(page)).toHaveText('Safe: no request moves, and every change is accounted for.');
  await expect(applyButton(page)).toBeEnabled();

  await page.goto(`${url}/object/?apiVersion=cilium.io/v2&kind=CiliumNetworkPolicy&namespace=shop&name=web`);
  await fillEditor(page, 'Manifest', policy('[]'));
  await openReview(page);
  await expect(verdict(page)).toContainText('Not known to be safe');
  await expect(page.getByRole('region', { name: 'Not decided' })).toContainText('NetworkPolicy shop/web');
  await expect(page.getByText(/no request moves/i)).toHaveCount(0);

  await applyDraft(page);
  await page.getByRole('link', { name: 'See the record' }).click();
  await expect(verdict(page)).toContainText('Not known to be safe');
  await expect(page.getByText(/NetworkPolicy shop\/web .*not modelled/)).toBeVisible();
  await expect(page.getByText(/no request moves/i)).toHaveCount(0);
});
