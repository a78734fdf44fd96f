// What delivery adds to a trace, as the API answers it, on a fifth of the large cluster.
import { presentTrace } from '../server/answers/routes/trace-json.ts';
import { stateOf } from '../server/changes/state.ts';
import { deliveryOf } from '../server/features/routes/trace/delivery.ts';
import { traceRequest } from '../server/features/routes/trace/trace.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';
import { generateCluster } from './scale/generate.ts';
import { median, SCALE } from './scale/measure.ts';
import { against } from './scale/report.ts';
import { urlOf } from './scale/routes.ts';

const { apps, files } = generateCluster(SCALE / 5);
const { snapshot } = stateOf(Snapshot.of([...files.values()].flat()));

function timed<Result>(work: () => Result): [Result, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

for (const pass of ["Delivery in a host's first trace", 'Delivery in a later trace']) {
  const times = apps.map((app) => {
    const [trace, routing] = timed(() => traceRequest(snapshot, { url: urlOf(app) }));
    const [, delivery] = timed(() => deliveryOf(snapshot, trace));
    // The answer works delivery out once more, by now from remembered parts.
    const [, again] = timed(() => deliveryOf(snapshot, trace));
    const [, answer] = timed(() => JSON.stringify(presentTrace(snapshot, trace)));
    return { delivery, rest: routing + answer - again };
  });
  const [delivery, rest] = [median(times.map((it) => it.delivery)), median(times.map((it) => it.rest))];
  against('the rest of the trace')(pass, 'ms', delivery, rest, 0.5);
}
