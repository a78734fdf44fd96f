import { describe, expect, it } from 'vitest';
import { likeliestFirst, pickEnvironments } from './environment.ts';

const NAMES = ['a/overlays/prod', 'b/overlays/prod', 'a/overlays/staging', 'a/overlays/dev', 'hub@east', 'tests/prod'];
const ALL = NAMES.map((name) => ({ name, root: name, type: 'KUSTOMIZATION' as const }));

describe('environments', () => {
  it('are listed with production first and tests last', () => {
    expect(likeliestFirst(ALL.toReversed()).map(({ name }) => name)).toEqual(NAMES);
  });

  it.each([
    ['./a/overlays/dev/', ['a/overlays/dev']],
    ['east', ['hub@east']],
    ['overlays/prod', ['a/overlays/prod', 'b/overlays/prod']],
    ['a/*{dev,staging}', ['a/overlays/staging', 'a/overlays/dev']],
  ])('are picked by %s', (pattern, names) => {
    expect(pickEnvironments(ALL, [pattern]).map(({ name }) => name)).toEqual(names);
  });

  it('are suggested for a misspelt name', () => {
    expect(() => pickEnvironments(ALL, ['stagign'])).toThrow('Did you mean "staging"?');
  });
});
