// What each type of Middleware does to a request: https://github.com/traefik/traefik/tree/fa49e2b/pkg/middlewares

import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { parseAddress, parsePrefix } from '../../../bgp/address.ts';
import { compileRegex } from '../../regex.ts';
import { IS_PREFLIGHT } from '../../table/conditions.ts';
import {
  admittingOnly,
  type Interceptor,
  interceptor,
  OPAQUE,
  type Role,
  sourceRangeRole,
} from '../../table/interceptor.ts';
import { otherTraits, responseHeaderTrait, UNREAD_VALUE } from '../../table/traits.ts';
import type { EarlyAnswer, Redirect, RequestEdit } from '../../table/types.ts';

export type Step =
  | { readonly edit: RequestEdit }
  | { readonly answer: Pick<EarlyAnswer, 'conditions' | 'action'> }
  | { readonly meets: Interceptor }
  | { readonly trait: string }
  /** Traefik cannot build the Middleware. `cause` is a clause. */
  | { readonly invalid: Field; readonly cause: string };

/** Undefined where these settings are not modelled. */
type Reader = (settings: Field, meeting: (role: Role) => Interceptor) => readonly Step[] | undefined;

const ANSWERING_HEADERS = ['allowedHosts', 'sslRedirect', 'sslTemporaryRedirect', 'sslForceHost'];

const having =
  (role: Role): Reader =>
  (_, meeting) => [{ meets: meeting(role) }];
const login = having({ guard: 'AUTHENTICATION' });
const tuning = having({});

const READERS: Readonly<Record<string, Reader>> = {
  stripPrefix: (settings) => [
    {
      edit: {
        type: 'path',
        rewrite: { type: 'strip', prefixes: settings.at('prefixes').texts(), value: '' },
        keptIn: 'x-forwarded-prefix',
      },
    },
  ],
  addPrefix: (settings) => {
    const value = settings
      .at('prefix')
      .text()
      ?.replace(/^(?=[^/])/, '/');
    return [
      value
        ? { edit: { type: 'path', rewrite: { type: 'prepend', value } } }
        : { invalid: settings, cause: 'its prefix is empty' },
    ];
  },
  replacePath: (settings) => [
    {
      edit: {
        type: 'path',
        rewrite: { type: 'full', value: settings.at('path').text() ?? '' },
        keptIn: 'x-replaced-path',
      },
    },
  ],
  replacePathRegex: (settings) =>
    withReplacement(settings, (it) => ({
      edit: { type: 'path', rewrite: { type: 'regex', ...it }, keptIn: 'x-replaced-path' },
    })),
  redirectRegex: (settings) => withReplacement(settings, (inUrl) => redirect(settings, { port: 'usual', inUrl })),
  redirectScheme: (settings) => {
    const scheme = settings.at('scheme').text();
    const port = Number(settings.at('port').value) || 'usual';
    return [scheme ? redirect(settings, { scheme, port }) : { invalid: settings, cause: 'it names no scheme' }];
  },
  headers: readHeaders,
  basicAuth: login,
  digestAuth: login,
  forwardAuth: login,
  ipAllowList: readRanges,
  ipWhiteList: readRanges,
  errors: having({ opaqueOnErrors: true }),
  buffering: tuning,
  circuitBreaker: tuning,
  compress: tuning,
  contentType: tuning,
  grpcWeb: tuning,
  inFlightReq: tuning,
  passTLSClientCert: tuning,
  rateLimit: tuning,
  retry: tuning,
};

/** Not for a chain. */
export function stepsOf(middleware: KubeObject, name: string): readonly Step[] {
  const spec = Field.of(middleware, 'spec');
  const meeting = (role: Role): Interceptor => interceptor(name, spec, role, spec.value);
  const [[type = '', settings] = [], another] = spec.entries().filter(([, it]) => it.exists);
  if (!settings || another)
    return [
      {
        invalid: spec,
        cause: another ? `it is both ${type} and ${another[0]}, and may have only one type` : 'it has no type',
      },
    ];
  return (Object.hasOwn(READERS, type) && READERS[type]?.(settings, meeting)) || [{ meets: meeting(OPAQUE) }];
}

