import { expect, it } from 'vitest';
import { type Check, preparingChecks, runChecks } from './checks.ts';
import { Pacer } from './pacer.ts';
import { Snapshot } from './snapshot/snapshot.ts';
import { finished, inTurn, sharedWork } from './work.ts';

const service = (namespace: string) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', namespace } });

it('goes on with shared work where another left it, and starts again after an error', () => {
  const done: number[] = [];
  let isBroken = true;
  const work = sharedWork(() =>
    inTurn([1, 2, 3], (item) => {
      if (item === 3 && isBroken) throw new Error('full');
      return done.push(item) && item;
    }),
  );
  work().next();
  expect(() => finished(work())).toThrow('full');
  isBroken = false;
  expect([finished(work()), finished(work())]).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
  expect(done).toEqual([1, 2, 1, 2, 3]);
});

it('lets a timer in between the units of endless work, and stops once that aborts it', async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new Error('gone')));
  function* endless() {
    for (;;) yield;
  }
  await expect(new Pacer(controller.signal).run(endless())).rejects.toThrow('gone');
});

it('runs one unit of a check in a step, at first and after a change, and leaves none for later', () => {
  const ran: string[] = [];
  const check: Check = {
    units: (snapshot) => snapshot.namespacesWith('Service'),
    run: (snapshot, namespace) => {
      ran.push(...snapshot.list('Service', namespace).map(() => namespace));
      return [];
    },
  };
  const stepsOn = (snapshot: Snapshot) => {
    const steps = Array.from(preparingChecks([check], snapshot), () => ran.splice(0).join());
    runChecks([check], snapshot);
    return [...steps, ...ran].filter(Boolean);
  };
  const first = Snapshot.of(['a', 'b', 'c'].map(service));
  expect(stepsOn(first)).toEqual(['a', 'b', 'c']);
  expect(ran).toEqual([]);
  expect(stepsOn(first.edit(['a', 'c'].map(service)))).toEqual(['a', 'c']);
  expect(ran).toEqual([]);
});
