// `npm start`: from a fresh clone to the running dashboard. Further arguments replace the example.
import { ensureInstalled } from './install.js';

// Taken away first, or the build would read them as the names of its parts.
const args = process.argv.splice(2);
await ensureInstalled();
await import('./build.js');

const namesSource = args.some((arg) => /^--(dir|kubeconfig|context)\b/.test(arg));
process.argv.push('serve', ...(namesSource ? [] : ['--example']), ...args);
await import('../bin/signalbox.js');
