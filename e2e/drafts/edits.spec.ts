import type { Page } from '@playwright/test';
import { withValueAt } from '../../common/field.ts';
import { toYaml } from '../../common/yaml/read.ts';
import { applyDraft, editor, expect, expectAccessible, fillEditor, openReview, SLOW } from '../support/browser.ts';
import { service } from '../support/objects.ts';
import { barButton, deployment, hold, manifestText, mistypedService, pageOf, STORES, test } from './sites.ts';

const WEB = withValueAt(service('web', 'shop'), ['metadata', 'labels'], { team: 'a', tier: 'a' });
const labelled = (labels: object, object = WEB) => toYaml(withValueAt(object, ['metadata', 'labels'], labels));
const others = (page: Page) => page.getByRole('region', { name: "Others' edits" });
const applyButton = (page: Page) => page.getByRole('button', { name: 'Apply', exact: true });

test('a fix that is offered under "Now" builds on the draft, and can be undone and redone', async ({ page, site }) => {
  const broken = mistypedService('web');
  const { url } = await site('folder', [broken, deployment('web')]);
  await page.goto(url + pageOf(broken));
  const edited = `# mine\n${labelled({ mine: 'kept' }, broken)}`;
  await fillEditor(page, 'Manifest', edited);
  await expect(page.getByText('The comments that you write here are not stored.')).toBeVisible();
  await page.getByText('Now', { exact: true }).click();
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('button', { name: 'Target port http' }).click();
  await page.goBack();
  const fixed = edited.replace('htpp', 'http');
  expect(await manifestText(page)).toBe(fixed);

  await barButton(page, 'Undo the last edit').click();
  expect(await manifestText(page)).toBe(edited);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  expect(await manifestText(page)).toBe(fixed);
  await barButton(page, 'Discard').click();
  expect(await manifestText(page)).toBe(toYaml(broken));
  await barButton(page, 'Undo the last edit').click();
  expect(await manifestText(page)).toBe(fixed);
});

for (const store of STORES) {
  const details = store === 'cluster' ? SLOW : {};

  test(`in a ${store}, a colleague's edit is merged, and only an overlap asks`, details, async ({ page, site }) => {
    const { url, set, get } = await site(store, [WEB]);
    await page.goto(url + pageOf(WEB));
    // Their edit comes before the first text that can be read, and that text names no namespace.
    const mine = (await manifestText(page)).replace('team: a', 'team: mine').replace('  namespace: shop\n', '');
    await fillEditor(page, 'Manifest', `${mine}oops: [`);
    await expect(page.getByText(/cannot be read yet/)).toBeVisible();
    await set(WEB, ['metadata', 'labels', 'tier'], 'theirs');
    await page.reload();
    expect(await manifestText(page)).toBe(`${mine}oops: [`);
    await fillEditor(page, 'Manifest', mine);
    await expect(others(page)).toContainText('Service shop/web: metadata.labels.tier');

    await set(WEB, ['metadata', 'labels'], { team: 'theirs', tier: 'theirs', extra: 'theirs' });
    await expect(others(page).getByRole('row')).toHaveText([/Field/, /metadata.labels.team.*mine.*theirs/]);
    await expectAccessible(page);
    await openReview(page);
    await expect(applyButton(page)).toBeDisabled();
    await page.getByRole('button', { name: 'Keep mine' }).click();
    await applyDraft(page);
    expect((await get(WEB)).metadata.labels).toEqual({ team: 'mine', tier: 'theirs', extra: 'theirs' });
  });

  test.describe(() => {
    test.use({ expectedErrors: /ERR_CONNECTION_RESET/ });

    test(`in a ${store}, an apply whose reply is lost is found in the history`, details, async ({ page, site }) => {
      const { url, get } = await site(store, [WEB]);
      await page.goto(url + pageOf(WEB));
      await fillEditor(page, 'Manifest', labelled({ team: 'a', tier: 'a', new: 'one' }));
      await openReview(page);
      let arrives = false;
      await page.route('**/graphql', async (route) => {
        if (route.request().postDataJSON().operationName !== 'Apply') return route.continue();
        if (arrives) await route.fetch();
        return route.abort('connectionreset');
      });
      await applyButton(page).click();
      await expect(page.getByText('The history has no record of it')).toBeVisible();
      await expect(page.getByText('Nothing has been written yet')).toBeHidden();

      arrives = true;
      await applyDraft(page);
      expect((await get(WEB)).metadata.labels.new).toBe('one');
      await expect(page.getByRole('complementary', { name: 'Draft' })).toBeHidden();
      await expect(others(page)).toBeHidden();
    });
  });
}

