import semver from 'semver';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';

export const SUPPORT_LEVELS = ['SUPPORTED', 'UNSUPPORTED', 'UNKNOWN'] as const;
export type Support = (typeof SUPPORT_LEVELS)[number];

/** Whether one program on a node can serve a search list beyond the legacy limits. */
export interface VersionVerdict {
  /** As the node reports it. */
  readonly version: string | undefined;
  readonly support: Support;
  readonly reason: string;
  readonly field: Field;
}

const FIRST_ABLE_RUNTIMES: ReadonlyMap<string, { readonly label: string; readonly since: string }> = new Map([
  ['containerd', { label: 'containerd', since: '1.5.6' }],
  ['cri-o', { label: 'CRI-O', since: '1.22' }],
]);

export function judgeRuntime(node: KubeObject): VersionVerdict {
  const field = Field.of(node, 'status', 'nodeInfo', 'containerRuntimeVersion');
  const version = field.text();
  const verdict = (support: Support, reason: string): VersionVerdict => ({ version, support, reason, field });
  if (!version) return verdict('UNKNOWN', 'The node reports no runtime.');

  const [name = '', number = ''] = version.split('://');
  const runtime = FIRST_ABLE_RUNTIMES.get(name);
  if (!runtime) return verdict('UNKNOWN', 'Only the limits of containerd and CRI-O are known.');
  const { label, since } = runtime;
  const release = releaseOf(number);
  if (release && semver.subset(release, `>=${since}`)) return verdict('SUPPORTED', `${label} ${since} or later.`);
  if (release && semver.subset(release, `<${since}`)) {
    return verdict(
      'UNSUPPORTED',
      `${label} before ${since} refuses more than 6 search domains: the pod stays Pending.`,
    );
  }
  return verdict('UNKNOWN', `"${number}" does not tell whether this is ${label} ${since} or later.`);
}

/** `gate` is the feature gate ExpandedDNSConfig, where it is known to be set. A Node does not show it. */
export function judgeKubelet(node: KubeObject, gate: boolean | undefined): VersionVerdict {
  const field = Field.of(node, 'status', 'nodeInfo', 'kubeletVersion');
  const version = field.text();
  const verdict = (support: Support, reason: string): VersionVerdict => ({ version, support, reason, field });
  const release = releaseOf(version ?? '');
  if (!release) {
    return verdict('UNKNOWN', version ? `"${version}" is not a version.` : 'The node reports no kubelet version.');
  }
  if (semver.subset(release, '>=1.28')) return verdict('SUPPORTED', 'From 1.28 the expanded limits always apply.');
  if (semver.subset(release, '<1.22')) {
    return verdict('UNSUPPORTED', 'Up to 1.21 the kubelet cuts the list to 6 domains and 256 characters.');
  }
  if (gate !== undefined) {
    const reason = `The kubelet's configuration turns the gate ExpandedDNSConfig ${gate ? 'on' : 'off'}.`;
    return verdict(gate ? 'SUPPORTED' : 'UNSUPPORTED', reason);
  }
  return semver.subset(release, '>=1.26')
    ? verdict('SUPPORTED', 'In 1.26 and 1.27 the expanded limits apply, unless the gate ExpandedDNSConfig is off.')
    : verdict('UNSUPPORTED', 'From 1.22 to 1.25 the legacy limits apply, unless the gate ExpandedDNSConfig is on.');
}

/**
 * `1.5.6`, or the range `1.5` if no patch is given. What follows is a vendor's mark (`-k3s1`, `+azure`, `~ds1`), not a
 * pre-release. A build that was given no version calls itself 0.0.0.
 */
function releaseOf(text: string): string | undefined {
  const release = /^v?([1-9]\d{0,5}\.\d{1,6}(?:\.\d{1,6})?)(?:$|[-+~_])/.exec(text)?.[1];
  return release && semver.validRange(release) ? release : undefined;
}
