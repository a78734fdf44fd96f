import { expect, it } from 'vitest';
import { refOf } from '../../common/object.ts';
import { inWritingOrder } from './order.ts';

const ISTIO = 'networking.istio.io/v1';

function change(action: 'CREATE' | 'UPDATE' | 'DELETE', apiVersion: string, kind: string, ...subsets: string[][]) {
  const [current, result] = subsets.map((names) => ({
    apiVersion,
    kind,
    metadata: { name: 'a' },
    spec: { subsets: names.map((name) => ({ name })) },
  }));
  return { action, object: refOf({ apiVersion, kind, metadata: { name: 'a' } }), current, result };
}

it('makes before it breaks', () => {
  const expected = [
    change('CREATE', 'v1', 'Namespace'),
    change('CREATE', 'v1', 'Service'),
    change('CREATE', 'example.com/v1', 'Widget'),
    change('UPDATE', ISTIO, 'DestinationRule', ['v1'], ['v1', 'v2']),
    change('UPDATE', ISTIO, 'VirtualService'),
    change('DELETE', ISTIO, 'VirtualService'),
    change('UPDATE', ISTIO, 'DestinationRule', ['v1', 'v2'], ['v2']),
    change('DELETE', 'v1', 'Service'),
    change('DELETE', 'v1', 'Namespace'),
  ];
  expect(inWritingOrder(expected.toReversed())).toEqual(expected);
});
