// npm run bench -- [folder] [cluster] [--scale 1] [--minutes 10]
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCluster } from './on-cluster.ts';
import { benchFolder } from './on-folder.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' }, minutes: { type: 'string', default: '10' } },
});
const parts = positionals.length > 0 ? positionals : ['folder', 'cluster'];

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
if (parts.includes('folder')) await benchFolder(Number(values.scale));
if (parts.includes('cluster')) await benchCluster(Number(values.scale), Number(values.minutes));
