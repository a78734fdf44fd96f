import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { withValueAt } from '../../common/field.ts';
import { type KubeObject, refOf } from '../../common/object.ts';
import { patchYaml } from '../../common/yaml/patch.ts';
import { toYaml, yamlValueOf } from '../../common/yaml/read.ts';
import { test as base, editor, expect } from '../support/browser.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';

export const STORES = ['folder', 'cluster'] as const;

/** A served folder or cluster, and what a colleague can do to it behind Signalbox's back. */
interface Site {
  url: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into any kind
  get: (object: KubeObject) => Promise<any>;
  set: (object: KubeObject, path: string[], value: unknown) => Promise<unknown>;
  remove: (object: KubeObject) => Promise<unknown>;
}

export const test = base.extend<{ site: (store: (typeof STORES)[number], objects: KubeObject[]) => Promise<Site> }>({
  site: async ({ serve, controlPlane }, use) =>
    use(async (store, objects) => {
      if (store === 'cluster') {
        test.skip(lacks('drafts on a cluster', ...CONTROL_PLANE));
        const plane = await controlPlane();
        await plane.apply([namespace('shop'), ...objects]);
        return {
          url: (await serve('--kubeconfig', plane.kubeconfig)).url,
          get: (object) => plane.get(refOf(object)),
          set: (object, path, value) => plane.patch(refOf(object), withValueAt({}, path, value)),
          remove: (object) => plane.delete(refOf(object)),
        };
      }
      const nameOf = ({ kind, metadata }: KubeObject) => `${kind}-${metadata.name}.yaml`;
      const folder = tempFolder(Object.fromEntries(objects.map((object) => [nameOf(object), toYaml(object)])));
      const read = (object: KubeObject) => readFileSync(join(folder, nameOf(object)), 'utf8');
      return {
        url: (await serve('--dir', folder)).url,
        get: async (object) => yamlValueOf(read(object)),
        set: async (object, path, value) => {
          const next = join(tempFolder(), 'next');
          writeFileSync(next, patchYaml(read(object), withValueAt(yamlValueOf(read(object)), path, value)));
          renameSync(next, join(folder, nameOf(object)));
        },
        remove: async (object) => rmSync(join(folder, nameOf(object))),
      };
    }),
});

export const deployment = (name: string): KubeObject => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'shop' },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name, image: name, ports: [{ name: 'http', containerPort: 8080 }] }] },
    },
  },
});

/** Its finding has the fix "Target port http". */
export const mistypedService = (name: string): KubeObject =>
  service(name, 'shop', { ports: [{ name: 'http', port: 80, targetPort: 'htpp' }] });

export const pageOf = (object: KubeObject) => `/object/?${new URLSearchParams({ ...refOf(object) } as never)}`;

export const barButton = (page: Page, name: string) =>
  page.getByRole('complementary').getByRole('button', { name, exact: true });

/** The whole text of the object page's editor, which draws only the lines in sight. */
export async function manifestText(page: Page) {
  await expect(editor(page, 'Manifest').locator('.view-lines')).toBeVisible();
  await page.getByRole('button', { name: /^Cop/ }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Keeps the answers to one query from arriving until the returned function is called. */
export async function hold(page: Page, operationName: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/graphql', async (route) => {
    if (route.request().postDataJSON().operationName === operationName) await released;
    await route.continue();
  });
  return release;
}
