// What of a host needs a person, whatever the comparison of its requests finds.
import { Field } from '../../../../common/field.ts';
import { describeObject, refOf } from '../../../../common/object.ts';
import { capitalised, listed } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { secretPresence } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { GATEWAY_API_GROUP } from '../../routes/apis/gateway-api/attachment.ts';
import { canaryOwning } from '../../routes/apis/ingress/nginx/census.ts';
import { type NginxIngress, whyDropped } from '../../routes/apis/ingress/nginx/ingresses.ts';
import { whyLostToCanary } from '../../routes/apis/ingress/nginx/left-out.ts';
import { aliasesIn, isPattern } from '../../routes/apis/ingress/nginx/names.ts';
import { describeSetting, type Setting } from '../../routes/apis/ingress/nginx/settings.ts';
import { GUARD_WORDS, type Interceptor } from '../../routes/table/interceptor.ts';
import { ordinaryRows } from '../../routes/table/rows.ts';
import { serviceBehind } from '../../routes/table/targets.ts';
import type { BackendRef, Row } from '../../routes/table/types.ts';
import { whyUnread } from '../../routes/table/unread.ts';
import { portsOfService } from '../../routes/trace/backends.ts';
import type { Dialect } from '../dialect.ts';
import type { Source } from '../source.ts';
import { type Task, taskAt } from '../task.ts';
import { adviceOn } from './advice.ts';
import { isRoutable, type NginxHost } from './hosts.ts';
import { headersIn, leftOutOfCors, settingNameOf, settingsAt } from './source.ts';

const BY_HAND = 'Find out what it does, and restate that by hand.';

export function tasksOf(snapshot: Snapshot, host: NginxHost, source: Source, dialect: Dialect): Task[] {
  const rows = host.tables.flatMap(ordinaryRows);
  const forwarding = rows.filter(({ rule }) => rule.action.type === 'forward');
  const unread = whyUnread(snapshot, Kind.Ingress);
  return [
    ...(isRoutable(host.host) ? [] : [badName(host)]),
    ...unserved(snapshot, host),
    ...rows.flatMap(denied),
    ...host.ingresses.flatMap(ofAliasPatterns),
    ...rows
      .flatMap(({ interceptors = [] }) => interceptors.filter(({ opaque, opaqueOnErrors }) => opaque || opaqueOnErrors))
      .map((it) =>
        taskFor(it, `${describeInterceptor(it)} may answer or change requests, and is not modelled.`, dialect),
      ),
    ...forwarding.flatMap((row) => [
      ...ofSettings(snapshot, host, row, source, dialect),
      ...ofPasswords(snapshot, row, source, dialect),
      ...ofUnaskedTls(snapshot, host, row),
    ]),
    ...(unread
      ? [{ reason: `Ingresses that are not in view may add paths to the host: ${unread}.`, isGuard: false }]
      : []),
  ];
}

/** For a guard that the new routes lack. */
export function lostGuardTask(interceptor: Interceptor, dialect: Dialect, isOpen: boolean): Task {
  const need = interceptor.guard ? `asks for ${GUARD_WORDS[interceptor.guard]}` : 'may turn callers away';
  const fate = isOpen
    ? 'The new routes forward at least some of its requests without that.'
    : 'Its rules are shut until that is replaced, and answer with an error.';
  return { ...taskFor(interceptor, `${describeInterceptor(interceptor)} ${need}. ${fate}`, dialect), isGuard: true };
}

function describeInterceptor({ name, origin: { object } }: Interceptor): string {
  return capitalised(name.includes(describeObject(object)) ? name : `${name} of ${describeObject(object)}`);
}

function taskFor({ origin }: Pick<Interceptor, 'origin'>, reason: string, dialect: Dialect): Task {
  return taskAt(origin, reason, adviceOn(settingNameOf({ origin }), dialect) ?? BY_HAND);
}

