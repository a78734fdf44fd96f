import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ingressRoute, router, traced } from '../../testing/proxies.ts';
import { readRule } from './alternatives.ts';

it.each([
  ['Host(`a`, `b`)', 'at character 1: Host takes 1 value, and has 2; since Traefik 3, join several with ||'],
  [
    'Host(`a`) && Headers(`x`, `1`)',
    expect.stringMatching(/^at character 14: there is no matcher Headers, which only/),
  ],
  ['Host(`a`) && PathPrefx(`/`)', expect.stringMatching(/^at character 14: .*Did you mean "PathPrefix"\?$/)],
  ['Host(`a`) && Path(`x`)', 'at character 14: the path x does not start with /'],
  ['PathRegexp(`^/(?!x)`)', expect.stringMatching(/^at character 1: .* is not valid RE2/)],
  ["Host('a')", "at character 6: a value in backticks or double quotes is expected, but there is '"],
  ['Host(`a)', 'at character 6: the ` is never closed'],
  ['(Host(`a`) && Path(`/`)', 'at character 24: &&, || or ) is expected, but the rule ends'],
  ['Host(`a`) & Path(`/`)', 'at character 11: && or || is expected, but there is &'],
  ['Host(`a`) ||', 'at character 13: a matcher such as Host is expected, but the rule ends'],
  ['Host(`a`)\n&& Path(`/`)', expect.stringMatching(/^at character 11: a line starts with &&/)],
  ['Host(``)', 'at character 1: Host has an empty value, or none'],
])('gives the place and cause of the fault in %s', (rule, fault) => {
  expect(readRule(rule, 'v3').fault).toEqual(fault);
});

it.each([
  ['deep', `${'('.repeat(5000)}Host(\`a\`)${')'.repeat(5000)}`],
  ['wide', Array(40).fill('(Path(`/a`) || Path(`/b`))').join(' && ')],
  ['variable', `Host(\`a\`) && \${MORE}`],
])('leaves a %s rule unknown, and finds no fault in it', (_, rule) => {
  expect(readRule(rule, 'v3')).toEqual({
    alternatives: [expect.objectContaining({ conditions: [expect.objectContaining({ part: 'unknown' })] })],
  });
});

it('reads the syntax of Traefik 2 where a route asks for it', () => {
  const match = 'Host(`b.test`, `a.test`) && PathPrefix(`/x/{id:[0-9]+}`) && Headers(`X`, `1`)';
  const objects = [ingressRoute('site', [{ ...router('', 'one'), match, syntax: 'v2' }])];
  const answers = ['/x/12/y', '/x/y'].map((path) => traced(objects, `a.test${path}`, { headers: { x: '1' } }).summary);
  expect(answers).toEqual(['one', 'no route (404)']);
});

it('takes just the requests for which the rule is true', () => {
  const leaf = fc.constantFrom(
    ['Host(`a.test`)', (url) => url.hostname === 'a.test'],
    ['HostRegexp(`^b\\.`)', (url) => url.hostname.startsWith('b.')],
    ['PathPrefix(`/a`)', (url) => url.pathname.startsWith('/a')],
    ['Query(`q`)', (url) => url.searchParams.getAll('q').includes('')],
    ['QueryRegexp(`q`, `.*`)', (url) => url.searchParams.has('q')],
  );
  const { rule } = fc.letrec((tie) => ({
    rule: fc.oneof(
      { maxDepth: 3 },
      leaf,
      tie('rule').map(([text, holds]) => [`!${text}`, (url) => !holds(url)]),
      fc.tuple(tie('rule'), tie('rule')).map(([a, b]) => [`(${a[0]} && ${b[0]})`, (url) => a[1](url) && b[1](url)]),
      fc.tuple(tie('rule'), tie('rule')).map(([a, b]) => [`(${a[0]} || ${b[0]})`, (url) => a[1](url) || b[1](url)]),
    ),
  }));
  const urls = ['a.test', 'b.test'].flatMap((host) =>
    ['/', '/a?q', '/?q=1', '/a?q=1&q'].map((rest) => `http://${host}${rest}`),
  );
  fc.assert(
    fc.property(rule, ([match, holds]) => {
      const objects = [ingressRoute('site', [{ ...router('', 'one'), match }])];
      expect(urls.filter((url) => traced(objects, url).outcome === 'FORWARD')).toEqual(
        urls.filter((url) => holds(new URL(url))),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});
