// Tuning and defaults that do not carry over. They move no request, so they stand beside the verdict.

import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, namespacedName } from '../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Annotation, DEFAULTING_KEYS } from '../../routes/apis/ingress/nginx/annotations.ts';
import type { NginxController } from '../../routes/apis/ingress/nginx/controllers.ts';
import { isOff } from '../../routes/apis/ingress/nginx/settings.ts';
import { ordinaryRows } from '../../routes/table/rows.ts';
import { serviceBehind } from '../../routes/table/targets.ts';
import type { Dialect } from '../dialect.ts';
import type { Guard, Source } from '../source.ts';
import { adviceOn } from './advice.ts';
import type { NginxHost } from './hosts.ts';
import { effectOfKey } from './keys.ts';

export interface Note {
  /** An annotation's name, or a few words. */
  readonly subject: string;
  readonly text: string;
}

/** Tuning that is written, or that needs a hand. */
const SEEN_TO = /^(cors-|custom-headers$|backend-protocol$)/;
/** Details of a guard that its policy lacks. */
const OF_GUARDS = /^auth-(method|cache-|always-set-cookie|request-redirect|tls-(verify-depth|error-page))/;
const KEYS_SEEN_TO =
  /^(global-auth-(url|signin|response-headers)|no-.*-locations|http-redirect-code|(add|proxy-set)-headers|proxy-read-timeout|block-cidrs|enable-underscores|hide-headers|allow-(snippet|cross)|annotation|strict-validate|global-allowed)/;

const OF_WRITTEN_GUARDS: Readonly<Record<Guard['type'], Note>> = {
  LOGIN_SERVICE: {
    subject: 'The request to the login',
    text: 'Envoy asks it with the caller’s method, `Authorization` and `Cookie`, and sends no `X-Original-URL`. The login is taken to decide alike.',
  },
  PASSWORDS: { subject: 'Passwords', text: 'The new Secret is taken to have the same users. Neither is read.' },
  RANGES: {
    subject: 'The caller’s address',
    text: 'The Gateway is taken to see the address that nginx sees. Check the `externalTrafficPolicy` of its Service.',
  },
  CLIENT_CERTIFICATE: {
    subject: 'Client certificates',
    text: 'The backend no longer gets nginx’s `ssl-client-…` headers.',
  },
};

export function notesOf({ ingresses, tables }: NginxHost, source: Source, dialect: Dialect): Note[] {
  const tuning = ingresses
    .flatMap(({ annotations }) => [...annotations.values()])
    .filter(
      ({ name, type, ignored }) => !ignored && (type?.role === 'TUNING' ? !SEEN_TO.test(name) : OF_GUARDS.test(name)),
    );
  const rows = tables.flatMap(ordinaryRows);
  const guards = dialect.id === 'ENVOY_GATEWAY' ? rows.flatMap((row) => source.guardsOf(row)) : [];
  const hasWildcardOrigin = rows.some((row) =>
    source.settingsOf(row).cors?.allowOrigins.some((it) => it.includes('*.')),
  );
  const ageless = ingresses.filter(({ object, isCanary }) => !isCanary && !object.metadata.creationTimestamp);
  const mattersWhoIsOlder =
    ageless.length > 1 &&
    rows.some(
      ({ influences = [], rule }) =>
        rule.name === 'default backend' || influences.some(({ reason }) => reason.includes('oldest')),
    );
  const paths = ageless.flatMap((it) => it.paths.map(({ host, text, isExact }) => `${host} ${text} ${isExact}`));
  return [
    ...[...groupBy(tuning, ({ name }) => adviceOn(name, dialect) ?? name).values()].map((it) => ofTuning(it, dialect)),
    ...[...new Set(guards.flatMap(({ guard }) => guard?.type ?? []))].map((type) => OF_WRITTEN_GUARDS[type]),
    ...(hasWildcardOrigin
      ? [{ subject: 'cors-allow-origin', text: 'A `*.` stands for one label in nginx, and for several on a Gateway.' }]
      : []),
    ...(mattersWhoIsOlder || new Set(paths).size < paths.length
      ? [
          {
            subject: 'Ages',
            text: 'The oldest Ingress decides some of the host’s requests, and files give no ages. They are taken as made in the same second.',
          },
        ]
      : []),
    ...(tables[0]?.leftOut ?? []).map(({ origin, reason }) => ({
      subject: `Not served today, in ${describeObject(origin.object)}`,
      text: reason,
    })),
  ];
}

