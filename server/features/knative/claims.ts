import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { type Claim, type Edit, type FieldPattern, versionsOf } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { httpOptionFor, mayHaveUnseenDomain, networkConfig } from './config.ts';
import { OWNER_KINDS, obstaclesOf } from './controllers.ts';
import { isObstacle } from './generation.ts';
import { KOURIER_CONFIG, sharedCertificateOf } from './kourier.ts';
import { CLASS_ANNOTATION, isClusterLocal, Label } from './names.ts';
import { operatorEntries, sectionNamesOf } from './operator.ts';

const UNSEEN_DOMAIN =
  'what that does to public hosts is not known: no config-domain or KnativeServing in view names a domain';
const HARMLESS_CONFIG = ['logging', 'observability', 'tracing', 'autoscaler', 'leader-election'].map(
  (it) => `config-${it}`,
);

/** Keys of a ConfigMap, which the operator may set as well. */
function claimsOnConfig(name: string, keys: FieldPattern, doubt?: Claim['doubt']): Claim[] {
  return [
    {
      kinds: [Kind.ConfigMap],
      when: ({ metadata }) => metadata.name === name,
      analysed: [`data.${keys}`],
      ...(doubt && { doubt }),
    },
    {
      kinds: [Kind.KnativeServing],
      analysed: [`${sectionOf(name)}.${keys}`],
      doubt: (edit, comparison) => dropsWrittenKey(name, edit, comparison) ?? doubt?.(edit, comparison),
    },
  ];
}

function sectionOf(configMap: string): FieldPattern {
  return `spec.config.${sectionNamesOf(configMap).join('|')}`;
}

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
  { kinds: [Kind.KnativeService, Kind.KnativeRoute], analysed: ['spec.traffic'], doubt: changesUnseenHost },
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
  ...claimsOnConfig('config-domain', '*'),
  ...claimsOnConfig('config-network', 'domain-template|tag-template|http-protocol', movesUnseenHosts),
  ...claimsOnConfig('config-features', 'tag-header-based-routing'),
  ...claimsOnConfig(KOURIER_CONFIG, 'certs-secret-name|certs-secret-namespace', swapsCertificate),
  {
    kinds: [Kind.KnativeServing],
    harmless: [...HARMLESS_CONFIG.map(sectionOf), 'spec.high-availability'],
    doubt: installsOrRemoves,
  },
  { kinds: [Kind.ConfigMap], harmless: ['data._example'] },
  {
    kinds: [Kind.ConfigMap],
    when: ({ metadata }) => HARMLESS_CONFIG.includes(metadata.name),
    harmless: ['data'],
  },
];

function isHeldBack({ after: owner }: Edit, { after }: Comparison): string | undefined {
  const [obstacle] = owner ? obstaclesOf(after, owner) : [];
  return obstacle && `it is held back, so its requests may move later: ${obstacle.reason}`;
}

function installsOrRemoves({ before, after }: Edit): string | undefined {
  return before && after
    ? undefined
    : `the operator then ${after ? 'installs' : 'removes'} Knative, which is not modelled`;
}

function changesUnseenHost(edit: Edit, { after }: Comparison): string | undefined {
  const config = networkConfig(after);
  if (isObstacle(config) || !edit.before || !edit.after) return undefined;
  const [was, is] = versionsOf(edit).map((it) =>
    isClusterLocal(it.metadata.labels) ? null : httpOptionFor(it, config),
  );
  return !sameJson(was, is) && mayHaveUnseenDomain(after) ? UNSEEN_DOMAIN : undefined;
}

function movesUnseenHosts(_: Edit, { before, after }: Comparison): string | undefined {
  const publicSettingsIn = (snapshot: Snapshot): unknown => {
    const config = networkConfig(snapshot);
    return isObstacle(config) ? null : [config.httpOption, config.domainTemplateField?.value ?? null];
  };
  const mayBePublic = ({ metadata }: KubeObject): boolean => !isClusterLocal(metadata.labels);
  const isChanged = !sameJson(publicSettingsIn(before), publicSettingsIn(after));
  return isChanged && mayHaveUnseenDomain(after) && after.list(Kind.KnativeRoute).some(mayBePublic)
    ? UNSEEN_DOMAIN
    : undefined;
}

/** The ConfigMap in view may have the key only because the operator wrote it there. */
function dropsWrittenKey(name: string, edit: Edit, { after }: Comparison): string | undefined {
  const configMap = after.get(Kind.ConfigMap, edit.before?.metadata.namespace, name);
  if (!configMap) return undefined;
  const kept = new Map(operatorEntries(edit.after, name));
  const [key] =
    operatorEntries(edit.before, name).find(([it]) => !kept.has(it) && Field.of(configMap, 'data', it).exists) ?? [];
  return key && `whether ${describeObject(configMap)} keeps "${key}" is not known`;
}

function swapsCertificate(_: Edit, { before, after }: Comparison): string | undefined {
  const [was, is] = [sharedCertificateOf(before), sharedCertificateOf(after)];
  return was && is && was !== is ? `what the certificate ${is} covers is not known` : undefined;
}
