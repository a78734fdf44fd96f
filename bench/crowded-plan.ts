// The server's CPU time for Review's plan of one route, on a host with 500 routes and on one with 50.
import { serve } from '../e2e/support/signalbox.ts';
import { Client } from './scale/client.ts';
import { folderOf } from './scale/files.ts';
import { generateCluster } from './scale/generate.ts';
import { SCALE, usageOf } from './scale/measure.ts';
import { questionsAbout } from './scale/questions.ts';
import { against } from './scale/report.ts';

const ROUNDS = 20;

/** The mean, after as many rounds of warming up. The rest of the cluster grows with the host. */
async function cpuMsOfPlan(scale: number): Promise<number> {
  const { apps, files } = generateCluster(scale, 1);
  const plan = questionsAbout(apps).scaling['One-route plan on the crowded host'];
  const server = await serve(['--dir', folderOf(files)]);
  try {
    const client = new Client(server.url);
    let started = 0;
    for (let round = 0; round < 2 * ROUNDS; round += 1) {
      if (round === ROUNDS) started = usageOf(server.pid).cpuSeconds;
      await plan(client, round);
    }
    return (1_000 * (usageOf(server.pid).cpuSeconds - started)) / ROUNDS;
  } finally {
    await server.stop();
  }
}

const [tenth, large] = [await cpuMsOfPlan(SCALE / 10), await cpuMsOfPlan(SCALE)];
against('a tenth of the size')('One-route plan on the crowded host, CPU', 'ms', large, tenth, 2);