/** What nginx is meant to serve and, as far as is known, does not. It is not written, which must not pass unseen. */
function unserved(snapshot: Snapshot, { host, controller: { id }, ingresses }: NginxHost): Task[] {
  return ingresses.flatMap((ingress) => {
    const refusal = whyDropped(ingress);
    if (refusal) {
      const reason = `ingress-nginx drops ${describeObject(ingress.object)}, so it is not migrated. ${refusal.reason}`;
      return taskAt(refusal.field, reason, 'An earlier version may still be served. Mend the Ingress, or delete it.');
    }
    if (ingress.isCanary || ingress.object.metadata.creationTimestamp) return [];
    return ingress.paths
      .filter((path) => path.host === host && canaryOwning(snapshot, id, path.upstream)?.age === ingress.age)
      .map((path) =>
        taskAt(
          path.field,
          `${whyLostToCanary(snapshot, id, path)}`,
          'Migrate from the cluster, which knows their ages.',
        ),
      );
  });
}

function badName({ host, ingresses: [first] }: NginxHost): Task {
  const reason = `\`${host}\` is no hostname, so nothing is written for it.`;
  return { reason, remedy: 'Put the real name in its place.', object: first && refOf(first.object), isGuard: false };
}

function ofAliasPatterns({ inForce, object }: NginxIngress): Task[] {
  const setting = inForce.get('server-alias');
  const pattern = aliasesIn(setting).find(isPattern);
  if (!setting || !pattern) return [];
  const reason = `The alias \`${pattern}\` of ${describeObject(object)} is a pattern, which no route can name.`;
  return [taskAt(setting.field, reason, 'List the names that it stands for.')];
}

/** A fault is nothing to copy unseen, and it may rest on settings of the controller that are not in view. */
function denied({ rule: { action }, owner }: Row): Task[] {
  if (action.type !== 'respond' || (action.status !== 403 && action.status !== 503)) return [];
  const remedy =
    'The new rules refuse those requests too. Mend the Ingress or, if nginx does serve them, bring its ConfigMap into view.';
  return [{ reason: action.reason, remedy, object: refOf(owner), isGuard: false }];
}

function ofSettings(snapshot: Snapshot, { controller }: NginxHost, row: Row, source: Source, dialect: Dialect): Task[] {
  const [inForce, { keys }] = [settingsAt(snapshot, controller, row), controller.settings];
  const guards = source.guardsOf(row).map(({ interceptor }) => settingNameOf(interceptor));
  const task = (setting: Setting | undefined, fact: string): Task[] => {
    if (!setting) return [];
    const name = describeInterceptor({ name: describeSetting(setting), origin: setting.field, setting: '' });
    return [taskFor({ origin: setting.field }, `${name} ${fact}.`, dialect)];
  };
  const isOptional =
    inForce.has('auth-tls-secret') && /^optional/.test(inForce.get('auth-tls-verify-client')?.value ?? '');
  const isEither =
    inForce.get('satisfy')?.value === 'any' &&
    guards.includes('auth-type') &&
    guards.some((it) => it.endsWith('auth-url'));
  const protocol = inForce.get('backend-protocol');
  const isSpoken = row.rule.backendRefs.every((backend) => speaks(snapshot, backend, protocol?.value ?? ''));
  const withHeaders = [keys.get('proxy-set-headers'), keys.get('add-headers'), inForce.get('custom-headers')];
  return [
    ...task(guards.includes('auth-url') ? inForce.get('auth-signin') : undefined, 'sends callers to a sign-in page'),
    ...task(
      guards.includes('global-auth-url') ? keys.get('global-auth-signin') : undefined,
      'sends callers to a sign-in page',
    ),
    ...task(isEither ? inForce.get('satisfy') : undefined, 'lets a caller choose between two logins'),
    ...task(
      isOptional ? inForce.get('auth-tls-verify-client') : undefined,
      'leaves a client’s certificate to the backend',
    ),
    ...task(
      inForce.has('auth-tls-secret') && inForce.get('auth-tls-pass-certificate-to-upstream')?.value === 'true'
        ? inForce.get('auth-tls-pass-certificate-to-upstream')
        : undefined,
      'passes a client’s certificate to the backend',
    ),
    ...task(
      isTls(protocol?.value) ? inForce.get('proxy-ssl-secret') : undefined,
      'may hold a client certificate that the backend asks for',
    ),
    ...task(inForce.get('default-backend'), 'names a Service that stands in while a backend has no pods'),
    ...task(
      isSpoken ? undefined : protocol,
      `makes nginx speak ${protocol?.value} to the backend, where a Gateway speaks plain HTTP`,
    ),
    ...leftOutOfCors(inForce).flatMap(([setting, items]) =>
      task(items.length > 0 ? setting : undefined, `allows ${listed(items)}, which the CORS filter cannot name`),
    ),
    ...withHeaders.flatMap((setting) => {
      const headers = headersIn(snapshot, setting);
      if (!headers) return task(setting, 'names a ConfigMap of headers that is not in view');
      return Object.values(headers).some((it) => it.includes('$'))
        ? task(setting, 'sets a header from one of nginx’s variables')
        : [];
    }),
  ];
}

