// What nginx answers by itself at a location, in the order in which it does. All of it comes before any login.
import { RE2JS } from 're2js';
import { describeObject } from '../../../../../../common/object.ts';
import { capitalised } from '../../../../../../common/text.ts';
import { hasPlaceholder } from '../../../../../model/kube/placeholders.ts';
import type { Action, Condition, Influence, PathRewrite } from '../../../table/types.ts';
import { denialOf } from './denials.ts';
import { isSpared } from './guards.ts';
import { type Location, rewriteAt } from './servers.ts';
import { describeSetting, isOff, isOn, type Setting, type SettingMap, type Settings } from './settings.ts';
import type { Site, Step } from './steps.ts';
import { itemsOf } from './values.ts';

const ORIGIN = /^([a-z][a-z\d+.-]*:\/\/)?(\*\.)?[a-z\d.-]*(:\d+)?$|^\*$/i;

export function answersAt(site: Site, location: Location): Step[] {
  const { ingress, inForce } = location.claim;
  const denial = ingress && denialOf(site.snapshot, ingress);
  if (denial) {
    const reason = `ingress-nginx denies the paths of ${describeObject(ingress.object)}. ${denial.reason}`;
    return [{ action: { type: 'respond', status: 503, reason } }];
  }
  const fixed = fixedRedirectOf(inForce);
  const rewrite = pathRewriteAt(location);
  return [
    ...preflightOf(inForce),
    ...(fixed ? [{ action: redirect(fixed.status, absolute(fixed.setting.value, inForce)) }] : []),
    ...(rewrite && isUrl(rewrite.value) ? [{ action: redirect(302, '{path}{query}', rewrite) }] : []),
    ...httpsRedirectAt(site, location, rewrite),
  ];
}

export function redirect(status: number, url: string, path?: PathRewrite): Action {
  return { type: 'redirect', redirect: { status, url, port: 'usual', path } };
}

/** A `Location` that is a path gains the request's scheme and host. */
export function absolute(url: string, inForce: SettingMap): string {
  return url.startsWith('/') && !isOn(inForce, 'relative-redirects') ? `{scheme}://{host}${url}` : url;
}

export function isUrl(target: string): boolean {
  return /^https?:\/\//.test(target);
}

/** The target replaces the whole path, not the part that matched. */
export function pathRewriteAt({ text, claim }: Location): PathRewrite | undefined {
  const value = rewriteAt(claim.inForce, text)?.value;
  if (value === undefined) return undefined;
  return /\$[1-9]/.test(value) ? { type: 'groups', pattern: `(?i)${text}`, value } : { type: 'full', value };
}

export function fixedRedirectOf(inForce: SettingMap): { setting: Setting; status: number } | undefined {
  const statusOf = (name: string, highest: number, usual: number): number => {
    const status = Number(inForce.get(name)?.value);
    return status >= 300 && status <= highest ? status : usual;
  };
  const [temporal, permanent] = [inForce.get('temporal-redirect'), inForce.get('permanent-redirect')];
  if (!temporal) return permanent && { setting: permanent, status: statusOf('permanent-redirect-code', 308, 301) };
  // A temporal redirect to anything but a URL costs the permanent one as well.
  return /^https?:/i.test(temporal.value)
    ? { setting: temporal, status: statusOf('temporal-redirect-code', 307, 302) }
    : undefined;
}

/** Of the redirects to HTTPS and between www names. */
export function redirectStatusOf({ keys }: Settings): number {
  const status = Number(keys.get('http-redirect-code')?.value);
  return [301, 302, 307].includes(status) ? status : 308;
}

export function trustsForwardedHeaders({ keys }: Settings): boolean {
  return isOn(keys, 'use-forwarded-headers');
}

/** Why a location sends plain HTTP to HTTPS; undefined if it does not. */
export function httpsRedirectCause(
  { controller, certificate, server }: Site,
  location: Location,
): Influence | undefined {
  const { inForce, isBare } = location.claim;
  if (isBare || isSpared(controller.settings, 'no-tls-redirect-locations', location.text)) return undefined;
  const force = inForce.get('force-ssl-redirect');
  if (force && isOn(inForce, 'force-ssl-redirect'))
    return { origin: force.field, reason: `${capitalised(describeSetting(force))} redirects plain HTTP.` };
  if (!certificate || isOff(inForce, 'ssl-redirect')) return undefined;
  const whose = certificate.server === server.host ? 'the host' : `${certificate.server}, and so this host,`;
  const reason = `The \`tls\` of ${describeObject(certificate.tls.object)} gives ${whose} a certificate, so plain HTTP is redirected.`;
  return { origin: certificate.tls, reason };
}

function httpsRedirectAt(site: Site, location: Location, rewrite: PathRewrite | undefined): Step[] {
  const cause = httpsRedirectCause(site, location);
  if (!cause) return [];
  const [{ settings }, { inForce }] = [site.controller, location.claim];
  const isBehindProxy = trustsForwardedHeaders(settings);
  const url = [
    isBehindProxy ? 'https://{forwardedHost}' : 'https://{host}',
    isOn(inForce, 'use-port-in-redirects') ? ':443' : '',
    isOn(inForce, 'preserve-trailing-slash') ? '{uri}' : '{uriLessSlash}',
  ].join('');
  // The rewrite runs first, and fails the request if it leaves no path.
  const mayBeEmpty = rewrite && /^(\$[1-9])+$/.test(rewrite.value);
  const action = redirect(redirectStatusOf(settings), url, mayBeEmpty ? rewrite : undefined);
  const step = { name: 'HTTPS redirect', action, influences: [cause] };
  if (!isBehindProxy) return site.scheme === 'http' ? [step] : [];
  const header = { part: 'header', name: 'x-forwarded-proto' } as const;
  return [
    ...(site.scheme === 'http'
      ? [{ ...step, when: [{ ...header, test: { type: 'present' }, negated: true } as const] }]
      : []),
    { ...step, when: [{ ...header, test: { type: 'exact', value: 'http' } }] },
  ];
}

function preflightOf(inForce: SettingMap): Step[] {
  const origins = isOn(inForce, 'enable-cors') ? originConditions(inForce.get('cors-allow-origin')) : undefined;
  if (!origins) return [];
  return [
    {
      name: 'CORS preflight',
      when: [{ part: 'method', name: '', test: { type: 'exact', value: 'OPTIONS' } }, ...origins],
      action: { type: 'respond', status: 204, reason: 'nginx answers a CORS preflight itself.' },
    },
  ];
}

/** Whether the controller refuses the list, and allows every origin instead. */
export function isBadOriginList({ value }: Setting): boolean {
  return !hasPlaceholder(value) && !itemsOf(value).every((entry) => ORIGIN.test(entry));
}

/** Undefined if no origin is allowed. An entry need only fit the end of the header. */
function originConditions(setting: Setting | undefined): Condition[] | undefined {
  const entries = itemsOf(setting?.value);
  if (!setting || entries.includes('*') || isBadOriginList(setting)) return [];
  const origins = entries.filter((entry) => entry.includes('://') || entry === 'null');
  const choices = origins.map((origin) => origin.split('*').map(RE2JS.quote).join('[a-z\\d-]+'));
  const test = { type: 'regex', value: `(?i).*(?:${choices.join('|')})`, written: origins.join(' or ') } as const;
  return origins.length > 0 ? [{ part: 'header', name: 'origin', test }] : undefined;
}
