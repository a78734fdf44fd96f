import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toYamlDocuments } from '../../common/yaml/read.ts';
import { PROJECT_ROOT } from '../../e2e/support/programs.ts';
import { serve, tempFolder } from '../../e2e/support/signalbox.ts';
import { findingsOf } from '../../server/changes/findings.ts';
import { stateOf } from '../../server/changes/state.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';
import { Client } from './client.ts';
import { type GeneratedCluster, generateCluster } from './generate.ts';
import { percentile, reportHeading, reportRatio, runMeasured, timeRounds } from './measure.ts';
import { questionsAbout } from './questions.ts';

// js-yaml's CommonJS build, which is the faster one.
export const PARSE_ONLY = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { loadAll } = require(${JSON.stringify(join(PROJECT_ROOT, 'node_modules/js-yaml'))});
  for (const file of readdirSync(process.argv[1], { recursive: true })) {
    if (file.endsWith('.yaml')) loadAll(readFileSync(process.argv[1] + '/' + file, 'utf8'));
  }`;

export async function benchFolder(scale: number): Promise<void> {
  const small = await measure(generateCluster(scale / 10));
  const large = await measure(generateCluster(scale));

  reportHeading('Large', 'A tenth');
  for (const [work, { ms, goal }] of Object.entries(large.medians))
    reportRatio(work, 'ms', ms, small.medians[work].ms, goal);
  reportRatio('`signalbox check`, time', 's', large.check.seconds, small.check.seconds, 12);
  reportRatio('`signalbox check`, peak memory', 'MB', large.check.peakMb, small.check.peakMb, 12);
  reportHeading('Signalbox', 'js-yaml only parsing');
  reportRatio('`signalbox check` on the large folder', 's', large.check.seconds, large.parse.seconds, 3);
}

async function measure({ apps, files }: GeneratedCluster) {
  const folder = tempFolder();
  for (const [file, objects] of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), toYamlDocuments(objects));
  }
  const parse = await runMeasured(process.execPath, ['-e', PARSE_ONLY, folder]);
  const check = await runMeasured(process.execPath, [join(PROJECT_ROOT, 'bin/signalbox.js'), 'check', folder]);

  const medians: Record<string, { ms: number; goal?: number }> = {};
  const server = await serve(['--dir', folder]);
  try {
    const client = new Client(server.url);
    for (const [work, ask] of Object.entries(questionsAbout(apps).scaling)) {
      medians[work] = { ms: percentile(await timeRounds(40, (round) => ask(client, round)), 0.5), goal: 2 };
    }
  } finally {
    await server.stop();
  }

  let snapshot = Snapshot.of([...files.values()].flat());
  const pods = snapshot.list('Pod');
  const changePod = (round: number) => {
    snapshot = snapshot.edit([{ ...pods[(round * 37) % pods.length], status: { phase: 'Pending' } }]);
    return snapshot;
  };
  medians["Taking in one pod's change"] = { ms: percentile(await timeRounds(200, changePod), 0.5), goal: 2 };
  medians['The same, and then all findings'] = {
    ms: percentile(await timeRounds(40, (round) => findingsOf(stateOf(changePod(round)).snapshot)), 0.5),
  };
  return { parse, check, medians };
}
