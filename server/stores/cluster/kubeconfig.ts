// Finds and merges kubeconfigs as kubectl does. client-node's own loader differs: it refuses a name that two files
// share, lets the last file pick the context, ignores `tokenFile` and `as-groups`, and falls back to localhost:8080.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { formatPath } from '../../../common/field.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { parseYaml } from '../../../common/yaml/read.ts';

const text = z.string().nullish();

const clusterSchema = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': z.boolean().nullish(),
  'tls-server-name': text,
  'proxy-url': text,
  'disable-compression': z.boolean().nullish(),
  extensions: z.array(z.object({ name: text, extension: z.unknown().optional() })).nullish(),
});

const userSchema = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  as: text,
  'as-groups': z.array(z.string()).nullish(),
  'as-uid': text,
  'as-user-extra': z.record(z.string(), z.array(z.string())).nullish(),
  'auth-provider': z.object({ name: text, config: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  exec: z
    .object({
      apiVersion: text,
      command: z.string(),
      args: z.array(z.string()).nullish(),
      env: z.array(z.object({ name: z.string(), value: text })).nullish(),
      provideClusterInfo: z.boolean().nullish(),
      interactiveMode: text,
      installHint: text,
    })
    .nullish(),
});

const contextSchema = z.object({ cluster: text, user: text, namespace: text });

const fileSchema = z.object({
  'current-context': text,
  clusters: z.array(z.object({ name: z.string(), cluster: clusterSchema.nullish() })).nullish(),
  users: z.array(z.object({ name: z.string(), user: userSchema.nullish() })).nullish(),
  contexts: z.array(z.object({ name: z.string(), context: contextSchema.nullish() })).nullish(),
});

type KubeconfigFile = z.infer<typeof fileSchema> & { readonly path?: string };

export interface KubeconfigSource {
  /** This file alone. Otherwise `$KUBECONFIG`, then `~/.kube/config`, then the pod's service account. */
  readonly kubeconfig?: string | undefined;
  readonly serviceAccountFolder?: string | undefined;
}

/** One context with what it names. Its paths are absolute. */
export interface ClusterContext {
  readonly name: string;
  readonly server: string;
  readonly namespace: string | undefined;
  readonly cluster: z.infer<typeof clusterSchema>;
  readonly userName: string | undefined;
  readonly user: z.infer<typeof userSchema>;
  /** The kubeconfig that defines the user. */
  readonly userFile: string | undefined;
}

const IN_CLUSTER = 'in-cluster';
const SERVICE_ACCOUNT_FOLDER = '/var/run/secrets/kubernetes.io/serviceaccount';

export async function findContexts(
  source: KubeconfigSource = {},
): Promise<{ names: string[]; current: string | undefined }> {
  return contextsIn(await readKubeconfigs(source));
}

export async function loadContext(source: KubeconfigSource, wanted: string | undefined): Promise<ClusterContext> {
  const files = await readKubeconfigs(source);
  const { names, current } = contextsIn(files);
  const name = wanted ?? current;
  if (names.length === 0) {
    const places = source.kubeconfig ?? '$KUBECONFIG or ~/.kube/config';
    throw new UserError('BAD_INPUT', `No cluster was found: there is no context in ${places}.`);
  }
  if (!name) {
    const message = `The kubeconfig has no current context. Choose ${listed(names, 'or')} with --context.`;
    throw new UserError('BAD_INPUT', message);
  }
  const context = files.flatMap((file) => file.contexts ?? []).find((entry) => entry.name === name)?.context;
  if (!context) {
    const hint = didYouMean(name, names) || ` It has ${listed(names)}.`;
    throw new UserError('BAD_INPUT', `The kubeconfig has no context "${name}".${hint}`);
  }
  const cluster = files.flatMap((file) => file.clusters ?? []).find((entry) => entry.name === context.cluster)?.cluster;
  const user = files.flatMap((file) => file.users ?? []).find((entry) => entry.name === context.user);
  if (context.user && !user) {
    throw new UserError('BAD_INPUT', `The context "${name}" names the user "${context.user}", which is not defined.`);
  }
  const server = serverUrl(cluster?.server ?? '');
  if (!cluster || !/^https?:/.test(server) || !URL.canParse(server)) {
    const message = `The context "${name}" names the cluster "${context.cluster ?? ''}", which has no valid server URL.`;
    throw new UserError('BAD_INPUT', message);
  }
  const namespace = context.namespace || undefined;
  const userFile = user && files.find((file) => file.users?.includes(user))?.path;
  return { name, server, namespace, cluster, userName: user?.name, user: user?.user ?? {}, userFile };
}

