// Follows applyHTTPRouteDestination, ApplyRedirect and TranslateHeadersOperations:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/route/route.go#L604
import type { Field } from '../../../../../common/field.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { qualifyHost } from '../../../../model/kube/hosts.ts';
import { regexFault } from '../../regex.ts';
import { otherTraits, responseHeaderTrait, traitOf } from '../../table/traits.ts';
import type { Action, BackendRef, Destination, PathRewrite, Redirect, RequestEdit, Rule } from '../../table/types.ts';

const MODELLED = ['name', 'match', 'route', 'redirect', 'delegate', 'rewrite', 'headers', 'directResponse'];
const SPELLED_OUT = ['fault', 'retries', 'mirror', 'mirrors'];

/** One entry of a VirtualService's `http`. A delegate's rule takes what it leaves out from its `root`. */
export function readRule(rule: Field, root?: Field): Rule {
  const setting = (key: string): Field => (root && !rule.at(key).exists ? root.at(key) : rule.at(key));
  const routes = rule.at('route').items();
  const mirrors = [
    setting('mirror'),
    ...setting('mirrors')
      .items()
      .map((mirror) => mirror.at('destination')),
  ].filter((mirror) => mirror.exists);
  const destinations = routes.map((route) => readDestination(route, routes.length === 1, setting));
  const unmodelled = new Set([...rule.entries(), ...(root?.entries() ?? [])].map(([key]) => key));
  return {
    api: 'ISTIO',
    origin: rule,
    name: rule.at('name').text(),
    action: readAction(setting, destinations),
    backendRefs: [...destinations, ...mirrors.map(readBackendRef)],
    traits: [
      ...faultTraits(setting('fault')),
      ...retryTraits(setting('retries')),
      ...['mirror', 'mirrors'].filter((key) => setting(key).exists).map((key) => traitOf(key, setting(key))),
      ...responseTraits(setting('headers')),
      ...otherTraits(setting('directResponse'), ['status']),
      ...[...unmodelled]
        .filter((key) => !MODELLED.includes(key) && !SPELLED_OUT.includes(key) && setting(key).exists)
        .map((key) => traitOf(key, setting(key))),
    ],
  };
}

function readAction(setting: (key: string) => Field, destinations: readonly Destination[]): Action {
  const abort = setting('fault').at('abort');
  if (abort.at('percentage', 'value').number() === 100) {
    // Envoy sends a gRPC status under HTTP 200.
    const status = abort.at('httpStatus').number() ?? 200;
    return { type: 'respond', status, reason: 'The rule aborts every request with an injected fault.' };
  }
  if (setting('redirect').exists) return { type: 'redirect', redirect: readRedirect(setting('redirect')) };
  const status = setting('directResponse').at('status').number();
  if (status !== undefined) return { type: 'respond', status, reason: 'The rule answers directly.' };
  const pattern = setting('rewrite').at('uriRegexRewrite', 'match').text();
  const fault = pattern === undefined ? undefined : regexFault(pattern);
  if (fault) return { type: 'unknown', reason: `The rewrite's pattern ${pattern} is not valid RE2 (${fault}).` };
  return { type: 'forward', destinations };
}

function readRedirect(redirect: Field): Redirect {
  const [uri, prefix] = [redirect.at('uri').text(), redirect.at('prefixRewrite').text()];
  const derived = { FROM_REQUEST_PORT: 'listener', FROM_PROTOCOL_DEFAULT: 'usual' } as const;
  const derivePort = Object.entries(derived).find(([name]) => name === redirect.at('derivePort').text())?.[1];
  const prefixRewrite: PathRewrite | undefined = prefix ? { type: 'prefix', value: prefix } : undefined;
  return {
    status: redirect.at('redirectCode').number() || 301,
    scheme: redirect.at('scheme').text() || undefined,
    host: redirect.at('authority').text() || undefined,
    port: redirect.at('port').number() || (derivePort ?? 'authority'),
    path: uri ? { type: 'full', value: uri } : prefixRewrite,
  };
}

function readDestination(route: Field, alone: boolean, setting: (key: string) => Field): Destination {
  const [ofRule, own] = [headerEdits(setting('headers').at('request')), headerEdits(route.at('headers', 'request'))];
  const both = [...ofRule, ...own];
  // Istio folds a lone destination's changes into the rule's. In a split, Envoy applies the destination's first.
  const headers = alone
    ? [...both.filter(({ type }) => type === 'remove'), ...both.filter(({ type }) => type !== 'remove')]
    : [...own, ...ofRule];
  const host = hostSetBy(own) || setting('rewrite').at('authority').text() || hostSetBy(ofRule);
  const rewrite = readPathRewrite(setting('rewrite'));
  return {
    ...readBackendRef(route.at('destination')),
    weight: alone ? 1 : Math.max(0, route.at('weight').number() ?? 0),
    edits: [
      ...headers.filter(({ type }) => type !== 'host'),
      ...(host ? [{ type: 'host', value: host } as const] : []),
      ...(rewrite ? [{ type: 'path', rewrite } as const] : []),
    ],
    traits: responseTraits(route.at('headers')),
  };
}

function readBackendRef(destination: Field): BackendRef {
  return {
    origin: destination,
    nameField: 'host',
    target: { type: 'host', host: qualifyHost(destination.at('host').text() ?? '', namespaceOf(destination.object)) },
    port: destination.at('port', 'number').number() || undefined,
    subset: destination.at('subset').text() || undefined,
  };
}

function readPathRewrite(rewrite: Field): PathRewrite | undefined {
  const pattern = rewrite.at('uriRegexRewrite', 'match').text();
  if (pattern) return { type: 'regex', pattern, value: rewrite.at('uriRegexRewrite', 'rewrite').text() ?? '' };
  const value = rewrite.at('uri').text();
  return value ? { type: 'prefix', value } : undefined;
}

function headerEdits(changes: Field): RequestEdit[] {
  const written = (type: 'set' | 'add'): RequestEdit[] =>
    Object.entries(changes.at(type).textMap()).map(([name, value]) =>
      /^(host|:authority)$/i.test(name) ? { type: 'host', value } : { type, name: name.toLowerCase(), value },
    );
  const removed = changes.at('remove').texts();
  return [
    ...removed.map((name): RequestEdit => ({ type: 'remove', name: name.toLowerCase() })),
    ...written('set'),
    ...written('add'),
  ];
}

function hostSetBy(edits: readonly RequestEdit[]): string | undefined {
  return edits.findLast((edit) => edit.type === 'host')?.value;
}

function responseTraits(headers: Field): string[] {
  return headerEdits(headers.at('response')).map(responseHeaderTrait);
}

function retryTraits(retries: Field): string[] {
  if (!retries.exists) return [];
  return [retries.at('attempts').number() ? traitOf('retries', retries) : 'a retry limit of 0'];
}

function faultTraits(fault: Field): string[] {
  const share = (kind: Field): string => {
    const percent = kind.at('percentage', 'value').number() ?? kind.at('percent').number() ?? 0;
    return percent === 100 ? '' : ` for ${percent}%`;
  };
  const [delay, abort] = [fault.at('delay'), fault.at('abort')];
  const settings = (kind: Field): string =>
    otherTraits(kind, ['percentage', 'percent'])
      .join(', ')
      .replace(/^(fixedDelay|httpStatus) /, '');
  return [
    ...(delay.exists ? [`a delay of ${settings(delay)}${share(delay)}`] : []),
    ...(abort.exists ? [`an abort with ${settings(abort)}${share(abort)}`] : []),
  ];
}
