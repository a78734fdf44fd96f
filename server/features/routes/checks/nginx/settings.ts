import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { isSnippet } from '../../apis/ingress/nginx/annotation-types.ts';
import { certificateOfServer, covers, hostsOfBlock } from '../../apis/ingress/nginx/certificates.ts';
import { whyIgnored } from '../../apis/ingress/nginx/notes.ts';
import { nameOf } from '../../wording.ts';
import { report } from './catalogue.ts';
import { annotationField, respelling } from './fixes.ts';
import { anyExample, exampleFor, forExample, type Subject, serversOf } from './subject.ts';

export function checkAnnotations(subject: Subject): Finding[] {
  const { snapshot, controller, ingress } = subject;
  return [...ingress.annotations.values()].flatMap((annotation) => {
    const { name, field } = annotation;
    // A snippet that is not allowed is refused, which says more.
    const reason =
      isSnippet(name) && annotation.type ? undefined : whyIgnored(snapshot, controller.id, ingress, annotation);
    if (!reason) return [];
    const lacksCanary = !annotation.ignored && name.startsWith('canary-');
    return report('nginx/ignored-annotation', field, {
      subject: name,
      message: `An annotation of ${nameOf(ingress.object)} does not do what it says. ${reason}${anyExample(subject, 'As it stands')}`,
      fixes: lacksCanary
        ? fixBySetting('Make it a canary', 'Sets canary to "true".', [annotationField(ingress, 'canary'), 'true'])
        : respelling(ingress, annotation),
    });
  });
}

export function checkCertificates(subject: Subject): Finding[] {
  const { ingress } = subject;
  return serversOf(subject).flatMap((server) => {
    const { host } = server;
    const tls = certificateOfServer(server)?.tls;
    const blocks = tls?.object === ingress.object ? tls.items() : [];
    const [first] = blocks;
    if (!tls || !first || blocks.some((block) => covers(block, host) || hostsOfBlock(block).length === 0)) return [];
    const path = ingress.paths.find((it) => it.host === host);
    return report('nginx/default-certificate', tls, {
      subject: host,
      message: `The \`tls\` of ${nameOf(ingress.object)} picks the certificate for ${host}, and does not list it, so HTTPS gets the controller’s default certificate there.${forExample(exampleFor(subject, path, { scheme: 'http' }))}`,
      fixes: fixBySetting(`List ${host}`, 'The certificate in that Secret must then cover it.', [
        first.at('hosts'),
        [...first.at('hosts').texts(), host],
      ]),
    });
  });
}
