import { applyDraft, editor, expect, fillEditor, openReview, test } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';

const OPEN_OBJECT = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

function doorbellCrd() {
  const crd = smallCrd('house.example.com', 'DoorbellSource', ['v1'], {
    labels: { 'duck.knative.dev/source': 'true' },
    spec: {
      type: 'object',
      required: ['door'],
      properties: {
        door: { type: 'string', enum: ['front', 'back'] },
        rings: { type: 'integer' },
        rooms: { type: 'array', items: { type: 'string' } },
        sink: OPEN_OBJECT,
        ceOverrides: OPEN_OBJECT,
      },
    },
  });
  const annotations = { 'registry.knative.dev/eventTypes': '[{"type": "com.example.doorbell.rang"}]' };
  return { ...crd, metadata: { ...crd.metadata, annotations } };
}

const trigger = (name: string, filter: string) => `
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: {name: ${name}, namespace: default}
spec: {broker: default, filters: [${filter}], subscriber: {ref: {apiVersion: v1, kind: Service, name: chime}}}`;

const HOUSE = [
  '{apiVersion: eventing.knative.dev/v1, kind: Broker, metadata: {name: default, namespace: default}}',
  '{apiVersion: v1, kind: Service, metadata: {name: chime, namespace: default}, spec: {ports: [{port: 80}]}}',
  trigger('upstairs', '{exact: {type: com.example.doorbell.rang, floor: first}}'),
  trigger('post', '{prefix: {type: com.example.post.}}'),
].join('\n---\n');

test('a source kind installed while we run is listed, created from its form, applied and traced', async ({
  page,
  serve,
  controlPlane,
}) => {
  test.skip(lacks('event sources in the browser', ...CONTROL_PLANE));
  test.slow();
  const plane = await controlPlane({ crds: ['knative-eventing'] });
  await plane.apply(HOUSE);
  const server = await serve('--kubeconfig', plane.kubeconfig);
  await page.goto(`${server.url}/events/?tab=catalogue`);
  await expect(page.getByRole('link', { name: 'New PingSource' })).toBeVisible();

  await plane.installCrds([doorbellCrd()]);
  await expect(page.getByRole('row', { name: /DoorbellSource/ })).toContainText('com.example.doorbell.rang');
  await page.getByRole('link', { name: 'New DoorbellSource' }).click();

  const form = page.getByRole('region', { name: 'Form' });
  await form.getByLabel('Name', { exact: true }).fill('porch');
  await form.getByLabel('sink', { exact: true }).selectOption({ label: 'Broker default' });
  await form.getByLabel('door', { exact: true }).selectOption('front');
  await form.getByLabel('rings', { exact: true }).fill('2');
  await form.getByRole('button', { name: 'Add to rooms' }).click();
  await form.getByRole('textbox', { name: 'rooms item' }).fill('hall');
  await form.getByLabel('Name of extension 1').fill('floor');
  await form.getByLabel('Value of extension 1').fill('first');
  await expect(editor(page, 'Manifest')).toContainText('name: porch');

  await openReview(page);
  await expect(page.getByRole('region', { name: 'Events' })).toContainText(
    /chime\s*Gains\s*com\.example\.doorbell\.rang/,
  );
  await applyDraft(page);
  const stored = await plane.get({ apiVersion: 'house.example.com/v1', kind: 'DoorbellSource', name: 'porch' });
  expect(stored.spec).toEqual({
    door: 'front',
    rings: 2,
    rooms: ['hall'],
    sink: { ref: { apiVersion: 'eventing.knative.dev/v1', kind: 'Broker', name: 'default' } },
    ceOverrides: { extensions: { floor: 'first' } },
  });

  await page.goto(`${server.url}/events/`);
  await page.getByRole('link', { name: 'porch' }).click();
  await page.getByRole('link', { name: 'Trace its events' }).click();
  await expect(page.getByText('It reaches Service default/chime.')).toBeVisible();
  await expect(page.getByRole('listitem', { name: 'upstairs' })).toContainText('Passes');
  await expect(page.getByRole('listitem', { name: 'post' })).toContainText(
    /Filtered out.*starts with "com\.example\.post\."/,
  );
});

