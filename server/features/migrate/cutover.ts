// What it takes to move a host's traffic, once its routes are there.
import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { managerOf } from '../../model/kube/managers.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { TraceRequest } from '../routes/request.ts';
import type { Note } from './nginx/notes.ts';

/** Sends a request to the Gateway, whatever DNS says. Until that has an address, the shell's `$GATEWAY` stands for it. */
export function curlLineFor(snapshot: Snapshot, gateway: string, { url }: TraceRequest): string {
  const [namespace, name = ''] = gateway.split('/');
  const object = snapshot.get(Kind.Gateway, namespace, name);
  const address = object && Field.of(object, 'status', 'addresses', 0, 'value').text();
  const target = address ? quoted(`::${address.includes(':') ? `[${address}]` : address}:`) : '"::$GATEWAY:"';
  return `curl -gi --connect-to ${target} ${quoted(url)}`;
}

/** Where the annotations of cert-manager and external-dns must go, and who has to remove the Ingresses. */
export function cutoverOf(ingresses: readonly KubeObject[], gateway: string): Note[] {
  const notes = ingresses.flatMap((ingress) => [
    ...ofCertManager(ingress, gateway),
    ...ofExternalDns(ingress, gateway),
    ...ofManager(ingress),
  ]);
  return uniqueBy(notes, ({ text }) => text);
}

function ofCertManager(ingress: KubeObject, gateway: string): Note[] {
  const names = annotationsLike(ingress, /^(acme\.)?cert-manager\.io\/|^kubernetes\.io\/tls-acme$/);
  if (names.length === 0) return [];
  const namespace = namespaceOf(ingress);
  const place = gateway.startsWith(`${namespace}/`)
    ? `Put ${listed(names)} on Gateway ${gateway} as the Ingress goes, with cert-manager’s support for the Gateway API turned on.`
    : `Gateway ${gateway} cannot take over ${listed(names)}, since cert-manager serves a Gateway only in its own namespace. Write a Certificate for the same Secret in ${namespace}.`;
  const text = `The Certificate of ${describeObject(ingress)} is deleted with it, and is then not renewed. ${place} An HTTP-01 issuer needs a \`gatewayHTTPRoute\` solver once DNS has moved.`;
  return [{ subject: 'cert-manager', text }];
}

function ofExternalDns(ingress: KubeObject, gateway: string): Note[] {
  const names = annotationsLike(ingress, /^external-dns\./);
  const [ofGateway, ofRoute] = [
    names.filter((it) => it.endsWith('/target`')),
    names.filter((it) => !it.endsWith('/target`')),
  ];
  const places = [
    ...(ofRoute.length > 0 ? [`${listed(ofRoute)} on the HTTPRoute`] : []),
    ...(ofGateway.length > 0 ? [`${listed(ofGateway)} on Gateway ${gateway}`] : []),
  ];
  const text = `For ${describeObject(ingress)}, put ${listed(places)}. If external-dns has the source \`gateway-httproute\`, DNS may move as soon as the routes are applied.`;
  return names.length > 0 ? [{ subject: 'external-dns', text }] : [];
}

function ofManager(ingress: KubeObject): Note[] {
  const manager = managerOf(ingress);
  if (!manager) return [];
  const { labels = {}, annotations = {} } = ingress.metadata;
  const isOfChart = manager.type === 'HELM' || 'helm.sh/chart' in labels;
  const release =
    annotations['meta.helm.sh/release-name'] ??
    (isOfChart ? (labels['app.kubernetes.io/instance'] ?? labels.release) : undefined);
  const maker = release && !manager.name.endsWith(release) ? `Helm release ${release}` : manager.name;
  const text = `${describeObject(ingress)} is made by ${maker}. Once DNS has moved, turn it off there, or it comes back.`;
  return [{ subject: 'Who makes it', text }];
}

function annotationsLike({ metadata }: KubeObject, pattern: RegExp): string[] {
  return sortedUnique(Object.keys(metadata.annotations ?? {}).filter((it) => pattern.test(it))).map(
    (it) => `\`${it}\``,
  );
}

/** For a POSIX shell. */
function quoted(text: string): string {
  return /^[\w:/.-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
