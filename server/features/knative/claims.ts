import type { Claim, Edit } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { OWNER_KINDS, obstaclesOf } from './controllers.ts';
import { KOURIER_CONFIG, sharedCertificateOf } from './kourier.ts';
import { CLASS_ANNOTATION, Label } from './names.ts';

const configMap = (name: string): Pick<Claim, 'kinds' | 'when'> => ({
  kinds: [Kind.ConfigMap],
  when: ({ metadata }) => metadata.name === name,
});

export const knativeClaims: readonly Claim[] = [
  {
    kinds: OWNER_KINDS,
    analysed: [
      `metadata.labels[${Label.visibility}]`,
      `metadata.annotations[${CLASS_ANNOTATION}|networking.knative.dev/ingress-class]`,
      'metadata.annotations[networking.knative.dev/httpOption|networking.knative.dev/http-protocol]',
    ],
    doubt: isHeldBack,
  },
  {
    kinds: [...OWNER_KINDS, Kind.KnativeConfiguration, Kind.KnativeRevision],
    withWhole: ['metadata.labels|annotations[serving.knative.dev/*|networking.internal.knative.dev/*]'],
  },
  { kinds: [Kind.KnativeService, Kind.KnativeRoute], analysed: ['spec.traffic'] },
  {
    kinds: [Kind.KnativeService, Kind.KnativeConfiguration],
    analysed: ['spec.template.metadata.name'],
    harmless: ['spec.template.spec.containerConcurrency', 'spec.template.metadata.creationTimestamp'],
    withWhole: ['spec.template.spec.*imeoutSeconds'],
    defaults: { 'spec.template.spec.timeoutSeconds': 300 },
  },
  { kinds: [Kind.KnativeRevision], harmless: ['spec.containerConcurrency'], withWhole: ['spec.*imeoutSeconds'] },
  { kinds: [Kind.DomainMapping], analysed: ['spec.ref'], withWhole: ['spec.tls'] },
  { kinds: [Kind.ClusterDomainClaim], analysed: ['spec.namespace'] },
  {
    kinds: [Kind.KnativeIngress],
    analysed: ['spec.rules|httpOption', 'spec.tls.*.hosts'],
    withWhole: ['spec.tls.*.secretName|secretNamespace'],
  },
  { ...configMap('config-domain'), analysed: ['data'] },
  { ...configMap('config-network'), analysed: ['data.domain-template|tag-template|http-protocol'] },
  { ...configMap('config-features'), analysed: ['data.tag-header-based-routing'] },
  {
    ...configMap(KOURIER_CONFIG),
    analysed: ['data.certs-secret-name|certs-secret-namespace'],
    doubt: swapsCertificate,
  },
  { kinds: [Kind.ConfigMap], harmless: ['data._example'] },
  {
    kinds: [Kind.ConfigMap],
    when: ({ metadata }) => /^config-(logging|observability|tracing|autoscaler|leader-election)$/.test(metadata.name),
    harmless: ['data'],
  },
];

function isHeldBack({ after: owner }: Edit, { after }: Comparison): string | undefined {
  const [obstacle] = owner ? obstaclesOf(after, owner) : [];
  return obstacle && `it is held back, so its requests may move later: ${obstacle.reason}`;
}

function swapsCertificate(_: Edit, { before, after }: Comparison): string | undefined {
  const [was, is] = [sharedCertificateOf(before), sharedCertificateOf(after)];
  return was && is && was !== is ? `what the certificate ${is} covers is not known` : undefined;
}