/** Whether a Gateway is told to speak this protocol to a backend. */
function speaks(snapshot: Snapshot, backend: BackendRef, protocol: string): boolean {
  if (!serviceBehind(backend.target) || /^(auto_http|http|)$/i.test(protocol)) return true;
  if (isTls(protocol)) return tlsTargetFor(snapshot, backend) !== undefined;
  return /^grpc$/i.test(protocol) && portBehind(snapshot, backend)?.at('appProtocol').text() === 'kubernetes.io/h2c';
}

/** nginx reads no BackendTLSPolicy, and a Gateway obeys it. */
function ofUnaskedTls(snapshot: Snapshot, { controller }: NginxHost, row: Row): Task[] {
  if (isTls(settingsAt(snapshot, controller, row).get('backend-protocol')?.value)) return [];
  return row.rule.backendRefs
    .flatMap((backend) => tlsTargetFor(snapshot, backend) ?? [])
    .map((target) =>
      taskAt(
        target,
        `${describeObject(target.object)} makes a Gateway speak TLS to Service ${target.at('name').text()}, where nginx speaks plain HTTP.`,
        'Keep the policy to the port that serves TLS, with `sectionName`.',
      ),
    );
}

function isTls(protocol = ''): boolean {
  return /s$/i.test(protocol);
}

/** The reference by which a BackendTLSPolicy holds for a backend's port. */
function tlsTargetFor(snapshot: Snapshot, backend: BackendRef): Field | undefined {
  const service = serviceBehind(backend.target);
  if (!service) return undefined;
  const sections = [undefined, portBehind(snapshot, backend)?.at('name').text()];
  return snapshot
    .list(`BackendTLSPolicy.${GATEWAY_API_GROUP}`, service.namespace)
    .flatMap((policy) => Field.of(policy, 'spec', 'targetRefs').items())
    .find((it) => it.at('name').text() === service.name && sections.includes(it.at('sectionName').text()));
}

function portBehind(snapshot: Snapshot, { target, port }: BackendRef): Field | undefined {
  const name = serviceBehind(target);
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  return service && portsOfService(service).find((it) => [it.at('port').number(), it.at('name').text()].includes(port));
}

function ofPasswords(snapshot: Snapshot, row: Row, source: Source, { id }: Dialect): Task[] {
  return (id === 'ENVOY_GATEWAY' ? source.guardsOf(row) : []).flatMap(({ guard, interceptor }) => {
    if (guard?.type !== 'PASSWORDS') return [];
    const { namespace, name } = guard.secret;
    if (secretPresence(snapshot, namespace, name).state === 'PRESENT') return [];
    const reason = `${describeInterceptor(interceptor)} asks for a password, and Envoy Gateway cannot read nginx’s Secret. Its rules answer 500 until Secret ${namespace}/${name} exists.`;
    return taskAt(interceptor.origin, reason, 'Make it with the key `.htpasswd`, from `htpasswd -s`.', true);
  });
}
