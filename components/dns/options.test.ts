import { expect, it } from 'vitest';
import { otherOptionsOf, withNdots, withOtherOptions } from './options';

const options = [
  { name: 'rotate', value: '' },
  { name: 'ndots', value: '5' },
  { name: 'timeout', value: '2' },
];

it('takes an ndots among the other options for the ndots', () => {
  expect(withOtherOptions(options, 'ndots:2 timeout:1')).toEqual([
    { name: 'timeout', value: '1' },
    { name: 'ndots', value: '2' },
  ]);
});

it('changes nothing, not even the order, for the text that is shown', () => {
  expect(withOtherOptions(options, otherOptionsOf(options))).toEqual(options);
  expect(withNdots(options, '5')).toEqual(options);
});
