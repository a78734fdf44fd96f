// What the admission webhook refuses.
import { describeObject } from '../../../../../common/object.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import type { Refusal } from '../../apis/ingress/nginx/admission.ts';
import { byAge, type NginxIngress, whyDropped } from '../../apis/ingress/nginx/ingresses.ts';
import { serverOf } from '../../apis/ingress/nginx/servers.ts';
import { nameOf } from '../../wording.ts';
import { report } from './catalogue.ts';
import { removal, respelling } from './fixes.ts';
import { exampleFor, forExample, type Subject } from './subject.ts';

const CODES = {
  PATH: 'nginx/invalid-path',
  PERMISSION: 'nginx/annotation-not-allowed',
  VALUE: 'nginx/invalid-annotation',
} as const;

export function checkRefusals(subject: Subject): Finding[] {
  return subject.ingress.refusals.map((refusal) => findingFor(subject, refusal));
}

export function checkDuplicates(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  const isJudged = ({ annotations }: NginxIngress): boolean => !annotations.has('canary');
  return (isJudged(ingress) ? ingress.paths : []).flatMap((path) => {
    const older = (serverOf(snapshot, controller.id, path.host)?.locations ?? [])
      .flatMap(({ text, claim }) => (text === path.text && claim.path) || [])
      .find((other) => byAge(other.ingress, ingress) < 0 && isJudged(other.ingress));
    if (!older) return [];
    const example = forExample(exampleFor(subject, older), 'With no webhook');
    return report('nginx/duplicate-path', path.field, {
      subject: path.host + path.text,
      message: `ingress-nginx’s webhook refuses ${nameOf(ingress.object)}: ${describeObject(older.ingress.object)} has the path \`${path.text}\` on ${path.host} already.${example}`,
      related: [older.field],
      fixes: removal(path),
    });
  });
}

function findingFor(subject: Subject, { about, field, reason, drops }: Refusal): Finding {
  const { ingress, controller } = subject;
  const path = ingress.paths.find((it) => `${it.field.path},path` === `${field.path}`);
  const annotation = [...ingress.annotations.values()].find((it) => it.field === field);
  const isAssumed = about !== 'VALUE' && !controller.settings.source;
  const example = forExample(
    exampleFor(subject, path ?? ingress.paths[0]),
    whyDropped(ingress) ? 'With no webhook, the controller drops all of it: for example' : 'With no webhook',
  );
  const retyping = path && !drops && ([path.field.at('pathType'), 'ImplementationSpecific'] as const);
  const finding = report(CODES[about], field, {
    subject: annotation?.name ?? `${path?.host}${path?.text}`,
    message: `${isAssumed ? 'With its default settings, ' : ''}ingress-nginx’s webhook refuses ${nameOf(ingress.object)}. ${reason}${example}`,
    fixes: [
      ...(retyping ? fixBySetting('Use ImplementationSpecific', 'nginx matches it just as Prefix.', retyping) : []),
      ...(annotation && about === 'VALUE' ? respelling(ingress, annotation) : []),
    ],
  });
  return isAssumed ? { ...finding, severity: 'INFO' } : finding;
}
