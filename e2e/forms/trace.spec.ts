import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser.ts';
import { tempFolder } from '../support/signalbox.ts';
import { expectDraft } from './support.ts';

const service = (name: string) =>
  `{apiVersion: v1, kind: Service, metadata: {name: ${name}}, spec: {ports: [{port: 80}]}}`;

const FILES = {
  'services.yaml': ['web', 'next', 'staff'].map(service).join('\n---\n'),
  'route.yaml': `apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web}
spec:
  hosts: [web]
  http:
    - match: [{headers: {cookie: {regex: "^(.*; ?)?user=jason(;.*)?$"}}}]
      route: [{destination: {host: next}}]
    - match: [{headers: {x-token: {prefix: staff-}}}]
      route: [{destination: {host: staff}}]
    - route: [{destination: {host: web}}]
`,
};

async function paste(page: Page, line: string) {
  await page.getByLabel('URL or curl line').focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), line);
  await page.keyboard.press('ControlOrMeta+V');
}

test('a link and a test keep the cookie that routing reads, and no login', async ({ page, serve }) => {
  await page.goto(`${(await serve('--dir', tempFolder(FILES))).url}/trace/`);
  const outcome = page.getByRole('status', { name: 'Outcome' });
  await paste(
    page,
    'curl ^"http://web.default.svc.cluster.local/a?q=tea^&token=s3cret^" ^\r\n  -b ^"sid=s3cret; user=jason^"',
  );
  await expect(outcome).toContainText('next');
  await expect(page.getByRole('region', { name: /The backend/ })).toContainText('/a?q=tea&token=');
  await page.getByRole('button', { name: 'Save as test' }).click();
  await expectDraft(page).toEqual([
    expect.stringMatching(/token=hidden[\s\S]*cookie: user=jason\n[\s\S]*service: next/),
  ]);
  expect(page.url()).not.toContain('s3cret');
  await page.reload();
  await expect(outcome).toContainText('next');

  await page.getByLabel('Headers, one on each line').fill('x-token: staff-1');
  await expect(page.getByText('gives another answer')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Save as test' })).toBeHidden();

  await paste(page, "curl 'http://web/");
  await expect(page.getByText('a quote is not closed')).toBeVisible();
  await expect(outcome).toBeHidden();
});
