import type { Locator, Page } from '@playwright/test';
import { expect } from '../support/browser.ts';

/** The texts of the saved draft, with `delete KIND NAME` for a deletion. */
export function draftOf(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith('signalbox.draft.'))
      .flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '{}').entries ?? [])
      .map(({ ref, manifest }) => manifest ?? `delete ${ref.kind} ${ref.name}`),
  );
}

export const expectDraft = (page: Page, message?: string) =>
  expect.poll(() => draftOf(page), { message, intervals: [30] });

export const type = (field: Locator, text: string) => field.pressSequentially(text, { delay: 10 });

export const pathTo = (path: string, apiVersion: string, kind: string, name = '', namespace = name && 'shop') =>
  `${path}?${new URLSearchParams(Object.entries({ apiVersion, kind, namespace, name }).filter(([, it]) => it))}`;
