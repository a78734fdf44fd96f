import { expect, it } from 'vitest';
import { nginx, nginxIngress } from '../testing/nginx.ts';
import { movesOf, openShiftRoute } from '../testing/proxies.ts';

const site = (allowed: string, denied?: string) =>
  nginxIngress('site', ['/ one'], {
    'allowlist-source-range': allowed,
    ...(denied && { 'denylist-source-range': denied }),
  });
const told = (before: string[], after: string[]) =>
  movesOf([...nginx(), site(before[0] ?? '', before[1])], [site(after[0] ?? '', after[1])]).map((it) =>
    it.replace(/^a\.test\/: the annotation \S+ /, ''),
  );

it.each([
  [['10.0.0.0/8'], ['10.0.0.0/8,192.0.2.1'], 'now admits 192.0.2.1'],
  [['10.0.0.0/8,192.0.2.1'], ['10.0.0.0/8,2001:db8::/32'], 'now admits 2001:db8::/32, and no longer admits 192.0.2.1'],
  [['10.0.0.0/8'], ['10.1.0.0/16'], 'no longer admits the rest of 10.0.0.0/8'],
  [['10.0.0.0/8'], ['10.0.0.0/8', '10.1.0.0/16'], 'no longer admits 10.1.0.0/16'],
  [['10.0.0.0/8'], ['10.0.0.0/9,10.128.0.0/9'], 'admits the same addresses as before'],
  [['10.0.0.0/8'], ['10.0.0.0/8,10.1.0.1'], 'admits the same addresses as before'],
])('decides a change of source ranges from %j to %j', (before, after, words) => {
  expect(told(before, after)).toEqual([words]);
});

it('leaves it to a person when the ranges come to hold much of the internet', () => {
  expect(told(['10.0.0.0/8'], ['0.0.0.0/1,128.0.0.0/1']).join()).toContain('is not modelled');
});

it('does the same for another proxy’s list', () => {
  const route = (list: string) =>
    openShiftRoute('site', 'one', {}, 1, { annotations: { 'haproxy.router.openshift.io/ip_allowlist': list } });
  expect(movesOf([route('10.0.0.0/8')], [route('10.0.0.0/8 192.0.2.1')])).toEqual([
    'a.test/: the annotation haproxy.router.openshift.io/ip_allowlist now admits 192.0.2.1',
  ]);
});