test('an edit of an object that a colleague deletes asks, and an edit just before Apply stops it', async ({
  page,
  site,
}) => {
  const cart = service('cart', 'shop');
  const { url, remove, set, get } = await site('folder', [WEB, cart]);
  await page.goto(url + pageOf(cart));
  await fillEditor(page, 'Manifest', labelled({ a: 'b' }, cart));
  await remove(cart);
  await expect(others(page)).toContainText('(removed)');
  await page.getByRole('button', { name: 'Take theirs' }).click();
  await expect(page.getByText('Nothing is left to apply.')).toBeVisible();

  await page.goto(url + pageOf(WEB));
  await fillEditor(page, 'Manifest', labelled({ team: 'mine', tier: 'a' }));
  // The plan learns of their edit before the draft does.
  const release = await hold(page, 'StoredContents');
  await set(WEB, ['metadata', 'labels', 'tier'], 'theirs');
  await openReview(page);
  await expect(page.getByRole('table', { name: /^Diff/ })).toContainText('tier: theirs');
  await applyButton(page).click();
  release();
  await expect(page.getByText('someone changed one of these objects just now')).toBeVisible();
  await applyDraft(page);
  expect((await get(WEB)).metadata.labels).toEqual({ team: 'mine', tier: 'theirs' });
});

test('Ctrl+Z in the editor takes back the typing, and not the edit of a colleague', async ({ page, site }) => {
  const { url, set } = await site('folder', [WEB]);
  await page.goto(url + pageOf(WEB));
  await fillEditor(page, 'Manifest', labelled({ team: 'mine', tier: 'a' }));
  await set(WEB, ['metadata', 'labels', 'tier'], 'theirs');
  await expect(editor(page, 'Manifest')).toContainText('theirs');
  await page.keyboard.type('#x');
  await expect(editor(page, 'Manifest')).toContainText('#x');
  for (let count = 0; count < 4; count += 1) await page.keyboard.press('ControlOrMeta+Z');
  expect(await manifestText(page)).toBe(labelled({ team: 'mine', tier: 'theirs' }));
});

test('a draft that was saved in format 1 opens whole, and asks where its object has changed', async ({
  page,
  site,
}) => {
  const cart = service('cart', 'shop');
  const { url, get } = await site('folder', [WEB, cart]);
  const ask = async (query: string) =>
    (await (await page.request.post(`${url}/graphql`, { data: { query } })).json()).data;
  const ref = (name: string) => ({ apiVersion: 'v1', kind: 'Service', namespace: 'shop', name });
  const { source, state } = await ask(`{ source { type address name user }
    state { versions(refs: [{ apiVersion: "v1", kind: "Service", namespace: "shop", name: "web" }]) } }`);
  const entries = [
    { ref: ref('web'), manifest: `# kept\n${labelled({ team: 'old' })}`, baseVersion: state.versions[0] },
    { ref: ref('cart'), manifest: labelled({ team: 'old' }, cart), baseVersion: 'earlier' },
  ];
  await page.goto(url);
  const key = `signalbox.draft.${JSON.stringify(Object.values(source))}`;
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, JSON.stringify({ version: 1, entries })]);
  await page.goto(url + pageOf(WEB));
  expect(await manifestText(page)).toBe(entries[0].manifest);
  await expect(others(page).getByRole('table')).toHaveAccessibleName('Overlaps in Service shop/cart');
  await page.getByRole('button', { name: 'Keep mine' }).click();
  await openReview(page);
  await applyDraft(page);
  for (const object of [WEB, cart]) expect((await get(object)).metadata.labels).toEqual({ team: 'old' });
});

test('the editor takes every key of fast typing on a slow machine', async ({ page, site }) => {
  const { url } = await site('folder', [WEB]);
  await page.goto(url + pageOf(WEB));
  await editor(page, 'Manifest').locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 2 });
  const typed = 'note: namespace default and the quick brown fox';
  // Keys are sent on time whether or not the page has dealt with the last, as a keyboard does.
  const sent = [];
  for (const text of typed) {
    sent.push(devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', text, key: text }));
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await Promise.all(sent);
  expect(await manifestText(page)).toBe(toYaml(WEB) + typed);
  await page.reload();
  expect(await manifestText(page)).toBe(toYaml(WEB) + typed);
});
