import { test as base, expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import { type ControlPlane, type ControlPlaneOptions, startControlPlane } from './control-plane.ts';
import { lacks, program } from './programs.ts';
import { type Server, serve } from './signalbox.ts';

export { expect };

/** Marks a long test that goes over what others cover, on a second store, in a second theme or at random. `npm run test:slow` runs these. */
export const SLOW = { tag: '@slow' };

interface Fixtures {
  /** Starts an API server for the length of the test. */
  controlPlane: (options?: ControlPlaneOptions) => Promise<ControlPlane>;
  /** Starts `signalbox serve` with these arguments for the length of the test. */
  serve: (...args: string[]) => Promise<Server>;
  /** Console errors that the test causes on purpose. Any other fails it, as does a request to another host. */
  expectedErrors: RegExp | undefined;
}

export const test = base.extend<Fixtures>({
  expectedErrors: [undefined, { option: true }],
  launchOptions: async ({ launchOptions }, use) => {
    test.skip(lacks('browser tests', 'chromium'));
    await use({ ...launchOptions, executablePath: program('chromium') });
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  controlPlane: async ({}, use) => {
    const planes: ControlPlane[] = [];
    await use(async (options) => {
      const plane = await startControlPlane(options);
      planes.push(plane);
      return plane;
    });
    await Promise.all(planes.map((plane) => plane.stop()));
  },
  // Needs `controlPlane`, so that a server stops before its cluster does.
  serve: async ({ controlPlane: _ }, use) => {
    const servers: Server[] = [];
    await use(async (...args) => {
      const server = await serve(args);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },
  // Needs `serve`, so that the page is judged before the servers stop.
  page: async ({ page, expectedErrors, serve: _ }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') faults.push(`${message.text()} at ${message.location().url}`);
    });
    page.on('request', (request) => {
      if (!/^(data:|blob:|https?:\/\/(127\.0\.0\.1|localhost)[:/])/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults.filter((fault) => !expectedErrors?.test(fault))).toEqual([]);
  },
});

/** A Monaco editor by its label. It draws only the lines in sight. */
export function editor(page: Page, label: string) {
  return page.locator(`[data-editor="${label}"]`);
}

/** Replaces an editor's text by pasting, since typed text would be indented as it arrives. */
export async function fillEditor(page: Page, label: string, text: string) {
  await editor(page, label).locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press('ControlOrMeta+V');
}

export async function pasteOnPage(page: Page, text: string) {
  await page.getByRole('heading', { level: 1 }).click();
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press('ControlOrMeta+V');
}

export async function seriousViolations(page: Page, options: axe.RunOptions = {}) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run(${JSON.stringify({ ...options, resultTypes: ['violations'] })})`,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** Of the page as it stands, in both themes. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // The themes differ only in colour.
    const options = colorScheme === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
    expect(await seriousViolations(page, options), colorScheme).toEqual([]);
  }
}

export async function openReview(page: Page) {
  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Apply', exact: true })).toBeVisible();
}

/** Applies, having accepted the outages of exactly these subjects. */
export async function applyDraft(page: Page, outages: string[] = []) {
  for (const name of outages) await page.getByRole('checkbox', { name, exact: true }).check();
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByText(/^Applied: /)).toBeVisible();
}
