// What ingress-nginx does at a row besides what its table says.

import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { kindIdOf, type Labels, namespaceOf } from '../../../../common/object.ts';
import { type ServiceName, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../dns/cluster-domain.ts';
import { isBadOriginList } from '../../routes/apis/ingress/nginx/answers.ts';
import type { NginxController } from '../../routes/apis/ingress/nginx/controllers.ts';
import { readNginxIngress } from '../../routes/apis/ingress/nginx/ingresses.ts';
import {
  configMapNamed,
  isOff,
  isOn,
  isScreeningKey,
  type Setting,
  type SettingMap,
} from '../../routes/apis/ingress/nginx/settings.ts';
import { ofSetting } from '../../routes/apis/ingress/nginx/unknowns.ts';
import { itemsOf } from '../../routes/apis/ingress/nginx/values.ts';
import { type Interceptor, OPAQUE } from '../../routes/table/interceptor.ts';
import { ordinaryRows } from '../../routes/table/rows.ts';
import type { Condition, Row } from '../../routes/table/types.ts';
import { type Cors, type Guard, type RowSettings, rangesOf, type Source } from '../source.ts';
import { isGuardingSnippet } from './snippets.ts';

/** With any of these, nginx learns a caller's address from a proxy before it. A new Gateway would see that proxy's. */
export const ADDRESS_KEYS = ['use-forwarded-headers', 'use-proxy-protocol', 'enable-real-ip'];

const LOGIN_URL = /^http:\/\/([a-z\d.-]+?)\.?(?::(\d+))?(\/[^?$]*)?$/i;
const FIREWALL = /^(enable-(modsecurity|owasp-core-rules)|modsecurity-snippet)$/;
const WEB_ORIGIN = /^https?:\/\/./;
/** The API server's limit. */
const MAX_ORIGINS = 64;
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE', 'PATCH'];
const USUAL_METHODS = 'GET, PUT, POST, DELETE, PATCH, OPTIONS';
const USUAL_HEADERS =
  'DNT,Keep-Alive,User-Agent,X-Requested-With,If-Modified-Since,Cache-Control,Content-Type,Range,Authorization';
const USUAL_MAX_AGE = 1_728_000;
/** The longest that a duration can say in seconds. */
const MAX_SECONDS = 99_999;

export function nginxSource(snapshot: Snapshot, controller: NginxController): Source {
  const { keys } = controller.settings;
  const inForceAt = (row: Row): SettingMap => settingsAt(snapshot, controller, row);
  const onEveryPath = [...keys]
    .filter(([name, { value }]) => isGuardingSnippet(name, value) || isScreeningKey(keys, name))
    .map(([, setting]) => ofSetting(setting, OPAQUE));
  return {
    rowsOf: perObject((table) => ordinaryRows(table).flatMap(asWritten)),
    guardsOf: (row) =>
      [
        ...(row.interceptors ?? []).filter((it) => it.guard || mayTurnAway(it)),
        ...(row.rule.action.type === 'forward' ? onEveryPath : []),
      ].map((interceptor) => ({ interceptor, guard: guardOf(snapshot, interceptor, inForceAt(row), controller) })),
    settingsOf(row): RowSettings {
      const inForce = inForceAt(row);
      const seconds = Number((inForce.get('proxy-read-timeout') ?? keys.get('proxy-read-timeout'))?.value);
      const headers = [keys.get('add-headers'), inForce.get('custom-headers')].map((it) => headersIn(snapshot, it));
      return {
        cors: corsOf(inForce),
        responseHeaders: Object.fromEntries(
          headers.flatMap((it = {}) => Object.entries(it)).filter(([, value]) => !value.includes('$')),
        ),
        timeout: seconds > 0 ? `${Math.min(seconds, MAX_SECONDS)}s` : undefined,
      };
    },
  };
}

export function settingsAt(
  snapshot: Snapshot,
  { settings }: NginxController,
  { owner }: Pick<Row, 'owner'>,
): SettingMap {
  return kindIdOf(owner) === Kind.Ingress ? readNginxIngress(snapshot, owner, settings).inForce : new Map();
}

/** Those of the ConfigMap that a setting names. Undefined if that is not in view. */
export function headersIn(snapshot: Snapshot, setting: Setting | undefined): Labels | undefined {
  const map = setting && configMapNamed(snapshot, setting.value);
  return map && Field.of(map, 'data').textMap();
}

/** An annotation's name after its prefix, or a key of the ConfigMap. */
export function settingNameOf({ origin }: Pick<Interceptor, 'origin'>): string {
  return `${origin.path.at(-1)}`.replace(/^.*\//, '');
}

/** A Gateway sets X-Forwarded-Proto itself, so no rule can ask for it. Nor does it know nginx's sessions. */
function asWritten(row: Row): Row[] {
  const isOnProtocol = ({ name }: Condition): boolean => name === 'x-forwarded-proto';
  const { conditions } = row.match;
  if (row.rule.name === 'session') return [];
  if (row.rule.action.type !== 'redirect' || !conditions.some(isOnProtocol)) return [row];
  const rest = conditions.filter((it) => !isOnProtocol(it));
  return conditions.find(isOnProtocol)?.negated ? [{ ...row, match: { ...row.match, conditions: rest } }] : [];
}

/** With passthrough it is the backend that ends TLS, and that may ask for a client certificate. */
function mayTurnAway(interceptor: Interceptor): boolean {
  const { object, path } = interceptor.origin;
  const name = settingNameOf(interceptor);
  if (name === 'ssl-passthrough' || name === 'auth-snippet' || FIREWALL.test(name)) return true;
  return isGuardingSnippet(name, Field.of(object, ...path).text() ?? '');
}

function guardOf(
  snapshot: Snapshot,
  interceptor: Interceptor,
  inForce: SettingMap,
  controller: NginxController,
): Guard | undefined {
  const { keys } = controller.settings;
  const { object } = interceptor.origin;
  const name = settingNameOf(interceptor);
  if (interceptor.guard === 'SOURCE_RANGE')
    return ADDRESS_KEYS.some((key) => isOn(keys, key)) ? undefined : rangesOf(interceptor);
  if (name === 'auth-url') return loginServiceOf(snapshot, (it) => inForce.get(`auth-${it}`)?.value);
  if (name === 'global-auth-url') return loginServiceOf(snapshot, (it) => keys.get(`global-auth-${it}`)?.value);
  if (name === 'auth-type') {
    const secret = secretNamed(inForce.get('auth-secret'), namespaceOf(object));
    // nginx's Secret has another key and other hashes than Envoy reads, so the passwords need a new one.
    return inForce.get(name)?.value === 'basic'
      ? { type: 'PASSWORDS', secret: { ...secret, name: `${secret.name}-htpasswd` } }
      : undefined;
  }
  // The oldest Ingress that has one decides for the whole host.
  const own = name === 'auth-tls-secret' ? settingsAt(snapshot, controller, { owner: object }) : undefined;
  return own && !own.has('auth-tls-match-cn')
    ? { type: 'CLIENT_CERTIFICATE', ca: secretNamed(own.get(name), namespaceOf(object)) }
    : undefined;
}

/** Only for a Service of the cluster that is asked in the plainest way: a query or a further header may say whom to admit. */
function loginServiceOf(snapshot: Snapshot, settingOf: (name: string) => string | undefined): Guard | undefined {
  const [, host = '', port = '80', path = '/'] = LOGIN_URL.exec(settingOf('url') ?? '') ?? [];
  const service = serviceReachedAs(inUsualDomain(snapshot, host.toLowerCase()));
  const isService =
    service && (host.split('.').length > 2 || snapshot.get(Kind.Service, service.namespace, service.name));
  if (!isService || settingOf('proxy-set-headers') || settingOf('snippet')) return undefined;
  return { type: 'LOGIN_SERVICE', service, port: Number(port), path, headers: itemsOf(settingOf('response-headers')) };
}

function secretNamed(setting: Setting | undefined, own: string): ServiceName {
  const [name = '', namespace = own] = (setting?.value ?? '').split('/').reverse();
  return { namespace, name };
}

function corsOf(inForce: SettingMap): Cors | undefined {
  if (!isOn(inForce, 'enable-cors')) return undefined;
  const listAt = (name: string, usual = ''): string[] => corsListOf(inForce, name, usual);
  const origins = originsOf(inForce);
  const isForAll = origins.includes('*');
  const allowOrigins = isForAll ? origins : origins.filter((it) => WEB_ORIGIN.test(it)).slice(0, MAX_ORIGINS);
  if (allowOrigins.length === 0) return undefined;
  const maxAge = Number(inForce.get('cors-max-age')?.value ?? USUAL_MAX_AGE);
  return {
    allowOrigins,
    ...compact({
      // nginx answers `*`, for which browsers send no credentials. A Gateway would name the origin, and let every site in.
      allowCredentials: isForAll || isOff(inForce, 'cors-allow-credentials') ? undefined : true,
      allowMethods: METHODS.filter((method) =>
        listAt('allow-methods', USUAL_METHODS).some((it) => it === '*' || it.toUpperCase() === method),
      ),
      allowHeaders: listAt('allow-headers', USUAL_HEADERS).filter(isHeaderName),
      exposeHeaders: listAt('expose-headers').filter(isHeaderName),
      maxAge: maxAge > 0 ? maxAge : 1,
    }),
  };
}

/** By annotation, what nginx allows and the CORS filter cannot name. */
export function leftOutOfCors(inForce: SettingMap): [Setting | undefined, string[]][] {
  if (!isOn(inForce, 'enable-cors')) return [];
  const written = corsOf(inForce)?.allowOrigins ?? [];
  const methods = corsListOf(inForce, 'allow-methods').filter((it) => it !== '*');
  return [
    [inForce.get('cors-allow-origin'), originsOf(inForce).filter((it) => !written.includes(it))],
    [inForce.get('cors-allow-methods'), methods.filter((it) => !METHODS.includes(it.toUpperCase()))],
  ];
}

/** nginx skips an entry with no scheme. */
function originsOf(inForce: SettingMap): string[] {
  const [setting, entries] = [inForce.get('cors-allow-origin'), corsListOf(inForce, 'allow-origin')];
  if (!setting || isBadOriginList(setting) || entries.includes('*')) return ['*'];
  return entries.filter((it) => it.includes('://') || it === 'null' || hasPlaceholder(it));
}

function corsListOf(inForce: SettingMap, name: string, usual = ''): string[] {
  const items = [...new Set(itemsOf(inForce.get(`cors-${name}`)?.value ?? usual))];
  return items.includes('*') ? ['*'] : items;
}

function isHeaderName(text: string): boolean {
  return /^[\w*-]+$/.test(text);
}
