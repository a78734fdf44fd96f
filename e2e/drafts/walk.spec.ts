import fc from 'fast-check';
import { valueAt, withValueAt } from '../../common/field.ts';
import { toYaml, yamlValueOf } from '../../common/yaml/read.ts';
import { applyDraft, expect, fillEditor, openReview, pasteOnPage, SLOW } from '../support/browser.ts';
import { barButton, deployment, manifestText, mistypedService, pageOf, STORES, test } from './sites.ts';

const NAMES = ['web', 'cart'];
const ACTIONS = [
  'edit',
  'stumble',
  'paste',
  'fix',
  'switch',
  'reload',
  'undo',
  'undo',
  'redo',
  'outside',
  'outside',
] as const;
const STEPS = Number(process.env.WALK_STEPS ?? 30);
const SEED = Number(process.env.WALK_SEED ?? 1);

/** The user's edits that stand, as `service/label`, or `service/fix`. */
type Edits = readonly string[];

for (const [index, store] of STORES.entries()) {
  test(`a random walk in a ${store} loses no edit, be it the user's or a colleague's`, SLOW, async ({ page, site }) => {
    const { url, set, get } = await site(store, [...NAMES.map(mistypedService), ...NAMES.map(deployment)]);
    const step = fc.tuple(fc.constantFrom(...ACTIONS), fc.constantFrom(...NAMES));
    const steps = fc.sample(fc.noBias(step), { seed: SEED + index, numRuns: STEPS });
    const theirs: string[] = [];
    let [mine, past, future]: [Edits, Edits[], Edits[]] = [[], [], []];
    const record = (edit: string) => {
      [past, mine, future] = [[...past, mine], [...mine, edit], []];
    };
    const editsIn = (name: string, object: unknown) =>
      [
        ...Object.keys(valueAt(object, ['metadata', 'labels']) ?? {}),
        ...(valueAt(object, ['spec', 'ports', 0, 'targetPort']) === 'http' ? ['fix'] : []),
      ]
        .map((edit) => `${name}/${edit}`)
        .sort();
    const expected = (name: string) => [...mine, ...theirs].filter((edit) => edit.startsWith(`${name}/`)).sort();
    const shown = async () => yamlValueOf(await manifestText(page));
    /** Through the search, since loading a page would end Undo. */
    async function visit(name: string) {
      await page.getByRole('combobox', { name: 'Search' }).fill(`svc/${name}`);
      await page.keyboard.press('Enter');
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Service shop/${name}`);
      await expect.poll(async () => editsIn(name, await shown())).toEqual(expected(name));
    }

    await page.goto(url + pageOf(mistypedService('web')));
    for (const [number, [action, name]] of steps.entries()) {
      await test.step(`${number}: ${action} ${name}`, async () => {
        const label = ['metadata', 'labels', `${action}-${number}`];
        const edit = `${name}/${label[2]}`;
        const colleagueEdits = async () => {
          await set(mistypedService(name), ['metadata', 'labels', `theirs-${number}`], 'x');
          theirs.push(`${name}/theirs-${number}`);
        };
        if (action === 'edit' || action === 'stumble') {
          // Anew, so that it is no part of the last run of typing.
          await page.getByRole('link', { name: 'Changes', exact: true }).click();
          await expect(page.getByRole('heading', { level: 1 })).toHaveText('Changes');
          await visit(name);
          const text = toYaml(withValueAt(await shown(), label, 'x'));
          if (action === 'stumble') {
            await fillEditor(page, 'Manifest', `${text}oops: [`);
            await colleagueEdits();
            await page.reload();
            expect(await manifestText(page)).toBe(`${text}oops: [`);
          }
          await fillEditor(page, 'Manifest', text);
          record(edit);
          // Undo would lead back to the text that cannot be read.
          if (action === 'stumble') [past, future] = [[], []];
        } else if (action === 'paste') {
          await visit(name);
          const { status, ...stored } = await get(mistypedService(name));
          const metadata = { name, namespace: 'shop', labels: stored.metadata.labels };
          await pasteOnPage(page, toYaml(withValueAt({ ...stored, metadata }, label, 'x')));
          record(edit);
          await visit(name);
        } else if (action === 'fix' && !mine.includes(`${name}/fix`)) {
          await page.getByRole('link', { name: 'Overview' }).click();
          const finding = page.getByRole('listitem').filter({ hasText: `shop/${name}` });
          await finding.getByRole('button', { name: 'Target port http' }).click();
          record(`${name}/fix`);
        } else if (action === 'switch' && mine.length > 0) {
          await page.getByText('Now', { exact: true }).click();
        } else if (action === 'reload') {
          await page.reload();
          [past, future] = [[], []];
        } else if (action === 'undo' && past.length > 0) {
          await barButton(page, 'Undo the last edit').click();
          [future, mine, past] = [[...future, mine], past.at(-1) as Edits, past.slice(0, -1)];
        } else if (action === 'redo' && future.length > 0) {
          await barButton(page, 'Redo the edit').click();
          [past, mine, future] = [[...past, mine], future.at(-1) as Edits, future.slice(0, -1)];
        } else if (action === 'outside') await colleagueEdits();
      });
    }

    for (const name of NAMES) await visit(name);
    expect(Math.min(mine.length, theirs.length), 'the walk made edits on both sides').toBeGreaterThan(0);
    await openReview(page);
    for (const consent of await page.getByRole('checkbox').all()) await consent.check();
    await applyDraft(page);
    for (const name of NAMES) expect(editsIn(name, await get(mistypedService(name)))).toEqual(expected(name));
  });
}
