import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDraft, expect, fillEditor, openReview, test } from './support/browser.ts';
import { CONTROL_PLANE, type ControlPlane } from './support/control-plane.ts';
import { lacks } from './support/programs.ts';
import { tempFolder } from './support/signalbox.ts';

const REF = { apiVersion: 'v1', kind: 'Service', namespace: 'default', name: 'web' };
const service = (port: number) =>
  `{apiVersion: v1, kind: Service, metadata: {name: web, namespace: default}, spec: {ports: [{port: ${port}}]}}`;

function kubeconfigOf(planes: Record<string, ControlPlane>) {
  const entries = Object.entries(planes).map(([name, plane]) => ({
    name,
    config: JSON.parse(readFileSync(plane.kubeconfig, 'utf8')),
  }));
  const path = join(tempFolder(), 'kubeconfig');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: entries.map(({ name, config }) => ({ ...config.clusters[0], name })),
    users: entries.map(({ name, config }) => ({ ...config.users[0], name })),
    contexts: entries.map(({ name }) => ({ name, context: { cluster: name, user: name } })),
    'current-context': entries[0].name,
  };
  writeFileSync(path, JSON.stringify(config));
  return path;
}

test("two tabs on two contexts keep their drafts and writes apart, and another's edit is merged", async ({
  page,
  context,
  serve,
  controlPlane,
}) => {
  test.skip(lacks('contexts', ...CONTROL_PLANE));
  const [staging, production] = await Promise.all([controlPlane(), controlPlane()]);
  for (const plane of [staging, production]) await plane.apply(service(80));
  const { url } = await serve('--kubeconfig', kubeconfigOf({ staging, production }));
  await page.goto(`${url}/object/?${new URLSearchParams(REF)}`);
  await fillEditor(page, 'Manifest', service(81));
  await openReview(page);

  const other = await context.newPage();
  await other.goto(url);
  await expect(other.getByText('Draft: 1 change')).toBeVisible();
  await other.getByLabel('Context').selectOption('production');
  await expect(other.getByText('as production')).toBeVisible();
  await expect(other.getByText('Draft: 1 change')).toBeHidden();
  await other.close();

  await staging.patch(REF, { metadata: { labels: { team: 'shop' } } });
  await expect(page.getByText('Changed since you began editing')).toBeVisible();
  await applyDraft(page);
  expect((await staging.get(REF)).metadata.labels).toEqual({ team: 'shop' });
  expect([(await staging.get(REF)).spec.ports[0].port, (await production.get(REF)).spec.ports[0].port]).toEqual([
    81, 80,
  ]);
});