test('editing a Trigger’s filter shows who loses events, and a source is offered the Role that it lacks', async ({
  page,
  serve,
}) => {
  const server = await serve('--dir', tempFolder(EXAMPLE));
  await page.goto(`${server.url}/events/?tab=triggers`);
  await page.getByRole('link', { name: 'empty-cart' }).click();
  await page.getByRole('button', { name: 'Remove attribute 2' }).click();
  await expect(page.getByRole('region', { name: 'What it will do' })).toContainText('type is "com.example.order.paid"');

  await page.goto(`${server.url}/events/`);
  await page.getByRole('link', { name: 'catalogue-changes' }).click();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await page.getByRole('textbox', { name: 'kind', exact: true }).fill('Pod');
  await expect(page.getByText('may not get, list or watch pods in shop')).toBeVisible();
  await page.getByRole('button', { name: 'Add the least Role' }).click();
  await expect(page.getByText('may not get, list or watch pods in shop')).toBeHidden();

  await openReview(page);
  await expect(page.getByRole('row', { name: /shop\/cart.*Loses.*nightly-reindex/ })).toBeVisible();
  await applyDraft(page, ['shop/cart', 'shop/search']);
  const { rights } = await server.rest('events/source', {
    source: { kind: 'ApiServerSource', namespace: 'shop', name: 'catalogue-changes' },
  });
  expect(rights.accounts[0].needs).toMatchObject([{ resource: 'pods', granted: 'YES' }]);
});

const UNREADY = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: bells.example.com
  labels: {duck.knative.dev/source: "true"}
  annotations: {registry.knative.dev/eventTypes: "[{"}
spec: {group: example.com, names: {kind: Bell, plural: bells}, versions: [{name: v1}]}
---
apiVersion: example.com/v1
kind: Bell
metadata: {name: porch}
spec: {sink: {uri: "https://example.com/in"}}
status:
  conditions:
    - {type: Ready, status: "False"}
    - {type: SinkProvided, status: "True"}
    - {type: Deployed, status: "False", reason: Unavailable, message: no replica is ready}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: adapter
  ownerReferences: [{apiVersion: example.com/v1, kind: Bell, name: porch, controller: true}]
spec: {template: {spec: {hostPID: true, containers: [{name: main}]}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: adapter-0
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: adapter, controller: true}]`;

test('a source of a kind with no schema says why it is not ready, leads to its pods, and edits as YAML', async ({
  page,
  serve,
}) => {
  const server = await serve('--dir', tempFolder({ 'bell.yaml': UNREADY }));
  await page.goto(`${server.url}/events/?tab=catalogue`);
  await expect(page.getByRole('row', { name: /^Bell/ })).toContainText('is not JSON');
  await page.getByRole('tab', { name: 'Sources' }).click();
  await page.getByRole('link', { name: 'porch' }).click();
  await expect(page.getByRole('region', { name: 'Conditions' })).toContainText('Deployed is False (Unavailable)');
  await expect(page.getByRole('region', { name: 'How does it run?' })).toContainText(/Concern.*hostPID/);
  await expect(page.getByRole('region', { name: 'Where do its events go?' })).toContainText('Outside the cluster');
  await page.getByRole('link', { name: 'adapter-0' }).click();
  await expect(page).toHaveURL(/workloads.*adapter-0/);

  await page.goBack();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await expect(page.getByText('This kind has no schema')).toBeVisible();
  const spec = '{volume: 11, sink: {uri: "https://example.com/new"}}';
  await fillEditor(
    page,
    'Manifest',
    `{apiVersion: example.com/v1, kind: Bell, metadata: {name: porch, namespace: default}, spec: ${spec}}`,
  );
  await expect(page.getByLabel('URI of the sink')).toHaveValue('https://example.com/new');
});

test('an event is traced as its attributes are typed', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', EXAMPLE)).url}/events/?tab=trace&event=type%3Dcom.example.order.paid`);
  const largeOrders = page.getByRole('listitem', { name: 'large-orders' });
  await expect(largeOrders).toContainText('the event has no total');
  await page.getByRole('button', { name: 'Add attribute' }).click();
  await page.getByLabel('Name of attribute 2').pressSequentially('total');
  await page.getByLabel('Value of attribute 2').pressSequentially('250');
  await expect(largeOrders).toContainText('Passes');
});
