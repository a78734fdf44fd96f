import { expect, it } from 'vitest';
import { CLASSES } from '../features/migrate/testing.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { amountRead } from './amount-read.ts';

it('counts an unknown kind as not analysed, but no GatewayClass', () => {
  const unknown = { apiVersion: 'example.com/v1', kind: 'Router', metadata: { name: 'main', namespace: 'app' } };
  expect(amountRead(Snapshot.of([...CLASSES, unknown]))).toMatchObject({ objects: 5, notAnalysed: 1 });
});
