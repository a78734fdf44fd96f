import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { type ClusterOptions, openCluster } from '../../server/stores/cluster/cluster-store.ts';
import type { ControlPlane } from '../support/control-plane.ts';

const QUICK = { batch: 10, forbiddenRetry: 1000, maxBackoff: 500 };

/** A store that has synced, and is closed after the test. */
export async function connect(kubeconfig: string, { timing, ...options }: ClusterOptions = {}) {
  const store = await openCluster({ kubeconfig, ...options, timing: { ...QUICK, ...timing } });
  onTestFinished(() => store.close());
  await store.synced();
  return store;
}

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

type Refusal = { status: number; headers: Record<string, string> };

/** Like `kubectl proxy`, but `edit` sees each request, and may change it or return a Refusal. Returns a kubeconfig. */
export async function proxyTo(plane: ControlPlane, edit: (url: URL, headers: IncomingHttpHeaders) => unknown) {
  const proxy = createServer((incoming, outgoing) => {
    const url = new URL(plane.url + incoming.url);
    const headers = { ...incoming.headers, authorization: `Bearer ${plane.tokenOf('admin')}` };
    const refusal = edit(url, headers) as Refusal | undefined;
    if (refusal) {
      outgoing.writeHead(refusal.status, refusal.headers).end();
      return;
    }
    const upstream = request(url, { method: incoming.method, headers, ca: readFileSync(plane.caFile) }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    incoming.pipe(upstream).on('error', () => outgoing.destroy());
    outgoing.on('close', () => upstream.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return plane.writeKubeconfig('proxied', {}, { server: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
}
