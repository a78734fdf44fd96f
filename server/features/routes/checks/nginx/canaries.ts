import { uniqueBy } from '../../../../../common/collections.ts';
import { controllerOf } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { canaryOn, mainPathOf, whyUnjoined } from '../../apis/ingress/nginx/canaries.ts';
import { censusOf } from '../../apis/ingress/nginx/census.ts';
import { choicesOf, weightOf } from '../../apis/ingress/nginx/forwarding.ts';
import { backendsOf, hostsOf, type NginxIngress, type NginxPath } from '../../apis/ingress/nginx/ingresses.ts';
import { whyLostToCanary } from '../../apis/ingress/nginx/left-out.ts';
import { claimsOf, serverOf } from '../../apis/ingress/nginx/servers.ts';
import { nameOf } from '../../wording.ts';
import { report } from './catalogue.ts';
import { exampleFor, forExample, isOwn, type Subject } from './subject.ts';

const NO_SHARE = 'Its weight is 0, and it names no header or cookie.';

export function checkLostPaths(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  return (ingress.isCanary ? [] : ingress.paths).flatMap((path) => {
    const reason = whyLostToCanary(snapshot, controller.id, path);
    if (!reason) return [];
    return report('nginx/path-lost-to-canary', path.field, {
      subject: path.host + path.text,
      message: `The path \`${path.text}\` of ${nameOf(ingress.object)} is not served. ${reason}${forExample(exampleFor(subject, path))}`,
    });
  });
}

export function checkCanaryIsUsed(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  // A rollout's controller rests its canary at 0 between two releases.
  const isIdle = !takesAShare(ingress) && !controllerOf(ingress.object);
  return (ingress.isCanary ? ingress.paths : []).flatMap((path) => {
    const reason = whyUnjoined(snapshot, controller.id, path) ?? (isIdle ? NO_SHARE : undefined);
    if (!reason) return [];
    return report('nginx/canary-ignored', path.field, {
      subject: path.host + path.text,
      message: `The canary ${nameOf(ingress.object)} takes no share of \`${path.text}\`. ${reason}${forExample(exampleFor(subject, path))}`,
    });
  });
}

export function checkCanaryLeaks(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  const joined = (ingress.isCanary ? ingress.paths : []).flatMap((path) => {
    const upstream = mainPathOf(snapshot, controller.id, path)?.upstream;
    const canary = upstream && canaryOn(snapshot, controller.id, upstream);
    return canary && isOwn(subject, canary.path.ingress) && takesAShare(canary.steeredBy) ? { path, upstream } : [];
  });
  return uniqueBy(joined, ({ upstream }) => upstream).flatMap(({ path, upstream }) => {
    const leaks = unlistedUses(subject, path, upstream);
    if (leaks.length === 0) return [];
    const places = listed(leaks.map(({ host, text }) => host + text));
    return report('nginx/canary-leaks', path.field, {
      subject: upstream,
      message: `The canary ${nameOf(ingress.object)} also takes its share of ${places}, since the same Service and port are used there.${forExample(exampleFor(subject, leaks[0]))}`,
      related: leaks.slice(0, 5).map(({ field }) => field),
    });
  });
}

/** The paths that send to a main upstream, and that no canary of the same Service lists. */
function unlistedUses({ snapshot, controller }: Subject, own: NginxPath, upstream: string): NginxPath[] {
  const { served } = censusOf(snapshot, controller.id);
  const named = served.flatMap(({ paths }) => paths).filter((it) => it.upstream === own.upstream);
  const users = served.filter((it) => backendsOf(it).some((path) => path.upstream === upstream));
  return [...new Set(users.flatMap(hostsOf))]
    .flatMap((host) => serverOf(snapshot, controller.id, host) ?? [])
    .flatMap((server) =>
      claimsOf(server).flatMap(({ sendsAs }) =>
        sendsAs?.upstream === upstream ? { ...sendsAs, host: server.host } : [],
      ),
    )
    .filter(
      ({ host, text, isExact }) => !named.some((it) => it.host === host && it.text === text && it.isExact === isExact),
    );
}

function takesAShare({ inForce, annotations }: NginxIngress): boolean {
  return weightOf(inForce).weight > 0 || choicesOf(inForce).length > 0 || !!annotations.get('canary-weight')?.isOpen;
}
