import { type KubeObject, keyOf } from '../../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../../model/claim.ts';
import type { Comparison } from '../../../../../model/effect.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { CONTROLLER_KINDS } from '../../flags.ts';
import { DEFAULTING_KEYS } from './annotations.ts';
import { assignmentOf, controllersIn } from './controllers.ts';
import { type NginxIngress, readNginxIngress } from './ingresses.ts';
import { installationOf } from './installations.ts';
import { doubtAboutProtocol } from './protocols.ts';
import { isNginxConfigMap } from './settings.ts';
import { whyFrozen } from './tables.ts';

/** The keys whose whole effect is in the tables. */
const COMPARED_KEYS = [
  ...DEFAULTING_KEYS,
  'http-redirect-code',
  'no-tls-redirect-locations',
  'no-auth-locations',
  'global-auth-url',
  'block-cidrs',
];

export const nginxClaims: readonly Claim[] = [
  {
    kinds: [Kind.ConfigMap],
    when: isNginxConfigMap,
    analysed: [`data.${COMPARED_KEYS.join('|')}`],
    doubt: hasNoReader,
  },
  { kinds: [Kind.Ingress], doubt: meetsFrozenTable },
  { kinds: [Kind.Ingress], doubt: changesProtocol },
  {
    kinds: CONTROLLER_KINDS,
    when: (workload) => installationOf(workload) !== undefined,
    watched: ['spec.template.spec.containers.*.image'],
    doubt: changesRelease,
  },
];

/** A patch release is upkeep. A minor one brings another nginx, and drops settings and modules. */
function changesRelease({ before, after }: Edit): string | undefined {
  const [was, is] = [before, after].map((it) => it && installationOf(it)?.version?.slice(0, 2).join('.'));
  return before && after && was !== is
    ? `ingress-nginx goes from ${was ?? 'an unknown version'} to ${is ?? 'an unknown version'}. Only how the two check paths and annotations is compared`
    : undefined;
}

function hasNoReader(edit: Edit, { before, after }: Comparison): string | undefined {
  const map = keyOf(versionsOf(edit)[0] as KubeObject);
  const isRead = [before, after]
    .flatMap((side) => controllersIn(side))
    .some(({ settings: { source } }) => source && keyOf(source) === map);
  const hasIngresses = after.list(Kind.Ingress).length > 0;
  return isRead && hasIngresses ? undefined : 'the controller that reads it, or its Ingresses, are not in view';
}

function changesProtocol(edit: Edit, { before, after }: Comparison): string | undefined {
  const read = (side: Snapshot, ingress: KubeObject | undefined): NginxIngress | undefined => {
    const controller = ingress && assignmentOf(side, ingress)?.controller;
    return controller && readNginxIngress(side, ingress, controller.settings);
  };
  const [was, is] = [read(before, edit.before), read(after, edit.after)];
  return was && is && doubtAboutProtocol(after, was, is);
}

function meetsFrozenTable(edit: Edit, { after }: Comparison): string | undefined {
  const isFrozen = versionsOf(edit)
    .flatMap((ingress) => assignmentOf(after, ingress) ?? [])
    .some(({ controller }) => whyFrozen(after, controller.id));
  return isFrozen ? 'that takes no effect for as long as nginx cannot load its table' : undefined;
}