/** Annotations that one thing replaces, such as those of a session's cookie, share a note. */
function ofTuning(annotations: readonly Annotation[], dialect: Dialect): Note {
  const [{ name, type }] = annotations as [Annotation];
  const names = sortedUnique(annotations.map((it) => it.name));
  const owners = sortedUnique(annotations.map(({ field }) => namespacedName(field.object)));
  const sentences = [`Set by ${listed(owners)}.`, names.length === 1 && type?.explanation, adviceOn(name, dialect)];
  return { subject: names.join(', '), text: sentences.filter(Boolean).join(' ') };
}

/** The comparison shows only that their requests get 500. */
export function externalNames(snapshot: Snapshot, { tables }: NginxHost, { id }: Dialect): Note[] {
  const services = (id === 'ENVOY_GATEWAY' ? tables : [])
    .flatMap(ordinaryRows)
    .flatMap(({ rule }) => rule.backendRefs.flatMap(({ target }) => serviceBehind(target) ?? []))
    .flatMap(({ namespace, name }) => snapshot.get(Kind.Service, namespace, name) ?? []);
  return [...new Set(services)]
    .filter((it) => Field.of(it, 'spec', 'type').text() === 'ExternalName')
    .map((it) => ({
      subject: describeObject(it),
      text: 'Envoy Gateway does not forward to a Service of the type ExternalName. Name a `Backend` with that `fqdn` in its place.',
    }));
}

/** What holds for all of some controllers' hosts. */
export function defaultsOf(controllers: readonly NginxController[], { id }: Dialect): Note[] {
  if (controllers.length === 0) return [];
  const keys = controllers
    .flatMap(({ settings }) => [...settings.keys])
    .filter(([key]) => !DEFAULTING_KEYS.includes(key) && !KEYS_SEEN_TO.test(key));
  const byEffect = groupBy(keys, ([key, setting]) => effectOfKey(key, setting));
  const namesOf = (some: typeof keys = []): string[] => sortedUnique(some.map(([key]) => key));
  const unwritten = namesOf(byEffect.get(undefined));
  const streams = controllers
    .flatMap(({ settings }) => [...settings.flags.keys()])
    .filter((it) => /^(tcp|udp)-services/.test(it));
  const notes = [
    {
      subject: 'The body limit',
      text: 'nginx refuses a body of more than 1 MB unless told otherwise. A Gateway sets no limit.',
    },
    controllers.some(({ settings }) => !isOff(settings.keys, 'hsts')) && {
      subject: 'HSTS',
      text: 'nginx adds `Strict-Transport-Security` over HTTPS. The routes do not; a ResponseHeaderModifier filter can.',
    },
    {
      subject: 'Timeouts',
      text: `nginx waits 60 seconds between two reads. A Gateway times the whole answer${id === 'ENVOY_GATEWAY' ? ', and Envoy gives up after 15 seconds unless a rule has `timeouts`' : ''}.`,
    },
    {
      subject: 'Retries',
      text: 'nginx tries another pod after an error or a timeout. A Gateway does as its class says.',
    },
    {
      subject: 'nginx’s own headers',
      text: 'nginx sets `X-Real-IP`, `X-Scheme` and `X-Forwarded-Host`. Not every Gateway does.',
    },
    {
      subject: 'The load balancer',
      text: 'The Gateway gets a Service of its own. Its annotations are not copied. If anything else keeps nginx private, such as a Service that is no load balancer or is not in view, do the same there.',
    },
    ...[...byEffect].flatMap(([text, own]) => (text ? { subject: namesOf(own).join(', '), text } : [])),
    unwritten.length > 0 && {
      subject: 'The controller’s ConfigMap',
      text: `Nothing is written for ${listed(unwritten, 'and', unwritten.length)}.`,
    },
    streams.length > 0 && {
      subject: 'TCP and UDP services',
      text: 'They are no hosts, and need TCPRoutes and UDPRoutes.',
    },
  ];
  return notes.filter((note) => note !== false);
}
