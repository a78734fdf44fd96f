// `npm start`: from a fresh clone to the running dashboard. Further arguments replace the example.
import { ensureInstalled } from './install.js';
import { run } from './run.js';

ensureInstalled();
run('node', 'scripts/build.js');

const args = process.argv.slice(2);
const namesSource = args.some((arg) => /^--(dir|kubeconfig|context)\b/.test(arg));
process.argv.splice(2, args.length, 'serve', ...(namesSource ? [] : ['--example']), ...args);
await import('../bin/signalbox.js');
