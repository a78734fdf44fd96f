import { Field } from '../../../../../common/field.ts';
import { describeObject } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { HostTable, Row } from '../types.ts';
import { filtersOf } from './filters.ts';
import { withIngressInterceptors } from './ingresses.ts';
import { type Interceptor, interceptor } from './interceptor.ts';
import { type PolicyTarget, policiesOn } from './policies.ts';

/** Gives each row of one host's tables what else its requests meet on their way. */
export function withInterceptors(snapshot: Snapshot, tables: readonly HostTable[]): HostTable[] {
  return tables.map((table) => {
    const { entry, scheme } = table;
    if (entry.type === 'INGRESS_CLASS') {
      const isSecured = tables.some((other) => other.entry.id === entry.id && other.scheme === 'https');
      return withRows(withIngressInterceptors(snapshot, table, isSecured), (row) => row.interceptors ?? []);
    }
    const certificates = scheme === 'https' ? clientCertificatesAt(table) : [];
    if (entry.type === 'GATEWAY')
      return withRows(table, (row) => [...certificates, ...atGateway(snapshot, table, row)]);
    return certificates.length > 0 ? withRows(table, () => certificates) : table;
  });
}

function withRows(table: HostTable, interceptorsOf: (row: Row) => readonly Interceptor[]): HostTable {
  const applies = ({ guard }: Interceptor): boolean =>
    guard !== (table.scheme === 'https' ? 'HTTPS_REDIRECT' : 'CLIENT_CERTIFICATE');
  return { ...table, rows: table.rows.map((row) => ({ ...row, interceptors: interceptorsOf(row).filter(applies) })) };
}

function atGateway(snapshot: Snapshot, { listener }: HostTable, { rule, owner }: Row): Interceptor[] {
  const services = rule.backendRefs.flatMap(
    ({ target }) => (target.type === 'service' && snapshot.get(Kind.Service, target.namespace, target.name)) || [],
  );
  const targets: PolicyTarget[] = [
    { object: owner, section: rule.name },
    ...(listener
      ? [{ object: listener.object, section: Field.of(listener.object, ...listener.path, 'name').text() }]
      : []),
    ...services.map((object) => ({ object })),
  ];
  return [...policiesOn(snapshot, targets), ...filtersOf(snapshot, rule)];
}

/** An Istio server's MUTUAL mode, or a Gateway's validation of its clients. */
function clientCertificatesAt({ listener, port }: HostTable): Interceptor[] {
  if (!listener) return [];
  const mode = Field.of(listener.object, ...listener.path, 'tls', 'mode');
  const frontend = Field.of(listener.object, 'spec', 'tls', 'frontend');
  const ofPort = frontend
    .at('perPort')
    .items()
    .find((it) => it.at('port').number() === port);
  const validation = (ofPort?.at('tls') ?? frontend.at('default')).at('validation');
  const demands = [
    ...(mode.text() === 'MUTUAL' || mode.text() === 'ISTIO_MUTUAL' ? [mode] : []),
    ...(validation.exists && validation.at('mode').text() !== 'AllowInsecureFallback' ? [validation] : []),
  ];
  const name = `the TLS settings of ${describeObject(listener.object)}`;
  return demands.map((field) => interceptor(name, field, { guard: 'CLIENT_CERTIFICATE' }, field.value));
}
