// What a question to a served folder, or one pod's change, costs at the large size and at a tenth of it.
import { serve } from '../e2e/support/signalbox.ts';
import { findingsOf } from '../server/changes/findings.ts';
import { stateOf } from '../server/changes/state.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';
import { Client } from './scale/client.ts';
import { folderOf } from './scale/files.ts';
import { type GeneratedCluster, generateCluster } from './scale/generate.ts';
import { median, SCALE, timeRounds } from './scale/measure.ts';
import { questionsAbout } from './scale/questions.ts';
import { against } from './scale/report.ts';

type Medians = Record<string, { ms: number; goal?: number }>;

async function questions({ apps, files }: GeneratedCluster): Promise<Medians> {
  const medians: Medians = {};
  const server = await serve(['--dir', folderOf(files)]);
  try {
    const client = new Client(server.url);
    await client.awaitFindings();
    // The crowded host has a benchmark of its own.
    const asked = Object.entries(questionsAbout(apps).scaling).filter(([work]) => !work.includes('crowded'));
    for (const [work, ask] of asked)
      medians[work] = { ms: median(await timeRounds(20, (round) => ask(client, round))), goal: 2 };
  } finally {
    await server.stop();
  }
  return medians;
}

async function podChanges({ files }: GeneratedCluster): Promise<Medians> {
  let snapshot = Snapshot.of([...files.values()].flat());
  const pods = snapshot.list('Pod');
  const changePod = (round: number) => {
    snapshot = snapshot.edit([{ ...pods[(round * 37) % pods.length], status: { phase: 'Pending' } }]);
    return snapshot;
  };
  const withFindings = (round: number) => findingsOf(stateOf(changePod(round)).snapshot);
  return {
    "Taking in one pod's change": { ms: median(await timeRounds(5_000, changePod)), goal: 2 },
    'The same, and then all findings': { ms: median(await timeRounds(40, withFindings)) },
  };
}

const [small, large] = [SCALE / 10, SCALE].map((scale) => generateCluster(scale, 4));
for (const measure of [questions, podChanges]) {
  const tenth = await measure(small);
  for (const [work, { ms, goal }] of Object.entries(await measure(large)))
    against('a tenth of the size')(work, 'ms', ms, tenth[work].ms, goal);
}
