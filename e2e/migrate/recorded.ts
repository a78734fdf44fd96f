// Holds "the same" against what a real nginx answered. Each case is migrated to Envoy Gateway and its Ingresses are
// deleted. Every request to a host that was called the same must then get the recorded answer, minor differences aside.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { presentTrace } from '../../server/answers/routes/trace-json.ts';
import { CLASSES, migrated } from '../../server/features/migrate/testing.ts';
import { parseRequest, type TraceRequest } from '../../server/features/routes/request.ts';
import { traceRequest } from '../../server/features/routes/trace/trace.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';

interface Answer {
  outcome: string;
  status?: number;
  location?: string;
  delivery?: string;
  backends?: { namespace: string; service: string; port?: number; percent: number }[];
  forwarded?: { host?: string; path?: string; headers?: Record<string, string>; absentHeaders?: string[] };
}

const LEAST_SHARE = 1 / 3;

/** Over the self-signed certificate a recorded answer has no delivery, and a host has no listener. */
function isMinor(request: TraceRequest, recorded: Answer, hasCertificate: boolean): boolean {
  const { scheme, path, method, headers } = parseRequest(request);
  return (
    // What Envoy makes of a `;` is not modelled, so each report says that such paths are left out.
    /\/\/|\/\.\.?(\/|$)|[%;]/.test(path) ||
    [...headers.keys()].some((name) => name.includes('_')) ||
    (method === 'OPTIONS' && headers.has('access-control-request-method') && recorded.status === 204) ||
    (scheme === 'https' && !hasCertificate)
  );
}

function comparable({ outcome, status, location, delivery, backends = [], forwarded }: Answer, like: Answer): object {
  const names = [...Object.keys(like.forwarded?.headers ?? {}), ...(like.forwarded?.absentHeaders ?? [])];
  return {
    outcome,
    status: like.status && (status === 503 ? 500 : status),
    location: location?.replace(/:(80|443)\b/, '').replace(/\/$/, ''),
    delivery: like.delivery && delivery,
    backends: backends.map((it) => `${it.namespace}/${it.service}:${it.port} ${Math.round(it.percent)}`).sort(),
    forwarded: [like.forwarded?.host && forwarded?.host, like.forwarded?.path && forwarded?.path],
    headers: names.map((name) => forwarded?.headers?.[name.toLowerCase()]),
  };
}

const counts = { all: 0, same: 0, minor: 0, wrong: 0 };
for (const line of readFileSync(process.argv[2] ?? '', 'utf8')
  .trim()
  .split('\n')) {
  const { id, objects, requests } = JSON.parse(line) as {
    id: string;
    objects: [];
    requests: { request: TraceRequest; expect: Answer }[];
  };
  const { hosts, after } = migrated(Snapshot.of([...objects, ...CLASSES]));
  for (const { request, expect: recorded } of requests) {
    const name = parseRequest(request).authority.replace(/\.?(:\d+)?$/, '');
    const [host] = [name, name.replace(/^[^.]*/, '*'), '*'].flatMap((pattern) =>
      hosts.filter((it) => it.host === pattern),
    );
    counts.all += 1;
    if (host?.verdict !== 'SAME') continue;
    counts.same += 1;
    const secure = traceRequest(after, { url: `https://${name}/`, gateway: host.gateway });
    if (isMinor(request, recorded, secure.steps.length > 0 || recorded.delivery !== undefined)) {
      counts.minor += 1;
      continue;
    }
    const trace = presentTrace(after, traceRequest(after, { ...request, gateway: host.gateway }));
    const [want, got] = [recorded, { ...trace, delivery: trace.delivery?.status } as Answer].map((it) =>
      comparable(it, recorded),
    );
    if (isDeepStrictEqual(want, got)) continue;
    counts.wrong += 1;
    console.log(`${id} ${JSON.stringify(request)}\n  want ${JSON.stringify(want)}\n  got  ${JSON.stringify(got)}`);
  }
}
console.log(
  `migration: ${counts.same} of ${counts.all} requests are to hosts called the same; ${counts.minor} of those are minor, and ${counts.wrong} end differently`,
);
process.exitCode = counts.wrong > 0 || counts.same < counts.all * LEAST_SHARE ? 1 : 0;
