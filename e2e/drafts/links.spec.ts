import type { Page } from '@playwright/test';
import { refFromParams } from '../../client/refs.ts';
import { type KubeObject, refOf } from '../../common/object.ts';
import { readPaths } from '../../server/stores/folder/read-paths.ts';
import { expect, SLOW, test } from '../support/browser.ts';
import { CONTROL_PLANE, type ControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, type Server, tempFolder } from '../support/signalbox.ts';

const DEAD_END =
  /There is no (such|page)|No such (?!name)|Not in this view|This address names no|Application error|couldn.t load/;

test.describe.configure({ timeout: 600_000 });

/** Runs in the page, where it takes a fraction of the time. It moves as a click does, and waits for every answer. */
async function look(to: string | number) {
  const own = window as never as { asking?: number; next: { router: { push: (href: string) => void } } };
  if (own.asking === undefined) {
    own.asking = 0;
    const plainFetch = window.fetch;
    window.fetch = async (input, init) => {
      const weight = Number(typeof init?.body === 'string' && !init.body.includes('query Source('));
      own.asking += weight;
      try {
        const answer = await plainFetch(input, init);
        if (weight) await answer.clone().text();
        return answer;
      } finally {
        own.asking -= weight;
      }
    };
  }
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  const text = () => (all('main')[0] ?? document.body).textContent;
  async function until(isMet: () => boolean) {
    const deadline = Date.now() + 60_000;
    for (let calm = 0; calm < 2; calm = isMet() ? calm + 1 : 0) {
      if (Date.now() > deadline) throw new Error(`${to} does not come to rest: ${text().slice(0, 300)}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }
  if (typeof to === 'number') all('main [role=tab]')[to].dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
  else {
    // By way of a page that holds no state of the last.
    for (const href of to.startsWith(`${location.pathname}?`) ? ['/review/', to] : [to]) {
      own.next.router.push(href);
      await until(() => location.pathname === href.split('?')[0]);
    }
  }
  await until(() => own.asking === 0 && text() !== '' && !text().includes('Loading…'));
  const links = all('a[href^="/"]').map((link) => `${link.getAttribute('href')}`);
  return { text: text(), links, tabs: all('main [role=tab]').length };
}

/** What decides the code that a link leads to: its page, each of its parameters, and the kind that it names. */
function traitsOf({ pathname, searchParams }: URL) {
  const kind = pathname === '/object/' ? '' : `${searchParams.get('apiVersion')} ${searchParams.get('kind')}`;
  return [kind, ...searchParams.keys()].map((trait) => `${pathname} ${trait}`);
}

/**
 * Gathers the links of pages and their tabs, and returns those that end nowhere. To fit the time of CI, the browser
 * opens only a link with a new trait. Where another names an object, the API is asked for it.
 */
async function deadLinks(page: Page, { url, graphql }: Server) {
  const foundOn = new Map([['/', 'the start']]);
  const [traits, tabbed] = [new Set<string>(), new Set<string>()];
  const dead: string[] = [];
  async function collect(href: string, tab?: number) {
    const { text, links, tabs } = await page.evaluate(look, tab ?? href);
    const problem = DEAD_END.exec(text);
    if (problem) dead.push(`${href} on ${foundOn.get(href)}: ${problem[0]}`);
    for (const link of links) {
      const target = new URL(link, url);
      // It only says which line to tint.
      if (target.pathname === '/object/') target.searchParams.delete('path');
      if (!foundOn.has(target.pathname + target.search)) foundOn.set(target.pathname + target.search, href);
    }
    return tabs;
  }

  await page.goto(`${url}/review/`);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  for (const href of foundOn.keys()) {
    const target = new URL(href, url);
    const layout = [target.pathname, ...target.searchParams.keys()].join();
    const ref = refFromParams(target.searchParams);
    if (!target.pathname.endsWith('/')) expect((await page.request.get(url + href)).status(), href).toBe(200);
    else if (traitsOf(target).some((trait) => !traits.has(trait))) {
      for (const trait of traitsOf(target)) traits.add(trait);
      const tabs = await collect(href);
      if (!tabbed.has(layout)) for (let tab = 1; tab < tabs; tab += 1) await collect(href, tab);
      tabbed.add(layout);
    } else if (ref) {
      const { data } = await graphql('query ($ref: ObjectRefInput!) { state { object(ref: $ref) { isTrimmed } } }', {
        ref,
      });
      if (!data.state.object) dead.push(`${href} on ${foundOn.get(href)}: no object`);
    }
  }
  expect(foundOn.size, 'the links that were found').toBeGreaterThan(100);
  return dead;
}

/** With the statuses and owners that controllers would have given its objects. */
async function installExample(plane: ControlPlane) {
  const { snapshot } = await readPaths([EXAMPLE], {});
  const isOwned = (object: KubeObject) => Number(Boolean(object.metadata.ownerReferences));
  const rank = (object: KubeObject) =>
    object.kind === 'Namespace' ? -1 : isOwned(object) + Number(object.kind === 'Pod');
  const objects = snapshot.kinds().flatMap((kind) => snapshot.list(kind));
  const uids = new Map<string, string | undefined>();
  // A cluster holds what a design compiles to, and never the design.
  for (const object of objects.filter(({ kind }) => kind !== 'RouteDesign').sort((a, b) => rank(a) - rank(b))) {
    const { status, metadata } = object;
    const ownerReferences = metadata.ownerReferences?.map((owner) => ({
      ...owner,
      uid: uids.get(`${owner.kind}/${owner.name}`) ?? 'gone',
    }));
    const [stored] = await plane.apply([{ ...object, status: undefined, metadata: { ...metadata, ownerReferences } }]);
    uids.set(`${object.kind}/${metadata.name}`, stored.metadata.uid);
    if (status) await plane.setStatus(refOf(object), status);
  }
}

test('every link on the example leads to a real page, in a folder', async ({ page, serve }) => {
  expect(await deadLinks(page, await serve('--dir', tempFolder(EXAMPLE)))).toEqual([]);
});

test('every link on the example leads to a real page, in a cluster', SLOW, async ({ page, serve, controlPlane }) => {
  test.skip(lacks('links on a cluster', ...CONTROL_PLANE));
  const plane = await controlPlane({
    crds: ['knative-serving', 'knative-eventing', 'istio', 'gateway-api', 'frr-k8s', 'metallb', 'oam/runtime-v1alpha2'],
  });
  await installExample(plane);
  expect(await deadLinks(page, await serve('--kubeconfig', plane.kubeconfig))).toEqual([]);
});
