import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('goes from a cut search list to the applied fix', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const server = await serve('--dir', folder);
  await page.goto(`${server.url}/dns/`);
  await page.getByRole('link', { name: 'stock-sync', exact: true }).click();

  const struck = page.getByRole('table', { name: 'Entries of resolv.conf' }).locator('del');
  const meter = page.getByRole('meter', { name: 'Expanded limit on domains' });
  await expect(struck).toHaveText(['vienna.depots.example.com', 'zagreb.depots.example.com']);
  await expect(meter).toHaveAttribute('aria-valuetext', '34 of 32 domains');

  await page.getByLabel('Name to look up').fill('cart.shop.svc.cluster.local');
  const glibc = page.getByRole('region', { name: 'glibc' });
  await expect(glibc).toContainText('after 32 wasted queries');

  await page.getByLabel('Search domains').fill('vienna.depots.example.com\nzagreb.depots.example.com');
  await page.getByLabel('ndots').fill('2');
  await expect(meter).toHaveAttribute('aria-valuetext', '5 of 32 domains');
  await expect(struck).toHaveCount(0);
  await expect(glibc).toContainText('answers at the first query');

  await openReview(page);
  const effect = page.getByRole('region', { name: 'Pod DNS' });
  await expect(effect).toContainText('will restart, in a rolling update');
  await expect(effect).toContainText('options ndots:2');
  await applyDraft(page);

  const dns = await server.rest('dns/pod', { pod: { kind: 'Deployment', namespace: 'shop', name: 'stock-sync' } });
  expect(dns).toMatchObject({ options: ['ndots:2'], findings: [] });
  expect(dns.searches.slice(3)).toEqual(['vienna.depots.example.com', 'zagreb.depots.example.com']);
  expect(readFileSync(join(folder, 'shop/stock-sync.yaml'), 'utf8')).toContain('# Asks each warehouse');
});

test('takes the node’s file from the page, and audits what then needs the expanded limits', async ({ page, serve }) => {
  const node = (name: string, containerRuntimeVersion: string) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name },
      status: { nodeInfo: { containerRuntimeVersion, kubeletVersion: 'v1.30.1' } },
    });
  const folder = tempFolder({
    'old.json': node('old', 'containerd://1.4.13'),
    'odd.json': node('odd', 'containerd://nightly'),
    'pod.yaml': '{apiVersion: v1, kind: Pod, metadata: {name: tool}, spec: {nodeName: old, containers: [{name: a}]}}',
  });
  await page.goto(`${(await serve('--dir', folder)).url}/dns/?tab=audit`);
  const settings = page.getByRole('region', { name: 'Kubelet settings' });
  await expect(settings.getByText('Assumed', { exact: true })).toHaveCount(3);
  await expect(page.getByText('Every search list here fits the legacy limits')).toBeVisible();

  await settings.getByRole('button', { name: 'Change' }).click();
  await settings.getByRole('textbox', { name: 'Node’s resolv.conf' }).fill('search a.test b.test c.test d.test');
  await expect(settings.getByText('Assumed', { exact: true })).toHaveCount(2);
  await expect(page.getByRole('row', { name: /^tool/ })).toContainText('Loses 1 domain');
  await expect(page.getByRole('row', { name: /^old/ })).toContainText(/Cannot containerd:\/\/1\.4\.13.*tool/);
  await expect(page.getByRole('row', { name: /^odd/ })).toContainText('Unknown containerd://nightly');
});

test('a workload’s side panel has its resolv.conf', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', EXAMPLE)).url}/workloads/?namespace=shop`);
  await page.getByRole('link', { name: 'stock-sync', exact: true }).first().click();
  await page.getByRole('tab', { name: 'DNS' }).click();
  await expect(page.getByText('The kubelet cuts 2 entries')).toBeVisible();
});
