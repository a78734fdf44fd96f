// A host's two tables at one controller. Every server listens on both ports, whether or not it has a certificate.

import { Field } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { bestPattern } from '../../../../../model/kube/hosts.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { USUAL_PORT } from '../../../request.ts';
import { reasonAt } from '../../../table/reasons.ts';
import type { DeliveryReason, HostTable, Influence } from '../../../table/types.ts';
import { httpsRedirectCause, trustsForwardedHeaders } from './answers.ts';
import { certificateFor, certificateObstacles } from './certificates.ts';
import { controllerNamed, isImitated, type NginxController } from './controllers.ts';
import { CATCH_ALL } from './ingresses.ts';
import { leftOutAt } from './left-out.ts';
import { type Offload, offloadAt } from './load-balancers.ts';
import { loadFaultsOf } from './load-faults.ts';
import { CRITERIA } from './matching.ts';
import { aliasesIn, aliasSettingOf, chooseServer, type Way, wwwSettingOf } from './names.ts';
import { regexInfluence, rowsOf, withMore, wwwRow } from './rows.ts';
import { type Server, serverOf } from './servers.ts';
import type { Settings } from './settings.ts';
import type { Site } from './steps.ts';
import { itemsOf } from './values.ts';

export const tablesAt = derive((snapshot, id: string, host: string): readonly HostTable[] => {
  const [name, way, doubt] = chooseServer(snapshot, id, host);
  const [controller, server] = [controllerNamed(snapshot, id), serverOf(snapshot, id, name)];
  if (!controller || !server) return [];
  const certificate = certificateFor(snapshot, id, host);
  const leftOut = [...new Set([host, name])].flatMap((it) => leftOutAt(snapshot, id, it));
  const www = way === 'WWW' ? wwwSettingOf(server) : undefined;
  const offload = offloadAt(snapshot, id);
  const shared = [...aliasInfluence(server, way), ...freezeInfluence(snapshot, id)];

  return (['http', 'https'] as const).map((scheme) => {
    const site = { snapshot, controller, server, scheme, certificate };
    const rows = (www ? [wwwRow(site, www)] : rowsOf(site)).map((row) => withMore(row, [], shared));
    const isIdle = name === CATCH_ALL && rows.every(({ rule }) => rule.probe) && leftOut.length === 0;
    const offloaded = scheme === 'https' ? offload : undefined;
    return {
      entry: controller.entry,
      scheme,
      port: USUAL_PORT[scheme],
      servicePorts: [],
      virtualHost: way === 'HOST' ? name : (bestPattern(aliasesIn(aliasSettingOf(server)), host) ?? host),
      rows,
      criteria: CRITERIA,
      matchesDecodedPath: true,
      forwardedHeaders: forwardedHeadersOf(controller.settings),
      isLastResort: name === CATCH_ALL && way === 'HOST',
      ...(scheme === 'https' && (offloaded ? { obstacles: [certificateOfOffload(offloaded)] } : overTls(site, rows))),
      leftOut,
      influences: [...shared, ...regexInfluence(server)],
      assumptions: assumptionsAbout(controller),
      unknown:
        doubt ??
        (isIdle ? undefined : (doubtAbout(snapshot, controller) ?? (offloaded && doubtBehind(offloaded, site, rows)))),
    };
  });
});

/** Why nginx keeps whichever table it had loaded last, as a sentence. */
export function whyFrozen(snapshot: Snapshot, id: string): string | undefined {
  return freezeInfluence(snapshot, id)[0]?.reason;
}

function freezeInfluence(snapshot: Snapshot, id: string): Influence[] {
  return loadFaultsOf(snapshot, id)
    .slice(0, 1)
    .map(({ field, cause }) => ({
      origin: field,
      reason: `nginx cannot load its table, so every host stays as it was last loaded: in ${describeObject(field.object)}, ${cause}.`,
    }));
}

