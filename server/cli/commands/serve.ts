import { type AddressInfo, isIPv6 } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { FastifyInstance } from 'fastify';
import { UserError } from '../../../common/errors.ts';
import { describeEnvironments } from '../../answers/repository/text.ts';
import type { Auth } from '../../api/http/auth.ts';
import { pacedFindings } from '../../changes/findings.ts';
import { currentSnapshot } from '../../changes/view.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import type { Repository } from '../../stores/repository/repository.ts';
import { repositoryOf } from '../../stores/repository/repository-stores.ts';
import { addLoginOptions, isLoopback, type LoginFlags, loginOptionsFrom } from '../login-options.ts';
import { noteUnfinished } from '../notes.ts';
import { addSourceOptions, repeatable, type SourceOptions, settingsFrom, withExamples } from '../options.ts';
import { printLines } from '../output.ts';
import { clustersOnDemand, findStores, openExample } from '../stores.ts';
import { collectEarly } from '../v8-flags.ts';

interface ServeOptions extends SourceOptions, LoginFlags {
  readonly host: string;
  readonly port: number;
  readonly metricsPort?: number;
  readonly example?: boolean;
  readonly readOnly?: boolean;
  readonly compareContext?: readonly string[];
}

const DEFAULT_PORT = 8420;
/** Within the 30 seconds that Kubernetes gives a pod by default. */
const STOP_WITHIN_MS = 20_000;

export function addServe(program: Command): void {
  const example = new Option('--example', 'show a writable copy of the bundled example');
  const command = program
    .command('serve')
    .description('Serve the dashboard, GraphQL and REST. With no cluster to be found, it shows the example.')
    .option('--port <number>', 'the port; 0 takes a free one', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on; any but loopback needs --login', '127.0.0.1')
    .option('--metrics-port <number>', 'serve Prometheus metrics on this port, with no login', portNumber)
    .option(
      '--compare-context <name>',
      'with --dir: a kubeconfig context to offer on the Compare page; repeatable',
      repeatable,
    )
    .option('--read-only', 'turn every write off')
    .addOption(example.conflicts(['dir', 'kubeconfig', 'context']));
  withExamples(addLoginOptions(addSourceOptions(command)).action(serve), [
    ['signalbox serve', "Show kubectl's current context"],
    ['signalbox serve --context staging', 'Show another context'],
    ['signalbox serve --dir manifests/ --partial', 'Show a folder that holds part of a cluster'],
    ['signalbox serve --login --host 0.0.0.0', 'Serve a team, each with their own Kubernetes token'],
  ]);
}

async function serve(options: ServeOptions): Promise<void> {
  const { host, port, metricsPort, readOnly = false } = options;
  // A log on a full disk loses its lines. That must not take the server down.
  process.stderr.on('error', () => {});
  const settings = settingsFrom(options);
  const { auth, isExample, repository } = await openGate(options);
  // Loaded here, so that the other commands start without the HTTP stack.
  const { createServer } = await import('../../api/server.ts');
  const { Metrics } = await import('../../api/http/metrics.ts');
  collectEarly();
  const metrics = new Metrics();
  const store = await auth.ownStore();
  const app = await createServer({ auth, settings, readOnly, metrics });
  const metricsApp = metricsPort === undefined ? undefined : metrics.createServer(store, settings);
  const close = (): Promise<unknown> => Promise.all([app.close(), metricsApp?.close()]);
  try {
    const url = await listen(app, host, port, '--port');
    const metricsUrl = metricsApp && (await listen(metricsApp, host, metricsPort ?? 0, '--metrics-port'));
    stopOnSignals(close, app);
    const { type, name, address } = store.identity;
    const shown = type === 'CLUSTER' ? `the cluster ${name}` : `the ${isExample ? 'example in' : 'folder'} ${address}`;
    printLines([
      ...(repository ? [describeEnvironments(await environmentsOf(repository))] : []),
      `Signalbox is showing ${repository ? `the environment ${name} of ${repository.top}` : shown}`,
      ...(metricsUrl ? [`Metrics are at ${metricsUrl}metrics`] : []),
      `Open ${url}`,
    ]);
  } catch (error) {
    await close();
    throw error;
  }
  // So that the first visitor does not pay for them. If this fails, that visitor is told why.
  store
    .synced()
    .then(() => pacedFindings(currentSnapshot(store, settings)))
    .catch(() => {});
  // A failed sync is logged elsewhere. With a login, users see their unfinished changes on the page instead.
  if (!auth.hasLogin)
    store
      .synced()
      .then(() => noteUnfinished(store))
      .catch(() => {});
}

async function openGate(
  options: ServeOptions,
): Promise<{ auth: Auth; isExample: boolean; repository?: Repository | undefined }> {
  const login = loginOptionsFrom(options);
  if (login) {
    const { parseShare } = await import('../../stores/cluster/team/shares.ts');
    const { openTeamCluster } = await import('../../stores/cluster/team/team-cluster.ts');
    const { loginAuth } = await import('../../api/login/login-auth.ts');
    const { kubeconfig, context, namespace, share = [], impersonate = false } = options;
    const cluster = await openTeamCluster({
      kubeconfig,
      context,
      namespace,
      impersonate,
      shares: share.map(parseShare),
    });
    return { auth: loginAuth(cluster, login), isExample: false };
  }
  if (!isLoopback(options.host)) {
    throw new UserError('BAD_INPUT', `Anybody who reaches ${options.host} would act with your rights. Add --login.`);
  }
  const { localAuth } = await import('../../api/http/auth.ts');
  const clusters = options.compareContext && clustersOnDemand(options.compareContext);
  const stores =
    (options.example ? undefined : await findStores(options, { watch: true, clusters })) ?? (await openExample());
  return { auth: localAuth(stores), isExample: stores.isExample, repository: repositoryOf(stores)?.current() };
}

/** Returns the URL. */
async function listen(app: FastifyInstance, host: string, port: number, flag: string): Promise<string> {
  await app.listen({ host, port }).catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened on ${host} (${code})`;
    throw new UserError('UNAVAILABLE', `Port ${port} ${cause}. Choose another with ${flag}.`);
  });
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}/`;
}

/** Requests under way, above all an apply, are finished first. A second signal ends the process at once. */
function stopOnSignals(close: () => Promise<unknown>, { server }: FastifyInstance): void {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      setInterval(() => server.closeIdleConnections(), 100).unref();
      setTimeout(() => process.exit(1), STOP_WITHIN_MS).unref();
      void close().then(() => process.exit(0));
    });
  }
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}