function serverUrl(written: string): string {
  const [, scheme = 'https', rest] = /^(?:(\w+):\/\/)?(.*?)\/*$/s.exec(written) ?? [];
  return `${scheme.toLowerCase()}://${rest}`;
}

/** The first file that sets a name, or the current context, wins. */
function contextsIn(files: readonly KubeconfigFile[]): { names: string[]; current: string | undefined } {
  const contexts = files.flatMap((file) => file.contexts ?? []);
  return {
    names: uniqueBy(contexts, ({ name }) => name).map(({ name }) => name),
    current: files.map((file) => file['current-context']).find(Boolean) ?? undefined,
  };
}

async function readKubeconfigs({ kubeconfig, serviceAccountFolder }: KubeconfigSource): Promise<KubeconfigFile[]> {
  if (kubeconfig) return [await readKubeconfig(kubeconfig)];
  const paths = process.env.KUBECONFIG ? process.env.KUBECONFIG.split(delimiter) : [join(homedir(), '.kube', 'config')];
  const files = await Promise.all(paths.filter((path) => existsSync(path)).map(readKubeconfig));
  return contextsIn(files).names.length > 0 ? files : inClusterConfig(serviceAccountFolder ?? SERVICE_ACCOUNT_FOLDER);
}

async function readKubeconfig(file: string): Promise<KubeconfigFile> {
  const content = await readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : error.code;
    throw new UserError('BAD_INPUT', `The kubeconfig ${file} cannot be read: ${cause}.`);
  });
  const parsed = parseYaml({ file, text: content.replace(/^\uFEFF/, ''), offset: 0, line: 1 });
  if ('problem' in parsed) {
    // The parser's own words might quote a token.
    throw new UserError(
      'BAD_INPUT',
      `${file}:${parsed.problem.location?.line ?? 1}: The kubeconfig is not valid YAML.`,
    );
  }
  const checked = fileSchema.safeParse(parsed.value ?? {});
  if (checked.success) return { ...withAbsolutePaths(checked.data, dirname(file)), path: file };
  const [issue] = checked.error.issues;
  const place = formatPath((issue?.path ?? []) as (string | number)[]) || 'its top level';
  throw new UserError('BAD_INPUT', `The kubeconfig ${file} is wrong at ${place}: ${issue?.message}.`);
}

function withAbsolutePaths(file: KubeconfigFile, folder: string): KubeconfigFile {
  for (const { cluster } of file.clusters ?? []) {
    if (cluster?.['certificate-authority']) {
      cluster['certificate-authority'] = resolve(folder, cluster['certificate-authority']);
    }
  }
  for (const { user } of file.users ?? []) {
    for (const key of ['tokenFile', 'client-certificate', 'client-key'] as const) {
      if (user?.[key]) user[key] = resolve(folder, user[key]);
    }
    // A bare command is looked up on PATH.
    if (user?.exec && /[\\/]/.test(user.exec.command)) user.exec.command = resolve(folder, user.exec.command);
  }
  return file;
}

async function inClusterConfig(folder: string): Promise<KubeconfigFile[]> {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  const tokenFile = join(folder, 'token');
  if (!host || !port || !existsSync(tokenFile)) return [];
  const namespace = await readFile(join(folder, 'namespace'), 'utf8').catch(() => '');
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const user = 'service account';
  return [
    {
      'current-context': IN_CLUSTER,
      contexts: [{ name: IN_CLUSTER, context: { cluster: IN_CLUSTER, user, namespace: namespace.trim() } }],
      clusters: [{ name: IN_CLUSTER, cluster: { server, 'certificate-authority': join(folder, 'ca.crt') } }],
      users: [{ name: user, user: { tokenFile } }],
    },
  ];
}
