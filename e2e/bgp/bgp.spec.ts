import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, editor, expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

test('a conflict leads to both sources, and its fix is applied', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/bgp/`);
  await expect(page.getByRole('row', { name: /node-b2/ })).toContainText('Refused');

  await page.getByRole('tab', { name: /Conflicts/ }).click();
  const conflict = page
    .getByRole('article', { name: 'Conflict over the holdTime of neighbour 10.0.2.1' })
    .filter({ hasText: 'rack-b' });
  await expect(conflict).toContainText(
    /180s\s*Implied default.*storage.*9s.*rack-b.*node-b2 keeps its previous configuration/,
  );
  for (const [name, text] of [
    ['rack-b', 'holdTime: 9s'],
    ['storage', 'address: 10.0.2.1'],
  ] as const) {
    await conflict.getByRole('link', { name: `frr-k8s-system/${name}` }).click();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
    await expect(editor(page, 'Manifest')).toContainText(text);
    await page.goBack();
  }

  await conflict.getByRole('button', { name: 'Use 9s in storage' }).click();
  await expect(page.getByText('No conflicts or invalid fields')).toBeVisible();
  await openReview(page);
  await expect(page.getByRole('region', { name: 'BGP' })).toContainText(
    /Recovers.*node-b2.*accepting 192.168.40.0\/22 le 24 from 10.0.2.1/,
  );
  await applyDraft(page);

  expect(readFileSync(join(folder, 'bgp/storage.yaml'), 'utf8')).toMatch(/# The storage team[\s\S]*holdTime: 9s/);
  await page.goto(`${url}/bgp/?node=node-b2`);
  await expect(editor(page, 'frr.conf')).toContainText('hostname node-b2');
});

test('a node shows where a line comes from, what it does with a prefix, and how it differs', async ({
  page,
  serve,
}) => {
  const { url } = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${url}/bgp/?prefix=172.20.4.0/24`);
  await expect(page.getByRole('row', { name: /node-a1.*10\.0\.0\.5/ })).toContainText('accepts only /16');

  await page.getByRole('link', { name: 'node-a2' }).first().click();
  // A prefix is an element of its own only once it is highlighted.
  await editor(page, 'frr.conf').getByText('172.16.0.0/16', { exact: true }).click();
  await expect(page.getByRole('region', { name: 'Sources of the line' })).toContainText(
    /office.*toReceive\.allowed\.prefixes\[0\].*bgp\/office\.yaml:19/,
  );

  await page.getByRole('tab', { name: 'Peers and prefixes' }).click();
  await expect(page.getByRole('row', { name: /10\.0\.0\.5/ })).toContainText('Active');
  await page.getByRole('combobox', { name: 'Peer' }).selectOption('10.0.1.1');
  await page.getByLabel('Prefix', { exact: true }).fill('203.0.113.10');
  await expect(page.getByRole('region', { name: 'Advertised to 10.0.1.1' })).toContainText(/Yes.*64512:100/);

  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByLabel('Compare with node').fill('node-b1');
  await expect(page.getByRole('table', { name: 'node-a2 against node-b1' })).toContainText(
    'neighbor 10.0.2.1 remote-as 64602',
  );

  await page.getByRole('tab', { name: 'Labels' }).click();
  await page.getByRole('button', { name: 'Remove rack' }).click();
  await expect(page.getByRole('region', { name: 'What your draft does' })).toContainText(
    /Stops.*advertising 203.0.113.10\/32 to 10.0.1.1/,
  );
});

test('the form adds a peer, and an edit keeps a password that the browser never saw', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  const bodies: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('/graphql')) bodies.push(response.text().catch(() => ''));
  });
  const effects = page.getByRole('region', { name: 'What your draft does' });

  await page.goto(`${url}/bgp/edit/`);
  await page.getByLabel('Nodes with labels').fill('rack=a');
  await page.getByLabel('Address or interface').fill('10.0.1.1');
  await page.getByLabel("The peer's AS").fill('64999');
  await expect(effects).toContainText('Conflict over the AS number of neighbour 10.0.1.1');
  await page.getByLabel('Address or interface').fill('10.0.1.2');
  await page.getByLabel('Advertise').fill('198.51.100.0/24');
  await page.getByLabel('Use BFD').check();
  await expect(effects).toContainText(
    /node-a1.*node-a2.*advertising 198.51.100.0\/24 to 10.0.1.2.*10.0.1.2 bfd profile default/,
  );

  await page.goto(`${url}/bgp/?tab=configurations`);
  await expect(page.getByRole('row', { name: /new-peer/ }).getByRole('img', { name: 'Selected' })).toHaveCount(1);
  await page.getByRole('table').getByRole('link', { name: 'office' }).click();
  await page.getByLabel('Address or interface').fill('10.0.0.6');
  await expect(effects).toContainText('peering with 10.0.0.6');
  await openReview(page);
  await applyDraft(page);

  expect(readFileSync(join(folder, 'bgp/office.yaml'), 'utf8')).toMatch(
    /address: 10.0.0.6[\s\S]*password: example-only/,
  );
  expect((await Promise.all(bodies)).join()).not.toContain('example-only');
});
