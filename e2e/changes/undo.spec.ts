import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, expect, fillEditor, openReview, test } from '../support/browser.ts';
import { serve as startServer, tempFolder } from '../support/signalbox.ts';
import { applyView, documents, routeYaml, serviceYaml } from './support.ts';

const managed = (host: string) =>
  routeYaml(host).replace(
    'metadata:',
    'metadata:\n  namespace: default\n  labels: {argocd.argoproj.io/instance: shop}',
  );
const FILES = { 'route.yaml': managed('web'), 'services.yaml': documents(serviceYaml('web'), serviceYaml('next')) };

test('an edit is reviewed by its effects, applied and undone', async ({ page, serve }) => {
  const folder = tempFolder(FILES);
  const onDisk = () => readFileSync(join(folder, 'route.yaml'), 'utf8');
  const { url } = await serve('--dir', folder);
  await page.goto(`${url}/object/?apiVersion=networking.istio.io/v1&kind=VirtualService&namespace=default&name=shop`);
  await expect(page.getByText('Managed by Argo CD application shop.')).toBeVisible();
  await fillEditor(page, 'Manifest', managed('next'));
  await openReview(page);
  await expect(page.getByText('This will be reverted')).toBeVisible();
  await expect(page.getByRole('region', { name: /^Requests/ })).toContainText('next');

  const [patch] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Patch' }).click(),
  ]);
  expect(readFileSync(await patch.path(), 'utf8')).toMatch(/^\+ +host: next # where all of it goes$/m);

  await page.getByLabel('Why').fill('Move to the next version');
  await applyDraft(page);
  await expect(page.getByRole('table', { name: 'Objects' })).toContainText('Done');
  expect(onDisk()).toBe(managed('next'));

  await page.getByRole('link', { name: 'Changes', exact: true }).click();
  await page.getByRole('link', { name: 'Move to the next version', exact: true }).click();
  await expect(page.getByRole('region', { name: /^Requests/ })).toContainText('next');
  await page.getByRole('link', { name: 'Undo', exact: true }).click();
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByText('Undoes', { exact: true })).toBeVisible();
  expect(onDisk()).toBe(managed('web'));
});

test('an unfinished change is announced on any page, and can be finished', async ({ page }) => {
  const [folder, state] = [tempFolder(FILES), tempFolder()];
  const server = await startServer(['--dir', folder], { XDG_STATE_HOME: state });
  try {
    // What a crash leaves: the intent on record, and an object not yet written.
    await applyView(server, { manifests: managed('next') });
    writeFileSync(join(folder, 'route.yaml'), managed('web'));
    const record = join(
      state,
      `${readdirSync(state, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith('.json'))}`,
    );
    writeFileSync(record, readFileSync(record, 'utf8').replace('"APPLIED"', '"APPLYING"'));

    await page.goto(server.url);
    await page.getByRole('link', { name: 'Finish or undo it' }).click();
    await expect(page.getByRole('table', { name: 'Objects' })).toContainText('As it was before');
    await page.getByRole('link', { name: 'Finish', exact: true }).click();
    await page.getByRole('button', { name: 'Apply', exact: true }).click();
    await expect(page.getByText('Finishes', { exact: true })).toBeVisible();
    await expect(page.getByRole('link', { name: 'Finish or undo it' })).toBeHidden();
    expect(readFileSync(join(folder, 'route.yaml'), 'utf8')).toBe(managed('next'));
  } finally {
    await page.goto('about:blank');
    await server.stop();
  }
});
