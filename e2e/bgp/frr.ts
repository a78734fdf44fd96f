import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Daemon, startDaemon } from '../support/processes.ts';
import { program } from '../support/programs.ts';

/** A folder for one FRR's sockets and files, so that nothing of the machine's own FRR is touched. */
function frrFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'signalbox-frr-'));
  writeFileSync(join(folder, 'vtysh.conf'), '');
  const vtysh = (...args: string[]) =>
    spawnSync(program('vtysh'), ['--config_dir', folder, '--vty_socket', folder, ...args], { encoding: 'utf8' });
  const load = (config: string, ...flags: string[]) => {
    writeFileSync(join(folder, 'frr.conf'), config);
    const { status, stdout, stderr } = vtysh(...flags, '-f', join(folder, 'frr.conf'));
    // vtysh exits with 0 after some refusals, and only prints them.
    return { status, complaints: `${stdout}${stderr}`.split('\n').filter((line) => line.includes('%')) };
  };
  return { folder, vtysh, load, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

export function dryRun(config: string) {
  const { load, remove } = frrFolder();
  try {
    return load(config, '--dryrun');
  } finally {
    remove();
  }
}

const ip = (...args: string[]) => execFileSync(program('ip'), args);

/** zebra and bgpd in a network namespace of their own. */
export async function startRouter(name: string) {
  const namespace = `signalbox-${process.pid}-${name}`;
  const { folder, vtysh, load, remove } = frrFolder();
  execFileSync('chown', ['-R', 'frr:frr', folder]);
  ip('netns', 'add', namespace);
  const daemons: Daemon[] = [];
  const stop = async () => {
    await Promise.all(daemons.map((daemon) => daemon.stop()));
    ip('netns', 'delete', namespace);
    remove();
  };
  try {
    ip('-n', namespace, 'link', 'set', 'lo', 'up');
    for (const daemon of ['zebra', 'bgpd'] as const) {
      const files = ['-f', '/dev/null', '-i', join(folder, `${daemon}.pid`), '-z', join(folder, 'zserv.api')];
      const started = startDaemon(program('ip'), [
        'netns',
        'exec',
        namespace,
        program(daemon),
        '-P',
        '0',
        ...files,
        '--vty_socket',
        folder,
      ]);
      daemons.push(started);
      await started.until(() => existsSync(join(folder, `${daemon}.vty`)));
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { namespace, load, stop, show: (command: string) => JSON.parse(vtysh('-c', `show ${command} json`).stdout) };
}

export type Router = Awaited<ReturnType<typeof startRouter>>;

/** Joins two routers by a veth pair, and gives each end its addresses. */
export function connect(...ends: [[Router, string[]], [Router, string[]]]) {
  const [[first], [second]] = ends;
  ip('-n', first.namespace, 'link', 'add', 'eth0', 'type', 'veth', 'peer', 'name', 'eth0', 'netns', second.namespace);
  for (const [{ namespace }, addresses] of ends) {
    for (const address of addresses) {
      ip('-n', namespace, 'address', 'add', address, 'dev', 'eth0', ...(address.includes(':') ? ['nodad'] : []));
    }
    ip('-n', namespace, 'link', 'set', 'eth0', 'up');
  }
}
