import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, fillEditor, openReview, test } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';
import { serviceRef, serviceYaml } from './support.ts';

test('a read-only cluster takes no apply, and gives a patch that git and the API server take', async ({
  page,
  serve,
  controlPlane,
}) => {
  test.skip(lacks('a read-only cluster', ...CONTROL_PLANE));
  const plane = await controlPlane();
  const storedPort = async () => (await plane.get(serviceRef('web'))).spec.ports[0].port;
  await plane.apply(serviceYaml('web', 80));
  const { url } = await serve('--kubeconfig', plane.kubeconfig, '--read-only');
  await page.goto(`${url}/object/?${new URLSearchParams(serviceRef('web'))}`);
  await fillEditor(page, 'Manifest', serviceYaml('web', 81));
  await openReview(page);
  await expect(page.getByRole('region', { name: 'Apply' })).toContainText('read-only');
  await expect(page.getByRole('button', { name: 'Apply', exact: true })).toBeDisabled();

  const [patch] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Patch' }).click(),
  ]);
  await expect(page.getByText('this patch adds a new file for each')).toBeVisible();
  expect(await storedPort()).toBe(80);

  const checkout = tempFolder();
  execFileSync('git', ['apply', await patch.path()], { cwd: checkout });
  await plane.apply(readFileSync(join(checkout, 'default/web-service.yaml'), 'utf8'));
  expect(await storedPort()).toBe(81);
});
