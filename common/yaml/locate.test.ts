import { expect, test } from 'vitest';
import { parsePath } from '../field.ts';
import { locateIn } from './locate.ts';

const text = 'metadata:\n  labels:\n    a.b/c: x\nspec:\n  ports:\n    - port: 1\n    - port: 2\n';

test.each([
  ['metadata.labels["a.b/c"]', 3],
  ['spec.ports[1].port', 7],
  ['spec.ports[5].name', 5],
  ['', 1],
])('%s is on line %i', (path, line) => {
  expect(locateIn({ file: '', text, offset: 0, line: 1 }, parsePath(path)).line).toBe(line);
});
