import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { MIGRATED_REDIRECT } from '../migrate/traefik-inputs.ts';
import { CONTROL_PLANE } from '../support/control-plane.ts';
import { isRoot, lacks, PROJECT_ROOT, skipSuite } from '../support/programs.ts';
import type { Results } from './traefik-scenario.ts';

const SUITE = 'traces against Traefik';
const SCENARIO = fileURLToPath(new URL('traefik-scenario.ts', import.meta.url));
const UNSHARE = isRoot() ? ['--net'] : ['--net', '--map-root-user'];

const cannotUnshare = () =>
  spawnSync('unshare', [...UNSHARE, 'true']).status !== 0 && skipSuite(SUITE, 'no network namespace can be made');

describe.skipIf(lacks(SUITE, 'traefik', 'ip', ...CONTROL_PLANE) || cannotUnshare())(SUITE, () => {
  let results: Results;

  // The API server, Signalbox, Traefik and the backends all run in one process tree, which sees no other network.
  beforeAll(async () => {
    const command = [...UNSHARE, process.execPath, '--import', 'tsx', SCENARIO];
    results = JSON.parse((await promisify(execFile)('unshare', command, { cwd: PROJECT_ROOT })).stdout);
  });

  it('finds each request of designs, IngressRoutes and a GRPCRoute where the trace said, as the trace said it would arrive', () => {
    const side = (name: 'traced' | 'real') => results.comparisons.map((it) => ({ request: it.request, ...it[name] }));
    expect(side('real')).toEqual(side('traced'));
    const endings = new Set(results.comparisons.map(({ real }) => real.service ?? real.status));
    expect(endings).toEqual(new Set(['web', 'cart', 'beta', 301, 302, 307, 308, 404, 418, 500]));
  });

  it('ends each request to migrated hosts as ingress-nginx would', () => {
    const side = (name: 'traced' | 'real') => results.migration.map((it) => ({ request: it.request, ...it[name] }));
    expect(results.verdicts).toEqual(['SAME', 'SAME', 'SAME', 'DIFFERS']);
    expect(results.comparisons.find(({ request }) => request.url === MIGRATED_REDIRECT.url)?.real).toEqual({
      status: 301,
      location: 'https://new.test/x',
    });
    expect(side('real')).toEqual(side('traced'));
    expect(new Set(results.migration.map(({ real }) => real.service ?? real.status))).toEqual(
      new Set(['web', 'cart', 'beta', 301, 404]),
    );
  });

  it('finds a split in the shares that the trace gave', () => {
    const { traced, real } = results.split;
    expect(traced).toEqual({ web: 75, beta: 25 });
    for (const [service, percent] of Object.entries(traced))
      expect(Math.abs((real[service] ?? 0) - percent)).toBeLessThan(3);
  });
});
