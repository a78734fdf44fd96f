// What delivery adds to a trace, as the API answers it, on the generated cluster.
import { presentTrace } from '../server/answers/routes/trace-json.ts';
import { stateOf } from '../server/changes/state.ts';
import { deliveryOf } from '../server/features/routes/trace/delivery.ts';
import { traceRequest } from '../server/features/routes/trace/trace.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';
import { generateCluster } from './scale/generate.ts';
import { percentile, reportHeading, reportRatio } from './scale/measure.ts';
import { urlOf } from './scale/routes.ts';

const { apps, files } = generateCluster(Number(process.argv[2] ?? 1));
const { snapshot } = stateOf(Snapshot.of([...files.values()].flat()));

function timed<Result>(work: () => Result): [Result, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

reportHeading('Delivery', 'The rest of the trace');
for (const pass of ['The first trace of a host', 'The same again']) {
  const times = apps.map((app) => {
    const [trace, routing] = timed(() => traceRequest(snapshot, { url: urlOf(app) }));
    const [, delivery] = timed(() => deliveryOf(snapshot, trace));
    // The answer works delivery out once more, by now from remembered parts.
    const [, again] = timed(() => deliveryOf(snapshot, trace));
    const [, answer] = timed(() => JSON.stringify(presentTrace(snapshot, trace)));
    return { delivery, rest: routing + answer - again };
  });
  const median = (key: 'delivery' | 'rest'): number =>
    percentile(
      times.map((it) => it[key]),
      0.5,
    );
  reportRatio(pass, 'ms', median('delivery'), median('rest'), 0.5);
}
