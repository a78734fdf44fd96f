// The hosts that ingress-nginx serves, each with its two tables.
import { UserError } from '../../../../common/errors.ts';
import { type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { didYouMean, listed, sortedUnique } from '../../../../common/text.ts';
import { secretPresence } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { censusOf, ingressesNaming } from '../../routes/apis/ingress/nginx/census.ts';
import { certificateFor, hostsOfBlock } from '../../routes/apis/ingress/nginx/certificates.ts';
import { controllersIn, type NginxController } from '../../routes/apis/ingress/nginx/controllers.ts';
import { CATCH_ALL, type NginxIngress, whyDropped } from '../../routes/apis/ingress/nginx/ingresses.ts';
import { chooseServer, furtherNamesIn, isPattern, wildcardOver } from '../../routes/apis/ingress/nginx/names.ts';
import { tablesAt } from '../../routes/apis/ingress/nginx/tables.ts';
import { parseHostPattern } from '../../routes/request.ts';
import { ordinaryRows } from '../../routes/table/rows.ts';
import type { HostTable } from '../../routes/table/types.ts';
import { isHostname } from '../write/actions.ts';
import type { Certificate } from '../write/gateway.ts';
import { slugOf } from '../write/names.ts';

export interface NginxHost {
  readonly host: string;
  readonly controller: NginxController;
  /** Empty where the controller drops every Ingress for the host, or where that is no hostname. */
  readonly tables: readonly HostTable[];
  /** All that name it or have a say in its tables. */
  readonly ingresses: readonly NginxIngress[];
  /** Undefined where nginx has only its self-signed one, or one that is not in view. */
  readonly certificate: Certificate | undefined;
}

export interface Scope {
  readonly ingressClass?: string | undefined;
  /** The hosts of this namespace's Ingresses. Each host moves whole, with the paths of other namespaces. */
  readonly ingressNamespace?: string | undefined;
  readonly hosts?: readonly string[] | undefined;
}

export function nginxHostsIn(snapshot: Snapshot, scope: Scope): NginxHost[] {
  const wanted = new Set(scope.hosts?.map(parseHostPattern));
  const named = controllersOf(snapshot, scope.ingressClass).flatMap((controller) =>
    namesAt(snapshot, controller).map((host) => ({ host, controller })),
  );
  const known = new Set(named.map(({ host }) => host));
  for (const host of wanted) {
    if (!known.has(host))
      throw new UserError('NOT_FOUND', `ingress-nginx serves no host ${host}.${didYouMean(host, known)}`);
  }
  return named
    .filter(({ host }) => wanted.size === 0 || wanted.has(host))
    .map(({ host, controller }) => nginxHostOf(snapshot, controller, host))
    .filter(
      ({ ingresses }) =>
        !scope.ingressNamespace || ingresses.some(({ object }) => namespaceOf(object) === scope.ingressNamespace),
    );
}

/** Whether a route can have this hostname. Files may hold a stand-in such as `<your domain>`. */
export function isRoutable(host: string): boolean {
  return host === CATCH_ALL || isHostname(host.replace(/^\*\./, ''));
}

/** The class that stands for a controller. It is empty for Ingresses with none. */
export function classOf({ entry }: NginxController): string {
  return entry.gateway.slice('ingress:'.length);
}

export function ingressClassesIn(snapshot: Snapshot): string[] {
  return sortedUnique(controllersIn(snapshot).map(classOf)).filter(Boolean);
}

/** What a listener is given where the host has no certificate, until someone makes it. */
export function certificateToMake({ host, tables }: NginxHost): Certificate {
  const owner: KubeObject | undefined = tables.flatMap(ordinaryRows)[0]?.owner;
  return { secret: { namespace: owner ? namespaceOf(owner) : 'default', name: `${slugOf(host)}-tls` }, hostname: host };
}

function controllersOf(snapshot: Snapshot, ingressClass: string | undefined): readonly NginxController[] {
  const all = controllersIn(snapshot);
  const chosen = all.filter(({ classNames }) => !ingressClass || classNames.includes(ingressClass));
  if (chosen.length > 0 || !ingressClass) return chosen;
  const names = listed(ingressClassesIn(snapshot), 'and', 20) || 'none';
  throw new UserError('NOT_FOUND', `ingress-nginx has no class ${ingressClass}. Its classes in view: ${names}.`);
}

function namesAt(snapshot: Snapshot, { id }: NginxController): string[] {
  const { members, naming } = censusOf(snapshot, id);
  const dropped = [...naming].flatMap(([host, own]) => (own.some(whyDropped) ? host : []));
  const further = [...furtherNamesIn(snapshot, id).keys()].filter((name) => !isPattern(name));
  const hasCatchAll = tablesAt(snapshot, id, CATCH_ALL).some((table) => ordinaryRows(table).length > 0);
  return sortedUnique([...members.keys(), ...dropped, ...further, ...(hasCatchAll ? [CATCH_ALL] : [])]);
}

function nginxHostOf(snapshot: Snapshot, controller: NginxController, host: string): NginxHost {
  const { id } = controller;
  const [server, way] = chooseServer(snapshot, id, host);
  const isServed = server === host || way !== 'HOST';
  const ingresses = [
    ...new Set([host, ...(isServed ? [server] : [])].flatMap((it) => ingressesNaming(snapshot, id, it))),
  ];
  // One listener with a bad name would make the API server refuse the Gateway of all hosts.
  const tables = isServed && isRoutable(host) ? tablesAt(snapshot, id, host) : [];
  return { host, controller, tables, ingresses, certificate: certificateOf(snapshot, controller, host) };
}

function certificateOf(snapshot: Snapshot, { id, settings }: NginxController, host: string): Certificate | undefined {
  const [namespace = '', name] = settings.flags.get('default-ssl-certificate')?.split('/') ?? [];
  const usual = name ? { secret: { namespace, name }, hostname: '*' } : undefined;
  const { secret: field, tls } = certificateFor(snapshot, id, host) ?? {};
  if (!field || !tls) return usual;
  const secret = { namespace: namespaceOf(field.object), name: field.text() ?? '' };
  if (usual && secretPresence(snapshot, secret.namespace, secret.name).state === 'MISSING') return usual;
  const names = tls
    .items()
    .filter((block) => block.at('secretName').text() === secret.name)
    .flatMap(hostsOfBlock);
  return { secret, hostname: names.includes(wildcardOver(host)) ? wildcardOver(host) : host };
}
