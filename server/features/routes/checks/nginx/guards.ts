// Guards that shut everyone out, and guards that shut nobody out.
import { uniqueBy } from '../../../../../common/collections.ts';
import type { Origin } from '../../../../../common/field.ts';
import { describeObject, namespaceOf } from '../../../../../common/object.ts';
import type { Finding, Fix } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { describeBadValue } from '../../apis/ingress/nginx/annotations.ts';
import { fixedRedirectOf, httpsRedirectCause } from '../../apis/ingress/nginx/answers.ts';
import { mainPathOf } from '../../apis/ingress/nginx/canaries.ts';
import { certificateFor } from '../../apis/ingress/nginx/certificates.ts';
import { type Denial, denialOf, hostDenialOf, loginLostTo } from '../../apis/ingress/nginx/denials.ts';
import { clientCertificateOf, guardsAt, isAcmePath } from '../../apis/ingress/nginx/guards.ts';
import { byAge, type NginxIngress, type NginxPath } from '../../apis/ingress/nginx/ingresses.ts';
import { type Server, serverOf } from '../../apis/ingress/nginx/servers.ts';
import { GUARD_WORDS, type GuardType } from '../../table/interceptor.ts';
import { nameOf } from '../../wording.ts';
import { report } from './catalogue.ts';
import { annotationField, respelling } from './fixes.ts';
import { anyExample, exampleFor, forExample, isOwn, type Subject, serversOf } from './subject.ts';

export function checkDenials(subject: Subject): Finding[] {
  const { snapshot, ingress } = subject;
  const findingFor = (denial: Denial | undefined, effect: string): Finding[] =>
    denial
      ? [
          report('nginx/location-denied', denial.field, {
            subject: `${denial.field.path.at(-1)}`,
            message: `${effect} ${denial.reason}${anyExample(subject)}`,
            fixes: cureFor(ingress, denial),
          }),
        ]
      : [];
  if (ingress.isCanary) return [];
  const name = nameOf(ingress.object);
  return [
    ...findingFor(denialOf(snapshot, ingress), `Every path of ${name} answers 503.`),
    ...findingFor(
      hostDenialOf(snapshot, ingress),
      `Every host of ${name} answers 403, on the paths of other Ingresses too.`,
    ),
  ];
}

export function checkLogins(subject: Subject): Finding[] {
  const { ingress } = subject;
  const [name, lostTo, secret] = [nameOf(ingress.object), loginLostTo(ingress), ingress.inForce.get('auth-secret')];
  const findings: Finding[] = [];
  if (lostTo) {
    findings.push(
      report('nginx/guard-ignored', lostTo.field, {
        subject: lostTo.name,
        message: `${name} loses its auth-url to a bad value. ${describeBadValue(lostTo)}${anyExample(subject, 'Without that login')}`,
        fixes: respelling(ingress, lostTo),
      }),
    );
  }
  if (secret && !ingress.annotations.has('auth-type')) {
    findings.push(
      report('nginx/guard-ignored', secret.field, {
        subject: 'auth-secret',
        message: `${name} asks for no password, since auth-secret has no auth-type beside it.${anyExample(subject, 'Without one')}`,
        fixes: fixBySetting('Ask for a password', 'Sets auth-type to basic.', [
          annotationField(ingress, 'auth-type'),
          'basic',
        ]),
      }),
    );
  }
  return findings;
}

export function checkCanaryGuards(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  const guardsOn = ({ ingress: owner, text }: NginxPath): { guard?: GuardType | undefined; origin: Origin }[] =>
    guardsAt(controller.settings, owner, text);
  const certificate = ingress.inForce.get('auth-tls-secret')?.field;
  const findings = (ingress.isCanary ? ingress.paths : []).flatMap((path) => {
    const [main, server] = [mainPathOf(snapshot, controller.id, path), serverOf(snapshot, controller.id, path.host)];
    if (!main || !server) return [];
    const hasCertificate = server.members.some(({ inForce }) => inForce.has('auth-tls-secret'));
    const own = [
      ...guardsOn(path),
      ...(certificate && !hasCertificate ? [{ guard: 'CLIENT_CERTIFICATE', origin: certificate } as const] : []),
    ];
    return own.flatMap(({ guard, origin }) =>
      guard && origin.object === ingress.object && !guardsOn(main).some((it) => it.guard === guard)
        ? report('nginx/guard-ignored', origin, {
            subject: guard,
            message: `The canary ${nameOf(ingress.object)} asks for ${GUARD_WORDS[guard]}, but only the guards of ${describeObject(main.ingress.object)} count, which has none such.${forExample(exampleFor(subject, main), 'Without it')}`,
            related: [main.field],
          })
        : [],
    );
  });
  return uniqueBy(findings, (finding) => finding.subject);
}

/** A client certificate is asked for over HTTPS only. */
export function checkPlainHttp(subject: Subject): Finding[] {
  return serversOf(subject).flatMap((server) => {
    const certificate = clientCertificateOf(subject.snapshot, server);
    const asking = server.members.find(({ object }) => object === certificate?.guard.origin.object);
    if (!certificate || !asking || certificate.refusesPlainHttp) return [];
    const open = plainPathsOf(subject, server).find(({ ingress }) =>
      isOwn(subject, byAge(ingress, asking) > 0 ? ingress : asking),
    );
    if (!open) return [];
    const { origin } = certificate.guard;
    return report('nginx/guard-ignored', origin.object === subject.ingress.object ? origin : open.field, {
      subject: server.host,
      message: `${describeObject(asking.object)} asks for a client certificate on ${server.host}, but ${describeObject(open.ingress.object)} serves plain HTTP there, which needs none.${forExample(exampleFor(subject, open, { scheme: 'http' }))}`,
      related: [origin.object === subject.ingress.object ? open.field : origin],
      fixes: fixBySetting('Redirect plain HTTP', `Sets force-ssl-redirect on ${describeObject(open.ingress.object)}.`, [
        annotationField(open.ingress, 'force-ssl-redirect'),
        'true',
      ]),
    });
  });
}

function plainPathsOf({ snapshot, controller }: Subject, server: Server): NginxPath[] {
  if (server.members.some((it) => hostDenialOf(snapshot, it))) return [];
  const certificate = certificateFor(snapshot, controller.id, server.host);
  const site = { snapshot, controller, server, certificate, scheme: 'http' } as const;
  return server.locations
    .filter((it) => !isAcmePath(it.text) && !httpsRedirectCause(site, it) && !fixedRedirectOf(it.claim.inForce))
    .flatMap(({ claim: { sendsAs } }) =>
      sendsAs && !denialOf(snapshot, sendsAs.ingress) ? { ...sendsAs, host: server.host } : [],
    );
}

function cureFor(ingress: NginxIngress, { field }: Denial): Fix[] {
  const annotation = [...ingress.annotations.values()].find((it) => it.field === field);
  if (!annotation) return [];
  const { name, value } = annotation;
  const meant = {
    'auth-url': /^[\w.-]+(:\d+)?(\/|$)/.test(value) && `https://${value}`,
    'auth-tls-secret': !value.includes('/') && `${namespaceOf(ingress.object)}/${value}`,
  }[name];
  return meant
    ? fixBySetting(`Write "${meant}"`, 'Completes the value.', [field, meant])
    : respelling(ingress, annotation);
}
