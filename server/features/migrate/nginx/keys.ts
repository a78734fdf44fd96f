// The keys of the ConfigMap that change answers, and that no table shows.

import { describeObject } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import { CATCH_ALL } from '../../routes/apis/ingress/nginx/ingresses.ts';
import { describeSetting, isOff, isOn, type Setting, type Settings } from '../../routes/apis/ingress/nginx/settings.ts';
import { booleanOf, itemsOf } from '../../routes/apis/ingress/nginx/values.ts';
import { responseHeaderTrait } from '../../routes/table/traits.ts';
import type { HostTable } from '../../routes/table/types.ts';
import { type Task, taskAt } from '../task.ts';
import type { NginxHost } from './hosts.ts';

/** What each does that no route can. Like the annotations of the same sort, they stand beside the verdict. */
const EFFECTS: readonly (readonly [keys: RegExp, effect: string])[] = [
  [
    /^use-proxy-protocol$/,
    'nginx expects the PROXY protocol. A Gateway fails every request of a load balancer that speaks it, unless it is told to expect it too.',
  ],
  [
    /^(enable-real-ip|use-forwarded-headers|forwarded-for-header|proxy-real-ip-cidr|compute-full-forwarded-for)$/,
    'Backends get the caller’s address as a proxy before nginx tells it. A Gateway must be told to trust that proxy.',
  ],
  [
    /^ssl-(protocols|ciphers|ecdh-curve)$/,
    'This decides which clients can connect over TLS. A Gateway has its own defaults.',
  ],
  [
    /^(proxy-body-size|large-client-header-buffers|http2-max-(field|header)-size)$/,
    'This decides how large a request may be. A Gateway has its own limits, or none.',
  ],
  [
    /^proxy-(cookie-(path|domain)|redirect-(from|to))$/,
    'nginx rewrites `Set-Cookie` or `Location`. The routes do not.',
  ],
  [/^global-auth-(method|request-redirect)$/, 'The login is asked in this way by nginx, and not by a Gateway.'],
];

export function effectOfKey(key: string, { value }: Setting): string | undefined {
  return booleanOf(value) === false ? undefined : EFFECTS.find(([keys]) => keys.test(key))?.[1];
}

/** The key by which nginx passes on a header with `_` in its name. */
export function underscoresKeptBy({ keys }: Settings): Setting | undefined {
  if (isOn(keys, 'enable-underscores-in-headers')) return keys.get('enable-underscores-in-headers');
  return isOff(keys, 'ignore-invalid-headers') ? keys.get('ignore-invalid-headers') : undefined;
}

/** `news` are the host's tables on the Gateway. */
export function tasksOfKeys(host: NginxHost, news: readonly HostTable[]): Task[] {
  const { settings } = host.controller;
  const { keys } = settings;
  const task = (setting: Setting | undefined, fact: string, remedy: string, isGuard = false): Task[] =>
    setting ? [taskAt(setting.field, `${capitalised(describeSetting(setting))} ${fact}.`, remedy, isGuard)] : [];
  const underscores = underscoresKeptBy(settings);
  const losesUnderscores = news.some(({ strictness }) => strictness && strictness.underscoreHeaders !== 'KEEP');
  const isHidden = (name: string): boolean =>
    news
      .flatMap(({ rows }) => rows)
      .every(({ rule }) => rule.action.type !== 'forward' || rule.traits.includes(removalOf(name)));
  return [
    ...task(
      losesUnderscores ? underscores : undefined,
      'lets headers with `_` in their names through, and the Gateway refuses or drops them',
      'Set `headers.withUnderscoresAction: Allow` in the ClientTrafficPolicy of the Gateway, and in that of any listener.',
    ),
    ...(underscores ? host.ingresses : []).flatMap(({ inForce, isCanary, object }) =>
      task(
        isCanary && inForce.get('canary-by-header')?.value.includes('_') ? inForce.get('canary-by-header') : undefined,
        `of ${describeObject(object)} names a header with \`_\`, and the written rule tests only its spelling with \`-\``,
        'Repeat the rule for the name with `_`.',
      ),
    ),
    ...task(
      itemsOf(keys.get('hide-headers')?.value).every(isHidden) ? undefined : keys.get('hide-headers'),
      'takes headers out of every answer',
      'Remove them with a ResponseHeaderModifier filter on each rule.',
    ),
    ...task(
      host.host === CATCH_ALL && isOn(keys, 'ssl-reject-handshake') && news.some(({ scheme }) => scheme === 'https')
        ? keys.get('ssl-reject-handshake')
        : undefined,
      'refuses TLS for the names that no Ingress has',
      'Take the rules with no host off the HTTPS listener.',
    ),
    ...task(
      keys.get('bind-address'),
      'keeps nginx to some of its addresses',
      'Check that the Gateway can be reached only from the same networks.',
    ),
  ];
}

function removalOf(name: string): string {
  return responseHeaderTrait({ type: 'remove', name: name.toLowerCase() });
}
