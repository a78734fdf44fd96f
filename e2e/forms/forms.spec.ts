import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hold, manifestText } from '../drafts/sites.ts';
import { applyDraft, editor, expect, openReview, test } from '../support/browser.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';
import { draftOf, expectDraft, pathTo, type } from './support.ts';

const holding = (pattern: RegExp) => expect.stringMatching(pattern);

function exampleWith(text: string) {
  const folder = tempFolder(EXAMPLE);
  writeFileSync(join(folder, 'more.yaml'), text);
  return folder;
}

test('a new BGP configuration outlasts a reload, and its peer gets a new Secret', async ({ page, serve }) => {
  const server = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${server.url}/bgp/edit/`);
  await type(page.getByLabel('Nodes with labels'), 'rack in (a');
  await expect(page.getByText('Not written. The selector is malformed')).toBeVisible();
  await type(page.getByLabel('Nodes with labels'), ',c)');
  await type(page.getByLabel('Address or interface'), '10.0.1.2');
  await type(page.getByLabel("The peer's AS"), '64999');
  await expectDraft(page).toEqual([holding(/64999/)]);
  await page.reload();
  await expect(page.getByLabel('Nodes with labels')).toHaveValue('rack in (a,c)');

  await page.getByRole('button', { name: 'New Secret' }).click();
  await page.getByLabel('New password').fill('made-up');
  await page.getByRole('button', { name: 'Add the Secret to the draft' }).click();
  await expect.poll(() => manifestText(page)).toContain('name: new-peer-password');
  expect((await draftOf(page)).join()).not.toContain('made-up');
  await openReview(page);
  await applyDraft(page);
  expect(JSON.stringify(await server.rest('bgp/config', { node: 'node-a1' }))).toContain('neighbor 10.0.1.2 password');
});

const TWO_PEERS = `apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: {name: two, namespace: frr-k8s-system}
spec:
  bgp:
    routers:
      - asn: 64512
        prefixes: [198.51.100.0/24]
        neighbors:
          - address: 10.7.0.1
            asn: 1
            password: first
            toAdvertise:
              allowed: {prefixes: [198.51.100.0/24]}
              withCommunity: [{community: "1:2", prefixes: [198.51.100.0/24]}]
          - {address: 10.7.0.2, asn: 2, password: second, toAdvertise: {allowed: {mode: all}}}
`;

test('an edit of one BGP peer leaves the other its prefixes and its password', async ({ page, serve }) => {
  const folder = exampleWith(TWO_PEERS);
  await page.goto(`${(await serve('--dir', folder)).url}/bgp/edit/?namespace=frr-k8s-system&name=two`);
  await expect(page.getByText('An inline password is set')).toBeVisible();
  await page.getByLabel('Advertise').clear();
  await type(page.getByLabel('Advertise'), '192.0.2.0/24');
  await page.getByLabel('Address or interface').fill('10.7.1.1');
  await page.getByLabel('Peer to edit').selectOption('0/1');
  await expect(page.getByLabel('Advertise')).toHaveValue('198.51.100.0/24, 192.0.2.0/24');
  await page.getByLabel('Address or interface').fill('10.7.1.2');
  await expect(page.getByText('which stored password belongs to this peer')).toBeVisible();
  await openReview(page);
  await applyDraft(page);
  expect(readFileSync(join(folder, 'more.yaml'), 'utf8')).toMatch(
    /10\.7\.1\.1[\s\S]*password: first[\s\S]*"1:2", prefixes: \[192\.0\.2\.0\/24\][\s\S]*10\.7\.0\.2.*password: second/,
  );
});

test('with the bar on "Now", a DNS edit goes on top of the draft', async ({ page, serve }) => {
  await page.goto((await serve('--dir', EXAMPLE)).url + pathTo('/dns/pod/', 'apps/v1', 'Deployment', 'web'));
  await type(page.getByLabel('Other options'), 'timeout:1');
  await expectDraft(page).toEqual([holding(/"1"/)]);
  await page.getByRole('complementary', { name: 'Draft' }).getByText('Now', { exact: true }).click();
  await page.getByLabel('ndots').fill('2');
  await expectDraft(page).toEqual([holding(/name: timeout[\s\S]*name: ndots/)]);
});

test('the browser asks before a reload loses an edit that the server has not answered', async ({ page, serve }) => {
  await page.goto((await serve('--dir', EXAMPLE)).url + pathTo('/dns/pod/', 'apps/v1', 'Deployment', 'web'));
  const asks = () => page.evaluate(() => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  const release = await hold(page, 'DnsEdit');
  await type(page.getByLabel('Other options'), 'timeout:1');
  expect(await asks()).toBe(true);
  release();
  await expectDraft(page).toEqual([holding(/"1"/)]);
  await expect.poll(asks).toBe(false);
});

test('a filter keeps its meaning until its new dialect is filled in', async ({ page, serve }) => {
  const path = pathTo('/events/edit/', 'eventing.knative.dev/v1', 'Trigger', 'empty-cart');
  await page.goto((await serve('--dir', EXAMPLE)).url + path);
  await page.getByLabel('Dialect').selectOption('cesql');
  await page.getByRole('button', { name: 'Add filter' }).click();
  await expect(page.getByText('The earlier filter holds')).toBeVisible();
  expect(await draftOf(page)).toEqual([]);
  await type(page.getByLabel('Expression'), 'total > 1');
  await expectDraft(page).toEqual([holding(/filters:\s+- cesql: total > 1\n\s+subscriber/)]);
  await page.getByLabel('Expression').clear();
  await expectDraft(page).toEqual([]);
});

test('each new source gets a name of its own in a namespace that exists, and its faults are found', async ({
  page,
  serve,
}) => {
  const { url } = await serve('--dir', EXAMPLE);
  for (const name of ['new-pingsource', 'new-pingsource-2']) {
    await page.goto(`${url}/events/?tab=catalogue`);
    await page.getByRole('link', { name: 'New PingSource' }).click();
    await expect(page.getByLabel('Name', { exact: true })).toHaveValue(name);
    await expect(page.getByLabel('Namespace', { exact: true })).toHaveValue('shop');
    await type(page.getByLabel('schedule'), '0 0 30 2 *');
    await expect(page.getByText('the time that its schedule names never comes')).toBeVisible();
  }
  await page.getByLabel('Name', { exact: true }).fill('My Source');
  await expect(page.getByText('manifest/invalid-name')).toBeVisible();
  await expectDraft(page).toEqual([holding(/new-pingsource\n/), holding(/My Source/)]);
});

test('a new destination follows the style of its VirtualService', async ({ page, serve }) => {
  const folder = tempFolder(EXAMPLE);
  const { url } = await serve('--dir', folder);
  await page.goto(url + pathTo('/routes/design/', 'networking.istio.io/v1', 'VirtualService', 'api-search'));
  await page.getByRole('button', { name: 'Add a rule' }).click();
  await page.getByLabel('Destination', { exact: true }).last().selectOption('service/cart');
  await openReview(page);
  await applyDraft(page);
  expect(readFileSync(join(folder, 'shop/api-routes.yaml'), 'utf8')).toMatch(/name: api-search[\s\S]*host: cart\n/);
});

const INGRESS = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: site, namespace: shop}, spec: {rules: [
  {host: a.test, http: {paths: [{path: /app, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}},
  {host: b.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: cart, port: {number: 80}}}}]}}]}}`;

test('a translation keeps the edits, and "Undo my changes" takes all of it back', async ({ page, serve }) => {
  const { url } = await serve('--dir', exampleWith(INGRESS));
  await page.goto(url + pathTo('/routes/design/', 'networking.k8s.io/v1', 'Ingress', 'site'));
  await page.getByLabel('Destination', { exact: true }).first().selectOption('service/checkout');
  await page.getByLabel('Target').selectOption('istio');
  const losses = page.getByRole('list', { name: 'Not carried over', includeHidden: true });
  await expect(losses).toContainText('also takes /appx');
  await page.getByRole('button', { name: 'Translate the rules' }).click();
  await expect(losses).not.toContainText('/app');
  await page.getByRole('button', { name: 'Delete the original' }).first().click();
  await expectDraft(page).toEqual([holding(/checkout[\s\S]*exact: \/app/), holding(/site-2/), 'delete Ingress site']);
  await page.getByRole('button', { name: 'Undo my changes' }).click();
  await expectDraft(page).toEqual([]);
});

test.describe('with the server down', () => {
  // An editor's worker that was still loading fails too.
  test.use({ expectedErrors: /ERR_|^(Error)?Event$|importScripts/ });

  test('the designer does not blame the design', async ({ page, serve }) => {
    const server = await serve('--dir', EXAMPLE);
    await page.goto(server.url + pathTo('/routes/design/', 'networking.istio.io/v1', 'VirtualService', 'api'));
    await expect(editor(page, 'Generated YAML')).toContainText('VirtualService');
    await server.stop();
    await page.getByLabel('Hosts', { exact: true }).fill('other.example.com');
    await expect(page.getByRole('region', { name: 'What it generates' })).toContainText('cannot be reached');
  });
});

test('Edit leads to a Knative Service’s page, where a served domain is warned of and domains are unbound', async ({
  page,
  serve,
}) => {
  const { url } = await serve('--dir', EXAMPLE);
  await page.goto(`${url}/routes/?host=find.example.com`);
  await page.getByRole('link', { name: /^Edit DomainMapping/ }).click();
  await expect(editor(page, 'Manifest')).toContainText('kind: DomainMapping');
  await page.goto(`${url}/routes/?host=search.shop.apps.example.com`);
  await page.getByRole('link', { name: /^Edit Knative Service/ }).click();

  await page.getByLabel('Domain', { exact: true }).fill('api.example.com');
  await expect(page.getByText('api.example.com is already served by')).toBeVisible();
  await page.getByRole('button', { name: 'Bind domain' }).click();
  await expect(page.getByText('api.example.com is also served by')).toBeVisible();
  await page.getByRole('button', { name: 'Unbind api.example.com' }).click();
  await expectDraft(page).toEqual([]);
  await page.getByRole('button', { name: 'Unbind find.example.com' }).click();
  await expectDraft(page).toEqual(['delete DomainMapping find.example.com']);
});

test('"Selected by" has policies and monitors', async ({ page, serve }) => {
  const selecting = (type: string) =>
    `{${type}, metadata: {name: extra, namespace: shop}, spec: {selector: {matchLabels: {app: cart}}}}`;
  const types = [
    'apiVersion: security.istio.io/v1, kind: AuthorizationPolicy',
    'apiVersion: monitoring.coreos.com/v1, kind: PodMonitor',
  ];
  await page.goto(
    `${(await serve('--dir', exampleWith(types.map(selecting).join('\n---\n')))).url}/workloads/?list=pods`,
  );
  await page.getByRole('link', { name: 'cart-5f7b8c9d44-2bv6r' }).click();
  await expect(page.getByRole('region', { name: 'Selected by' })).toContainText(
    /AuthorizationPolicy extra.*PodMonitor extra/,
  );
});