function redirect(settings: Field, to: Omit<Redirect, 'status'>): Step {
  const status = settings.at('permanent').boolean() ? 301 : 302;
  return { answer: { conditions: [], action: { type: 'redirect', redirect: { ...to, status, keepsMethod: true } } } };
}

/** Restates Go's `$1`, `${1}` and `${name}` as RE2's `\1`. Go takes the longest name, and an unknown one for empty. */
function withReplacement(settings: Field, step: (it: { pattern: string; value: string }) => Step): Step[] | undefined {
  const [pattern = '', replacement = ''] = ['regex', 'replacement'].map((key) => settings.at(key).text()?.trim());
  if (hasPlaceholder(pattern)) return undefined;
  const compiled = compileRegex(pattern);
  if ('fault' in compiled)
    return [{ invalid: settings.at('regex'), cause: `its regex is not valid RE2: ${compiled.fault}` }];
  const names = new Map<string, number>(Object.entries(compiled.regex.namedGroups()));
  let isModelled = compiled.regex.groupCount() <= 9;
  const value = replacement.replace(/\\|\$\$|\$\{(\w+)\}|\$(\w+)/g, (found, braced, bare) => {
    const name: string | undefined = braced ?? bare;
    if (name === undefined) return found === '$$' ? '$' : '\\\\';
    const group = /^\d$/.test(name) ? name : names.get(name);
    // In braces, it is more likely a renderer's variable.
    isModelled &&= group !== undefined || bare !== undefined;
    return group === undefined ? '' : `\\${group}`;
  });
  return isModelled ? [step({ pattern, value })] : undefined;
}

function readHeaders(settings: Field, meeting: (role: Role) => Interceptor): Step[] {
  const isCors = settings
    .entries()
    .some(([key, { value }]) => key.startsWith('accessControl') && `${value || ''}` !== '');
  const preflight = { type: 'respond', status: 200, reason: 'Traefik answers a CORS preflight by itself.' } as const;
  const toHost = (edit: RequestEdit): RequestEdit =>
    edit.type === 'set' && edit.name === 'host' ? { type: 'host', value: edit.value } : edit;
  return [
    ...(ANSWERING_HEADERS.some((key) => `${settings.at(key).value || ''}`) ? [{ meets: meeting(OPAQUE) }] : []),
    ...(isCors ? [{ answer: { conditions: IS_PREFLIGHT, action: preflight } }] : []),
    ...headerEdits(settings.at('customRequestHeaders')).map((edit) => ({ edit: toHost(edit) })),
    ...[
      ...headerEdits(settings.at('customResponseHeaders')).map(responseHeaderTrait),
      ...otherTraits(settings, ['customRequestHeaders', 'customResponseHeaders']),
    ].map((trait) => ({ trait })),
  ];
}

function headerEdits(headers: Field): RequestEdit[] {
  return headers.entries().map(([written, { value }]) => {
    const name = written.toLowerCase();
    return value === '' ? { type: 'remove', name } : { type: 'set', name, value: `${value ?? UNREAD_VALUE}` };
  });
}

/** With an `ipStrategy`, the address comes from a header that the proxies before it write. */
function readRanges(settings: Field, meeting: (role: Role) => Interceptor): Step[] {
  const list = settings.at('sourceRange');
  const bad = list.items().find((it) => isBadRange(it.text() ?? ''));
  if (bad) return [{ invalid: bad, cause: `${JSON.stringify(bad.value)} is neither an address nor a CIDR` }];
  if (list.items().length === 0 && !list.text()) return [{ invalid: settings, cause: 'it has no sourceRange' }];
  const ranges = list.texts();
  const isPlain = !settings.at('ipStrategy').exists && !settings.at('rejectStatusCode').exists;
  return [{ meets: { ...meeting(sourceRangeRole(ranges)), byAddress: isPlain ? admittingOnly(ranges) : undefined } }];
}

/** Text with other characters may be a variable or encrypted. */
function isBadRange(text: string): boolean {
  return /^[\da-f.:/,\s]*$/i.test(text) && !parsePrefix(text) && !parseAddress(text);
}
