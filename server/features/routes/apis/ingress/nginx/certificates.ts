// Which certificate a host has. That decides the redirect to HTTPS, and whether clients accept the connection.
import { Field } from '../../../../../../common/field.ts';
import { describeObject, namespaceOf } from '../../../../../../common/object.ts';
import { secretPresence } from '../../../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { certificateReasons, reasonAt } from '../../../table/reasons.ts';
import type { DeliveryReason } from '../../../table/types.ts';
import type { NginxController } from './controllers.ts';
import { CATCH_ALL } from './ingresses.ts';
import { chooseServer, wildcardOver } from './names.ts';
import { type Server, serverOf } from './servers.ts';

export interface Certificate {
  /** The `tls` of the oldest Ingress for the server that has any. It need not list the host. */
  readonly tls: Field;
  /** The `secretName` of the block for the host. Without it, the controller's default certificate is served. */
  readonly secret: Field | undefined;
  /** The server that it is on: the host's own, that of an alias, or the wildcard one label up. */
  readonly server: string;
}

export function certificateOfServer({ host, members }: Server): Certificate | undefined {
  const tls = members.map(({ object }) => Field.of(object, 'spec', 'tls')).find((it) => it.items().length > 0);
  if (!tls || host === CATCH_ALL) return undefined;
  const blocks = tls.items();
  // What a certificate covers is not read, so one whose block lists no hosts is taken to cover them all.
  const block =
    blocks.find((it) => hostsOfBlock(it).includes(host)) ??
    blocks.find((it) => covers(it, host)) ??
    blocks.find((it) => hostsOfBlock(it).length === 0);
  return { tls, secret: block?.at('secretName').text() ? block.at('secretName') : undefined, server: host };
}

/** nginx looks it up by the request's host, whichever server then takes the request. */
export function certificateFor(snapshot: Snapshot, id: string, host: string): Certificate | undefined {
  const byName = (name: string): Certificate | undefined => {
    const [chosen, way] = chooseServer(snapshot, id, name);
    const server = way !== 'HOST' || chosen === name ? serverOf(snapshot, id, chosen) : undefined;
    const certificate = server && certificateOfServer(server);
    return way === 'HOST' || (certificate && alsoCovers(snapshot, certificate, name)) ? certificate : undefined;
  };
  return byName(host) ?? byName(wildcardOver(host));
}

/** `origin` is where a `tls` block would go. */
export function certificateObstacles(
  snapshot: Snapshot,
  { settings, installation }: NginxController,
  certificate: Certificate | undefined,
  origin: Field,
): DeliveryReason[] {
  const { secret, tls = origin } = certificate ?? {};
  const own = secret && certificateReasons(snapshot, secret, namespaceOf(secret.object), secret.text() ?? '');
  const fallback = settings.flags.get('default-ssl-certificate');
  if (own && !(fallback && own.some(({ status }) => status === 'BLOCKED'))) return own;
  if (fallback)
    return [
      reasonAt('REACHES', 'CERTIFICATE', tls, `The controller’s default certificate, ${fallback}, covers the host.`),
    ];
  const fact = certificate
    ? `The \`tls\` of ${describeObject(tls.object)} names no certificate for the host`
    : 'No Ingress has a certificate for the host';
  return [
    installation && !installation.values
      ? reasonAt('BLOCKED', 'CERTIFICATE', tls, `${fact}, so nginx serves a self-signed one, which clients refuse.`)
      : reasonAt(
          'UNKNOWN',
          'CERTIFICATE',
          tls,
          `${fact}, and whether the controller has a default one is not in view.`,
        ),
  ];
}

export function hostsOfBlock(block: Field): string[] {
  return block
    .at('hosts')
    .texts()
    .map((host) => host.toLowerCase());
}

export function covers(block: Field, host: string): boolean {
  return hostsOfBlock(block).some((it) => it === host || it === wildcardOver(host));
}

function alsoCovers(snapshot: Snapshot, { tls, secret }: Certificate, alias: string): boolean {
  const name = secret?.text();
  if (!name || secretPresence(snapshot, namespaceOf(tls.object), name).state === 'MISSING') return false;
  return tls.items().some((block) => block.at('secretName').text() === name && covers(block, alias));
}
