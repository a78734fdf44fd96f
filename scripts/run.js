import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a program of the project or the machine in the project's root, under a line that says what it is doing and, on
 * a terminal, for how long. If the program fails, this prints its output and ends the script.
 */
export async function step(doing, program, ...args) {
  const started = Date.now();
  const seconds = () => `${Math.round((Date.now() - started) / 1000)} s`;
  const { stderr } = process;
  const lineStart = stderr.isTTY ? `\r${doing}… ` : '';
  stderr.write(`${doing}… `);
  const clock = stderr.isTTY ? setInterval(() => stderr.write(lineStart + seconds()), 1000) : undefined;
  const { status, output } = await run(program, args);
  clearInterval(clock);
  stderr.write(`${lineStart}${status === 0 ? 'done in' : 'failed after'} ${seconds()}\n`);
  if (status === 0) return;
  console.error(output);
  process.exit(status ?? 1);
}

async function run(program, args) {
  const env = {
    ...process.env,
    NEXT_TELEMETRY_DISABLED: '1',
    PATH: [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  };
  // On Windows, npm and the programs that it installs are batch files.
  const shell = process.platform === 'win32';
  const child = spawn(program, args, { cwd: ROOT, env, shell, stdio: ['ignore', 'pipe', 'pipe'] });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => chunks.push(chunk));
  try {
    const [status] = await once(child, 'close');
    return { status, output: Buffer.concat(chunks).toString() };
  } catch (error) {
    return { status: 1, output: `error: ${program} could not be run: ${error.message}` };
  }
}
