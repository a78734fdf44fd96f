import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect, SLOW, test } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, tempFolder } from '../support/signalbox.ts';
import { draftOf, expectDraft, pathTo, type } from './support.ts';

const SOURCES = 'sources.knative.dev/v1';

/** Each form that writes as it is typed in, with one of its labels. */
const FORMS = [
  ['/bgp/edit/?namespace=frr-k8s-system&name=rack-a', 'Advertise'],
  ['/bgp/edit/', 'Advertise'],
  [pathTo('/dns/pod/', 'apps/v1', 'Deployment', 'web'), 'Other options'],
  [pathTo('/events/edit/', SOURCES, 'PingSource', 'nightly-reindex'), 'schedule'],
  [pathTo('/events/edit/', SOURCES, 'ApiServerSource', 'catalogue-changes'), 'serviceAccountName'],
  [pathTo('/events/edit/', 'eventing.knative.dev/v1', 'Trigger', 'reindex'), 'URI of the subscriber'],
  [pathTo('/routes/design/', 'networking.istio.io/v1', 'VirtualService', 'api'), 'Hosts'],
  [pathTo('/routes/design/', 'networking.istio.io/v1', 'VirtualService', 'api-search'), 'Hosts'],
];

/** For a field that has a syntax: what is added to its text, and what the draft must then hold. */
const TYPED: Record<string, [typed: string, stored: RegExp]> = {
  'Nodes with labels': ['zone in (p,q)', /key: zone\s+operator: In\s+values:\s+- p\s+- q\n/],
  Advertise: ['198.51.100.0/24', /- 198\.51\.100\.0\/24\n/],
  Accept: ['10.0.0.0/8 le 24', /prefix: 10\.0\.0\.0\/8\s+le: 24\n/],
  'Other options': [
    'ndots:2 timeout:1',
    /options:\s+- name: timeout\s+value: "1"\s+- name: ndots\s+value: "2"\n(?!\s+- name: ndots)/,
  ],
};

/** Pasting the text shows what "just that text" is, and typing it must come to the same. */
async function typeAndTakeBack(page: Page, field: Locator, label: string) {
  const before = await field.inputValue();
  const isNumber = (await field.getAttribute('type')) === 'number';
  const [text, stored] = TYPED[label] ?? (isNumber ? ['13', /\b13\b/] : ['qxz', /qxz/]);
  const typed = before && label in TYPED ? `, ${text}` : text;

  await field.fill(isNumber ? typed : before + typed);
  await expectDraft(page, `${label}, pasted`).toEqual([expect.stringMatching(stored)]);
  const pasted = await draftOf(page);
  await field.fill(before);
  await expectDraft(page, `${label}, pasted back`).toEqual([]);

  await field.press(isNumber ? 'ControlOrMeta+A' : 'ControlOrMeta+End');
  await type(field, typed);
  await expectDraft(page, `${label}, typed`).toEqual(pasted);
  for (const _ of typed) await page.keyboard.press('Backspace', { delay: 10 });
  if (isNumber) await type(field, before);
  await expectDraft(page, `${label}, taken back`).toEqual([]);
}

const KNATIVE_SERVICE = '/routes/knative/?namespace=shop&name=search';

/** Each form that writes when its button is pressed. Without `undo`, its fields are emptied and it is sent again. */
const SUBMITTED = [
  { path: KNATIVE_SERVICE, fields: { 'Tag of target 1': 'qxz' }, button: 'Add split to draft', stored: /tag: qxz\n/ },
  {
    path: KNATIVE_SERVICE,
    fields: { Domain: 'qxz.example.com', 'TLS Secret': 'zxq' },
    button: 'Bind domain',
    stored: /name: qxz\.example\.com\n[\s\S]*secretName: zxq\n/,
    undo: 'Unbind qxz.example.com',
  },
  {
    path: '/bgp/?node=node-a1&tab=labels',
    fields: { Key: 'qxz', Value: 'zxq' },
    button: 'Set label',
    stored: /qxz: zxq\n/,
    undo: 'Remove qxz',
  },
];

async function submitAndTakeBack(page: Page, url: string) {
  for (const { path, fields, button, stored, undo } of SUBMITTED) {
    if (page.url() !== url + path) await page.goto(url + path);
    const inputs = Object.entries(fields).map(
      ([label, text]) => [page.getByLabel(label, { exact: true }), text] as const,
    );
    for (const [input, text] of inputs) await type(input, text);
    await page.getByRole('button', { name: button }).click();
    await expectDraft(page, button).toContainEqual(expect.stringMatching(stored));
    if (!undo) for (const [input] of inputs) await input.clear();
    await page.getByRole('button', { name: undo ?? button }).click();
    await expectDraft(page, `${button}, taken back`).toEqual([]);
  }
}

async function typeInEveryField(page: Page, url: string) {
  await submitAndTakeBack(page, url);
  for (const [path, known] of FORMS) {
    await page.goto(url + path);
    await expect(page.getByLabel(known, { exact: true })).toBeVisible();
    const form = page
      .getByRole('region', { name: /^(Form|DNS settings)$/ })
      .or(page.getByRole('tabpanel', { name: 'Form' }));
    const closed = form.locator('details:not([open]) > summary');
    while ((await closed.count()) > 0) await closed.first().click();
    const fields = await form.locator('input:enabled:not([type=checkbox]), textarea').all();
    expect(fields.length, path).toBeGreaterThan(2);
    for (const field of fields) {
      const [label, isNameless] = await field.evaluate((input: HTMLInputElement) => [
        input.ariaLabel ?? input.labels?.[0]?.querySelector('span')?.textContent,
        input.placeholder === 'value' && input.parentElement?.querySelector('input')?.value === '',
      ]);
      // The value of a pair that has no name has no place in the object.
      if (!isNameless) await test.step(`${path}: ${label}`, () => typeAndTakeBack(page, field, label));
    }
  }
}

test('on a folder, each field stores just what is typed, and nothing once that is taken back', async ({
  page,
  serve,
}) => {
  test.slow();
  await typeInEveryField(page, (await serve('--dir', tempFolder(EXAMPLE))).url);
});

const FILES_ON_CLUSTER = [
  ...['namespaces', 'frr-k8s', 'nodes'].map((name) => `cluster/${name}`),
  ...['web', 'cart', 'events', 'api-routes', 'search'].map((name) => `shop/${name}`),
  'bgp/racks',
];

test('the same on a real API server', SLOW, async ({ page, serve, controlPlane }) => {
  test.skip(lacks('typing in forms on a cluster', ...CONTROL_PLANE));
  test.slow();
  const plane = await controlPlane({ crds: ['frr-k8s', 'istio', 'knative-eventing', 'knative-serving'] });
  for (const file of FILES_ON_CLUSTER) {
    await plane.apply(readFileSync(join(EXAMPLE, `${file}.yaml`), 'utf8'));
  }
  await typeInEveryField(page, (await serve('--kubeconfig', plane.kubeconfig)).url);
});
