import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { selectorOfPolicy, validPoliciesIn } from '../../mesh/authorization/binding.ts';
import { peerModesOf } from '../../mesh/mutual-tls.ts';
import { report } from './catalogue.ts';
import { describeSites, isInRoot, proxiesOf, sitesOf } from './sites.ts';

const isOfWorkload = (policy: KubeObject): boolean => Object.keys(selectorOfPolicy(policy)).length > 0;

export function checkOlderPeer(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const isNarrow = isOfWorkload(policy);
  if (isNarrow && isInRoot(snapshot, policy)) return [];
  const all = validPoliciesIn(snapshot, Kind.PeerAuthentication, namespaceOf(policy));
  const own = isNarrow ? sitesOf(snapshot, policy) : [];
  return all
    .slice(0, all.indexOf(policy))
    .filter((older) => isOfWorkload(older) === isNarrow)
    .flatMap((older) => {
      const shared = isNarrow ? sitesOf(snapshot, older).filter((site) => own.includes(site)) : [];
      if (isNarrow && shared.length === 0) return [];
      return report('policy/peer-conflict', Field.of(policy, 'spec'), {
        subject: older.metadata.name,
        message: `${describeObject(policy)} is ignored${isNarrow ? ` for ${describeSites(shared)}` : ''}, as ${describeObject(older)} is older.`,
        related: [Field.of(older, 'spec')],
      });
    })
    .slice(0, 1);
}

export function checkStrictUnderDisable(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const spec = Field.of(policy, 'spec');
  const modes = [
    spec.at('mtls'),
    ...spec
      .at('portLevelMtls')
      .entries()
      .map(([, it]) => it),
  ].map((it) => it.at('mode'));
  const strict = modes.find((mode) => mode.text() === 'STRICT');
  if (!strict || !isOfWorkload(policy)) return [];
  const hit = proxiesOf(snapshot, policy).flatMap((site) => {
    const levels = site.pod && site.proxy !== 'GATEWAY' ? peerModesOf(snapshot, site.pod, undefined) : [];
    const broad = levels.find((mode) => !isOfWorkload(mode.object) && (mode.text() ?? 'UNSET') !== 'UNSET');
    return levels[0]?.object === policy && broad?.text() === 'DISABLE' ? { site, broad } : [];
  });
  const broad = hit[0]?.broad;
  if (!broad) return [];
  return [
    report('policy/strict-under-disable', strict, {
      message: `${describeObject(policy)} lets only mutual TLS reach ${describeSites(hit.map(({ site }) => site))}, but ${describeObject(broad.object)} makes every caller send plain text.`,
      related: [broad],
    }),
  ];
}
