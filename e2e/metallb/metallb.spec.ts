import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, expectAccessible, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test("a peer is changed, each node group's diff is read, and the change is applied", async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/bgp/metallb/?tab=pools`);
  const pool = page.getByRole('region', { name: 'Pool public' });
  await expect(pool).toContainText(/1 of 20.*203\.0\.113\.10/);
  await pool.getByRole('link', { name: 'istio-system/istio-ingressgateway' }).click();
  await expect(page.getByRole('row', { name: /node-a1/ })).toContainText('203.0.113.10/32 to 10.0.1.1');
  await expect(page.getByRole('row', { name: /node-b2/ })).toContainText('frr-k8s refuses');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'MetalLB', exact: true }).click();
  await page.getByRole('tab', { name: 'BGPPeers' }).click();
  await page.getByRole('link', { name: 'tor-a' }).click();
  await page.getByLabel('Nodes with labels').fill('kubernetes.io/hostname in (node-a1,node-b1)');
  await expect(page.getByRole('region', { name: 'What your draft does' })).toContainText('node-b1');

  await openReview(page);
  const bgp = page.getByRole('region', { name: 'BGP', exact: true });
  await expect(bgp).toContainText(/node-a2.*Stops.*advertising 203\.0\.113\.10\/32 to 10\.0\.1\.1/);
  await expect(bgp.getByRole('table', { name: 'frr.conf of node-a2' })).toContainText('network 203.0.113.10/32');
  await bgp.getByText('frr.conf of node-b1').click();
  await expect(bgp.getByRole('table', { name: 'frr.conf of node-b1' })).toContainText(
    'neighbor 10.0.1.1 remote-as 64601',
  );
  await applyDraft(page);

  expect(readFileSync(join(folder, 'bgp/metallb.yaml'), 'utf8')).toMatch(/^# MetalLB gives[\s\S]*- node-b1/);
  await page.goto(`${url}/bgp/?node=node-b1`);
  await expect(editor(page, 'frr.conf')).toContainText('10.0.1.1-allowed-ipv4');
});

test('the form writes a new peer as a BGPPeer', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', EXAMPLE)).url}/bgp/`);
  await page.getByRole('link', { name: 'New peer' }).click();
  await page.getByLabel('Address or interface').fill('10.0.9.1');
  await page.getByLabel("The peer's AS").fill('64609');
  await expect(editor(page, 'Manifest')).toContainText(/kind:\sBGPPeer.*namespace:\smetallb-system.*peerASN:\s64609/);
  await expect(page.getByRole('region', { name: 'What your draft does' })).toContainText(
    'advertising 203.0.113.10/32 to 10.0.9.1',
  );
});
