// How a migration grows with the number of hosts. Each has a certificate and a rewrite, and some a canary or a login.
import { migrate } from '../server/features/migrate/migrate.ts';
import { stateOf } from '../server/features/migrate/testing.ts';
import { nginxIngress } from '../server/features/routes/testing/nginx.ts';
import { service } from '../server/features/routes/testing/objects.ts';
import { cpuMs } from './scale/measure.ts';
import { against } from './scale/report.ts';

function objectsOf(run: string, index: number): ReturnType<typeof service>[] {
  const [name, host] = [`team-${index >> 2}/${run}-${index}`, `${run}-${index}.example.com`];
  const short = `${run}-${index}`;
  const tls = [{ hosts: [host], secretName: short }];
  const guard: Record<string, string> = index % 5 === 0 ? { 'auth-url': 'http://login.app.svc/check' } : {};
  return [
    ...['', '-api', '-next'].map((suffix) => service(name + suffix)),
    nginxIngress(name, [`/ ${short}`], {}, { host, tls }),
    nginxIngress(
      `${name}-api`,
      [`~/api(/|$)(.*) ${short}-api`],
      { 'rewrite-target': '/$2', ...guard },
      { host, age: 2 },
    ),
    ...(index % 4 === 0
      ? [nginxIngress(`${name}-next`, [`/ ${short}-next`], { canary: 'true', 'canary-weight': '10' }, { host, age: 3 })]
      : []),
  ];
}

/** Each run has names of its own, so that it finds nothing remembered. */
function timeOf(run: string, count: number): number {
  const snapshot = stateOf(Array.from({ length: count }, (_, index) => objectsOf(run, index)).flat());
  return cpuMs(() => {
    const same = migrate(snapshot, { gatewayClass: 'envoy' }).hosts.filter(({ verdict }) => verdict === 'SAME');
    if (same.length !== count) throw new Error(`Only ${same.length} of ${count} hosts are the same.`);
  });
}

timeOf('warm', 100);
const small = timeOf('small', 100);
against('for 100 hosts')('Migrating 1,000 hosts to Envoy Gateway, by CPU', 'ms', timeOf('large', 1_000), small, 12);
