import { expect, test } from 'vitest';
import { withAnother, without, withShare } from './destinations';

test('adding a destination moves no traffic', () => {
  expect(withAnother([{ service: 'web' }])).toEqual([{ service: 'web', percent: 100 }, { percent: 0 }]);
  expect(withAnother([{ service: 'web', weight: 3 }])).toEqual([{ service: 'web', weight: 3 }, { weight: 0 }]);
});

test('of two percentages the other follows, but weights are left alone unless they add up to 100', () => {
  expect(withShare([{ weight: 90 }, { weight: 10 }], 0, 80)).toEqual([{ weight: 80 }, { weight: 20 }]);
  expect(withShare([{ percent: 100 }, { percent: 0 }], 1, 10)).toEqual([{ percent: 90 }, { percent: 10 }]);
  expect(withShare([{ weight: 3 }, { weight: 1 }], 1, 2)).toEqual([{ weight: 3 }, { weight: 2 }]);
});

test('the last destination gets everything', () => {
  expect(
    without(
      [
        { service: 'a', percent: 90 },
        { service: 'b', percent: 10 },
      ],
      0,
    ),
  ).toEqual([{ service: 'b' }]);
});