function aliasInfluence(server: Server, way: Way): Influence[] {
  const setting = way === 'ALIAS' ? aliasSettingOf(server) : undefined;
  if (!setting) return [];
  const reason = `The server-alias of ${describeObject(setting.field.object)} makes this another name for ${server.host}.`;
  return [{ origin: setting.field, reason }];
}

function overTls(site: Site, rows: HostTable['rows']): Pick<HostTable, 'obstacles' | 'isIncidental'> {
  const { snapshot, controller, server, certificate } = site;
  const owner = server.members[0]?.object ?? controller.evidence;
  const isMeant =
    certificate !== undefined ||
    controller.settings.flags.has('default-ssl-certificate') ||
    server.locations.some((location) => httpsRedirectCause(site, location)) ||
    needsHandshake(site, rows);
  return {
    obstacles: owner ? certificateObstacles(snapshot, controller, certificate, Field.of(owner, 'spec')) : [],
    isIncidental: !isMeant,
  };
}

function needsHandshake({ server }: Site, rows: HostTable['rows']): boolean {
  return (
    server.members.some(({ inForce }) => inForce.has('ssl-passthrough')) ||
    rows.some(({ interceptors }) => interceptors?.some(({ guard }) => guard === 'CLIENT_CERTIFICATE'))
  );
}

function certificateOfOffload({ origin, fact }: Offload): DeliveryReason {
  return reasonAt('REACHES', 'CERTIFICATE', origin, `${fact}. Its certificate is taken to cover the host.`);
}

/** The rows are those for TLS that ends at nginx. They hold unless nginx looks at the scheme or at the handshake. */
function doubtBehind({ fact, isPlain, tellsScheme }: Offload, site: Site, rows: HostTable['rows']): string | undefined {
  if (needsHandshake(site, rows)) return `${fact}, and the host’s settings need the caller’s own handshake.`;
  if (!isPlain || !site.server.locations.some((location) => httpsRedirectCause(site, location))) return undefined;
  if (!trustsForwardedHeaders(site.controller.settings))
    return `${fact}. nginx takes these requests for plain HTTP, and may redirect them to HTTPS without end.`;
  return tellsScheme
    ? undefined
    : `${fact}. Unless that sets X-Forwarded-Proto, nginx redirects these requests to HTTPS without end.`;
}

function forwardedHeadersOf(settings: Settings): HostTable['forwardedHeaders'] {
  if (!trustsForwardedHeaders(settings)) return undefined;
  return {
    address: settings.keys.get('forwarded-for-header')?.value.toLowerCase() ?? 'x-forwarded-for',
    trusted: itemsOf(settings.keys.get('proxy-real-ip-cidr')?.value ?? '0.0.0.0/0'),
  };
}

function doubtAbout(snapshot: Snapshot, controller: NginxController): string | undefined {
  if (controller.traefik && isImitated(controller)) {
    return `${describeObject(controller.traefik)} serves this class through Traefik’s ingress-nginx provider. The rules are those of ingress-nginx itself, and how Traefik departs from them is not known.`;
  }
  return whyFrozen(snapshot, controller.id) ?? controller.settings.doubt;
}

function assumptionsAbout(controller: NginxController): string[] {
  const { evidence, settings, traefik, installation } = controller;
  if (isImitated(controller)) return [];
  const assumptions = [
    !evidence &&
      'The controller is ingress-nginx. Its IngressClass is not in view, so that goes by names and annotations.',
    !settings.source &&
      !installation?.values &&
      'ingress-nginx has its default settings: its ConfigMap is not in view.',
    installation?.values &&
      `ingress-nginx has the settings that the values of ${describeObject(installation.object)} spell out.`,
    traefik &&
      `The request arrives at ingress-nginx. ${describeObject(traefik)} serves the same Ingresses through Traefik, whose ways are not known.`,
  ];
  return assumptions.filter((it) => typeof it === 'string');
}
