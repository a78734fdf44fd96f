// `signalbox check` as a whole process, as people run it on every commit.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { EXAMPLE, tempFolder } from '../e2e/support/signalbox.ts';
import { folderOf, onlyParsing } from './scale/files.ts';
import { generateCluster } from './scale/generate.ts';
import { istioApplications } from './scale/istio-apps.ts';
import { inTurns, launcherIn, SCALE, scaled } from './scale/measure.ts';
import { against } from './scale/report.ts';

/** The commit of release 0.1.0. `istioctl analyze` took 0.47 of its time on 300 applications, hence the goal there. */
const RELEASE = '37ed0ea';

const check = (folder: string, project = PROJECT_ROOT) => [...launcherIn(project), 'check', folder];

/** From the history, with today's libraries. */
function buildRelease(): string {
  const cwd = tempFolder();
  execFileSync('git', ['archive', RELEASE, '--output', join(cwd, 'release.tar')], { cwd: PROJECT_ROOT });
  execFileSync('tar', ['-xf', 'release.tar'], { cwd });
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(cwd, 'node_modules'));
  execFileSync('node_modules/.bin/rolldown', ['--config'], { cwd, stdio: 'pipe' });
  return cwd;
}

const [example, node] = await inTurns(15, check(EXAMPLE), [process.execPath, '-e', '0']);
against('`node -e 0`')('`check` on the example, CPU', 's', example.cpuSeconds, node.cpuSeconds, 4);

const [largeFolder, smallFolder] = [SCALE, SCALE / 10].map((scale) => folderOf(generateCluster(scale).files));
const [large, small, parsing] = await inTurns(1, check(largeFolder), check(smallFolder), onlyParsing(largeFolder));
against('only parsing it')('`check` on the large folder', 's', large.seconds, parsing.seconds, 2);
against('a tenth of the size')('`check` on the large folder, peak memory', 'MB', large.peakMb, small.peakMb, 12);

const release = buildRelease();
const report = against('release 0.1.0');
for (const { count, rounds, timeGoal, memoryGoal } of [
  { count: scaled(300), rounds: 5, timeGoal: 0.45 },
  { count: scaled(3_000), rounds: 1, timeGoal: 0.33, memoryGoal: 0.7 },
]) {
  const folder = folderOf(istioApplications(count));
  const [ours, theirs] = await inTurns(rounds, check(folder), check(folder, release));
  const work = `\`check\` on ${count.toLocaleString('en')} Istio applications`;
  report(work, 's', ours.seconds, theirs.seconds, timeGoal);
  if (memoryGoal) report(`${work}, peak memory`, 'MB', ours.peakMb, theirs.peakMb, memoryGoal);
}
