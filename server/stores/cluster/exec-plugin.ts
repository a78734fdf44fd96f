// client-node runs plugins too, but hides what they print, gives them no terminal and leaves out KUBERNETES_EXEC_INFO.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { valueAt } from '../../../common/field.ts';
import type { JsonRecord } from '../../../common/object.ts';
import { parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import type { Issued, KubeconfigUser } from './connection.ts';
import type { ClusterContext } from './kubeconfig.ts';

type Plugin = NonNullable<KubeconfigUser['exec']>;

/** As long as a device code lasts. */
const LOGIN_MINUTES = 15;
const LAST_WORDS_MS = 200;
const KEPT_OUTPUT_LENGTH = 2_000;

const credentialSchema = z.object({
  status: z
    .object({
      token: z.string().nullish(),
      clientCertificateData: z.string().nullish(),
      clientKeyData: z.string().nullish(),
      expirationTimestamp: z.string().nullish(),
    })
    .refine((status) => status.token || (status.clientCertificateData && status.clientKeyData)),
});

/** The plugin may prompt: what it writes to stderr is shown, and it reads the terminal if there is one. */
export async function runPlugin(plugin: Plugin, context: ClusterContext, signal: AbortSignal): Promise<Issued> {
  const { command, apiVersion, interactiveMode } = plugin;
  const interactive = interactiveMode !== 'Never' && process.stdin.isTTY === true;
  if (interactiveMode === 'Always' && !interactive) throw new Error(`${command} needs a terminal, and there is none.`);
  const cluster = plugin.provideClusterInfo ? await clusterInfoOf(context) : undefined;
  const info = JSON.stringify({ kind: 'ExecCredential', apiVersion, spec: { cluster, interactive } });
  const status = statusIn(await outputOf(plugin, info, interactive, signal));
  if (!status) throw new Error(`${command} did not print an ExecCredential.`);
  const inBase64 = (pem: string | null | undefined): string | undefined => (pem ? btoa(pem) : undefined);
  return {
    user: {
      token: status.token,
      'client-certificate-data': inBase64(status.clientCertificateData),
      'client-key-data': inBase64(status.clientKeyData),
    },
    expiresAt: Date.parse(status.expirationTimestamp ?? '') || Infinity,
  };
}

async function outputOf(plugin: Plugin, info: string, interactive: boolean, signal: AbortSignal): Promise<string> {
  const { command, args, env, installHint } = plugin;
  const variables = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value ?? '']));
  const child = spawn(command, args ?? [], {
    env: { ...process.env, ...variables, KUBERNETES_EXEC_INFO: info },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'],
    signal,
  });
  const timer = setTimeout(() => child.kill(), LOGIN_MINUTES * 60_000);
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    process.stderr.write(chunk);
    said = (said + chunk).slice(-KEPT_OUTPUT_LENGTH);
  });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')])
    .catch((error: NodeJS.ErrnoException) => {
      const cause = error.code === 'ENOENT' ? `was not found. ${installHint ?? ''}` : `cannot be run (${error.code}).`;
      throw new Error(`${command} ${cause}`.trim());
    })
    .finally(() => clearTimeout(timer));
  // A browser that the plugin has opened may hold stderr for as long as it runs.
  await Promise.race([finished(child.stderr), sleep(LAST_WORDS_MS)]);
  (child.stderr as Socket).unref();
  if (child.killed) throw new Error(`${command} did not finish within ${LOGIN_MINUTES} minutes.`);
  if (code !== 0) throw new Error(`${command} failed. ${said.trim().split('\n').at(-1)}`.trim());
  return output;
}

function statusIn(output: string): z.infer<typeof credentialSchema>['status'] | undefined {
  // kubectl takes YAML as well as JSON. A parser's error is dropped, as it would quote what may be a token.
  return credentialSchema.safeParse(valueAt(parseEmbeddedYaml(output), ['value'])).data?.status;
}

async function clusterInfoOf({ cluster, server }: ClusterContext): Promise<JsonRecord> {
  const caFile = cluster['certificate-authority'];
  return {
    server,
    'tls-server-name': cluster['tls-server-name'] || undefined,
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': caFile
      ? await readFile(caFile, 'base64')
      : cluster['certificate-authority-data'] || undefined,
    'proxy-url': cluster['proxy-url'] || undefined,
    'disable-compression': cluster['disable-compression'] || undefined,
    config: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension ?? null,
  };
}
