import type { Page } from '@playwright/test';
import { withValueAt } from '../../common/field.ts';
import { toYaml } from '../../common/yaml/read.ts';
import {
  applyDraft,
  editor,
  expect,
  expectAccessible,
  fillEditor,
  openReview,
  pasteOnPage,
} from '../support/browser.ts';
import { service } from '../support/objects.ts';
import { barButton, pageOf, test } from './sites.ts';

const bar = (page: Page) => page.getByRole('complementary', { name: 'Draft' });
const configMap = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'shop' } });
const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token', namespace: 'shop' } };

test('pasted documents are read as -f reads them, and a Secret is created without reaching the disk', async ({
  page,
  site,
}) => {
  const { url, get } = await site('cluster', [configMap('a')]);
  await page.goto(`${url}/routes/`);
  const unplaced =
    '# no namespace\napiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}\n';
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [configMap('a'), configMap('b')] });
  await pasteOnPage(
    page,
    `---\n${unplaced}---\n${toYaml({ ...SECRET, stringData: { key: 'hunter2' } })}---\n${list}\n---\n`,
  );
  await expect(bar(page)).toContainText('Service web, Secret token, ConfigMap a, ConfigMap b');
  await expect(bar(page)).toContainText('A reload loses its secrets');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('hunter2');

  // Only the metadata of the stored one is kept, but the draft's text is whole.
  await openReview(page);
  await page.getByRole('link', { name: 'Edit ConfigMap a' }).click();
  await fillEditor(page, 'Manifest', toYaml({ ...configMap('a'), data: { a: 'b' } }));
  await openReview(page);
  await applyDraft(page);
  expect((await get(configMap('a'))).data).toEqual({ a: 'b' });
  expect((await get(SECRET)).data).toEqual({ key: btoa('hunter2') });
  for (const object of [service('web'), configMap('b')]) expect(await get(object)).toBeDefined();
});

test('an added manifest can be merged, which keeps what others set and what the draft had', async ({ page, site }) => {
  const labelled = (name: string, labels: object) => withValueAt(service(name, 'shop'), ['metadata', 'labels'], labels);
  const [a, b] = ['a', 'b'].map((name) => labelled(name, { mine: '1', theirs: '1', old: '1' }));
  const { url, get, set } = await site('cluster', [a, b]);
  await page.goto(url + pageOf(a));
  await fillEditor(page, 'Manifest', toYaml(labelled('a', { mine: '1', theirs: '1' })));
  await pasteOnPage(page, toYaml(labelled('b', { mine: '2' })));
  await expect(bar(page)).toContainText('Draft: 2 changes');
  await openReview(page);
  const warning = page.getByText(/Replacing Service shop\/b drops/);
  await expect(warning).toBeVisible();
  await page.getByRole('checkbox', { name: 'Merge, as kubectl apply does' }).check();
  await set(b, ['metadata', 'labels', 'theirs'], '2');
  await pasteOnPage(page, toYaml(labelled('a', { mine: '2' })));
  await expect(page.getByRole('table', { name: /^Diff/ })).toContainText([/mine: .2/, /mine: .2/]);
  await expect(warning).toBeHidden();
  await applyDraft(page);
  expect((await get(a)).metadata.labels).toEqual({ mine: '2', theirs: '1' });
  expect((await get(b)).metadata.labels).toEqual({ mine: '2', theirs: '2', old: '1' });
});

test('files are chosen or dropped, and one that cannot be read is kept until it can', async ({ page, site }) => {
  const { url } = await site('folder', []);
  await page.goto(url);
  await page.getByRole('button', { name: 'Add manifests' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  const file = (name: string, buffer: Buffer) => ({ name, mimeType: 'text/yaml', buffer });
  await (await chooser).setFiles([
    file('windows.yaml', Buffer.from(`\uFEFF${toYaml(configMap('a')).replaceAll('\n', '\r\n')}`, 'utf16le')),
    file('broken.yaml', Buffer.from('apiVersion: v1\nkind: Service\nmetadata: {nmae: web}\n')),
    file('picture.png', Buffer.from([0x89, 0x50, 0, 0xff])),
  ]);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert').filter({ hasText: 'broken.yaml' })).toContainText(
    'Line 3: metadata.name is missing',
  );
  await expect(dialog).toContainText('picture.png is not a file in UTF-8');
  await expectAccessible(page);

  await page.goto(`${url}/review/`);
  await expect(bar(page)).toContainText('Draft: 1 change');
  await page.getByRole('button', { name: 'Open it' }).click();
  await expect(editor(page, 'Manifests to add')).toContainText('nmae');
  await fillEditor(page, 'Manifests to add', toYaml(service('web', 'shop')));
  await page.getByRole('button', { name: 'Add to the draft' }).click();
  await expect(dialog).toBeHidden();
  await expect(bar(page)).not.toContainText('not read yet');

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'dropped.yaml'));
      return transfer;
    },
    toYaml(configMap('b')),
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(bar(page)).toContainText('ConfigMap a, Service web, ConfigMap b');
  await barButton(page, 'Undo the last edit').click();
  await expect(bar(page)).toContainText('Draft: 2 changes');
});
