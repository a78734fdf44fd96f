import type { AddressInfo } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../model/errors.ts';
import { noteUnfinished } from '../history-lines.ts';
import { addSourceOptions, type SourceOptions, settingsFrom, withExamples } from '../options.ts';
import { printLines, printNote } from '../output.ts';
import { findSources, openExample } from '../sources.ts';

interface ServeOptions extends SourceOptions {
  readonly port: number;
  readonly example?: boolean;
}

const DEFAULT_PORT = 8420;
const LOOPBACK = '127.0.0.1';

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('Serve the dashboard, GraphQL and REST. With no cluster to be found, it shows the example.')
    .option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one', portNumber, DEFAULT_PORT)
    .addOption(
      new Option('--example', 'show a writable copy of the bundled example').conflicts([
        'dir',
        'kubeconfig',
        'context',
      ]),
    );
  withExamples(addSourceOptions(command).action(serve), [
    ['signalbox serve', "Show kubectl's current context"],
    ['signalbox serve --context staging', 'Show another context'],
    ['signalbox serve --dir manifests/ --partial', 'Show a folder that holds part of a cluster'],
  ]);
}

async function serve(options: ServeOptions): Promise<void> {
  const sources = (options.example ? undefined : await findSources(options, { watch: true })) ?? (await openExample());
  // Loaded here, so that the other commands start without the HTTP stack.
  const { createServer } = await import('../../api/http/server.ts');
  const app = await createServer({ sources, settings: settingsFrom(options) });
  app.addHook('onClose', () => sources.close());
  try {
    await app.listen({ host: LOOPBACK, port: options.port });
  } catch (error) {
    await app.close();
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
    throw new UserError('UNAVAILABLE', `Port ${options.port} ${cause}. Choose another with --port.`);
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void app.close());

  const backend = await sources.open();
  const { type, name, address } = backend.identity;
  const shown =
    type === 'CLUSTER' ? `the cluster ${name}` : `the ${sources.isExample ? 'example in' : 'folder'} ${address}`;
  printLines([
    `Signalbox is showing ${shown}`,
    `Open http://${LOOPBACK}:${(app.server.address() as AddressInfo).port}/`,
  ]);
  backend
    .synced()
    .then(() => noteUnfinished(backend))
    .catch((error: Error) => printNote(`warning: ${error.message}`));
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}
