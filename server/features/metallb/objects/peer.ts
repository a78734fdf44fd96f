import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf, refOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isAbsent } from '../../../model/snapshot/presence.ts';
import { secretPresence } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { canonicalPeer, IP_FAMILIES, type IpFamily, parseAddress } from '../../bgp/address.ts';
import { parseDuration } from '../../bgp/duration.ts';
import { speakerOf } from '../../bgp/speaker.ts';
import { BASIC_AUTH, secretPassword } from '../../bgp/validate/password.ts';
import { duration, flag, integer, MAX_UINT32, map, oneOf, text, textFor } from '../../bgp/validate/shapes.ts';
import { isConnectTime, MIN_HOLD_SECONDS } from '../../bgp/validate/timers.ts';
import { quoted } from '../../bgp/wording.ts';
import { type Read, Reading, SELECTORS, type Selectors } from './reading.ts';

export interface Peer extends Read {
  /** Its address in canonical form, or its interface. */
  readonly peer: string;
  readonly vrf: string;
  /** Those that its session carries. */
  readonly families: readonly IpFamily[];
  readonly nodeSelectors: Selectors;
  /** In seconds. */
  readonly timers: { readonly hold: number; readonly keepalive: number } | undefined;
  readonly bfdProfile: KubeObject | undefined;
  /** Its password's Secret, or why that cannot be read. Absent also where MetalLB leaves Secrets to frr-k8s. */
  readonly secret: { readonly object: KubeObject } | { readonly gap: Gap } | undefined;
}

const SHAPE = map({
  myASN: integer(0, MAX_UINT32),
  peerASN: integer(0, MAX_UINT32),
  localASN: integer(1, MAX_UINT32),
  dynamicASN: oneOf('internal', 'external', ''),
  peerAddress: text,
  interface: text,
  peerPort: integer(0, 16_384),
  sourceAddress: text,
  routerID: text,
  vrf: text,
  holdTime: duration,
  keepaliveTime: duration,
  connectTime: duration,
  password: textFor(undefined, 'text in quotes'),
  passwordSecret: map({ name: text, namespace: text }),
  bfdProfile: text,
  ebgpMultiHop: flag,
  enableGracefulRestart: flag,
  disableMP: flag,
  dualStackAddressFamily: flag,
  nodeSelectors: SELECTORS,
});

const NOT_NATIVE =
  'bfdProfile connectTime vrf interface dynamicASN localASN enableGracefulRestart disableMP dualStackAddressFamily';

export function readPeer(snapshot: Snapshot, object: KubeObject, profiles: readonly KubeObject[]): Peer {
  const reading = new Reading(object, 'metallb/invalid-peer', SHAPE);
  const { spec } = reading;
  checkSession(reading);
  if (speakerOf(snapshot).backEnd === 'native') checkNative(reading);
  const written = spec.at('peerAddress').text() ?? '';
  const family = spec.at('dualStackAddressFamily').boolean() ? undefined : parseAddress(written)?.family;
  const details = {
    peer: canonicalPeer(written) || (spec.at('interface').text() ?? ''),
    vrf: spec.at('vrf').text() ?? '',
    families: family ? [family] : IP_FAMILIES,
    nodeSelectors: reading.selectors(spec.at('nodeSelectors')),
    timers: readTimers(reading),
    bfdProfile: readProfile(snapshot, reading, profiles),
    secret: readSecret(snapshot, reading),
  };
  return { ...reading.result(), ...details };
}

function checkSession(reading: Reading): void {
  const { spec } = reading;
  if (!spec.at('myASN').value) reading.fault(spec.at('myASN'), 'myASN is missing or 0.');
  for (const [first, second] of [
    ['peerASN', 'dynamicASN'],
    ['peerAddress', 'interface'],
  ] as const) {
    const [hasFirst, hasSecond] = [!!spec.at(first).value, !!spec.at(second).value];
    const both = hasFirst ? `both ${first} and ${second} are` : `neither ${first} nor ${second} is`;
    if (hasFirst === hasSecond) reading.fault(spec.at(first), `${both} set. Give exactly one.`);
  }
  for (const key of ['peerAddress', 'sourceAddress', 'routerID']) {
    const written = spec.at(key).text();
    if (written && !parseAddress(written))
      reading.fault(spec.at(key), `${key} ${quoted(written)} is not an IP address.`);
  }
  if (spec.at('ebgpMultiHop').boolean() && spec.at('peerASN').value === spec.at('myASN').value)
    reading.fault(spec.at('ebgpMultiHop'), 'ebgpMultiHop is set for a peer in the nodes’ own AS.');
}

function checkNative(reading: Reading): void {
  const { spec } = reading;
  const keys = NOT_NATIVE.split(' ').filter((key) => spec.at(key).value);
  if (parseDuration(spec.at('keepaliveTime').text() ?? '')) keys.push('keepaliveTime');
  for (const key of keys)
    reading.fault(spec.at(key), `${key} is set, which the native back end does not support.`, 'metallb/unsupported');
}

function readTimers(reading: Reading): Peer['timers'] {
  const { spec } = reading;
  const secondsOf = (key: string): number | undefined => {
    const written = spec.at(key).text();
    const seconds = parseDuration(written ?? '');
    if (written !== undefined && seconds === undefined)
      reading.fault(spec.at(key), `${key} ${quoted(written)} is not a duration such as 90s or 1m30s.`);
    return seconds;
  };
  const connect = secondsOf('connectTime');
  if (connect !== undefined && !isConnectTime(connect))
    reading.fault(spec.at('connectTime'), 'connectTime must be 1 to 65535 whole seconds.');

  // The conversion from v1beta1 turns a timer that is left out into zero.
  const unset = spec.object.apiVersion.endsWith('/v1beta1') ? 0 : undefined;
  const [givenHold, givenKeepalive] = [secondsOf('holdTime') ?? unset, secondsOf('keepaliveTime') ?? unset];
  if (givenHold === undefined && givenKeepalive === undefined) return undefined;
  const hold = givenHold ?? (givenKeepalive ?? 0) * 3;
  const keepalive = givenKeepalive ?? hold / 3;
  if (Math.trunc(hold) !== 0 && hold < MIN_HOLD_SECONDS) {
    const field = spec.at(givenHold === undefined ? 'keepaliveTime' : 'holdTime');
    reading.fault(field, `the hold time comes to ${hold}s, but must be 0 or at least ${MIN_HOLD_SECONDS}s.`);
  } else if (keepalive > hold) {
    reading.fault(spec.at('keepaliveTime'), `the keepalive of ${keepalive}s is longer than the hold time of ${hold}s.`);
  }
  return { hold, keepalive };
}

function readProfile(snapshot: Snapshot, reading: Reading, profiles: readonly KubeObject[]): KubeObject | undefined {
  const field = reading.spec.at('bfdProfile');
  const profile = profiles.find(({ metadata }) => metadata.name === field.text());
  const names = profiles.map(({ metadata }) => metadata.name);
  if (field.text() && !profile) reading.missing(snapshot, field, Kind.BfdProfile, 'BFDProfile', names);
  return profile;
}

function readSecret(snapshot: Snapshot, reading: Reading): Peer['secret'] {
  const { spec } = reading;
  const field = spec.at('passwordSecret', 'name');
  const [name, namespace] = [field.text(), namespaceOf(spec.object)];
  if (!name) return undefined;
  if (spec.at('password').value) reading.fault(field, 'both password and passwordSecret are set. Keep one.');
  if (speakerOf(snapshot).passesSecretsThrough) return undefined;
  // MetalLB ignores passwordSecret.namespace.
  const object = snapshot.get(Kind.Secret, namespace, name);
  if (object && !object.sops) {
    const isBasicAuth = Field.of(object, 'type').text() === BASIC_AUTH;
    const fault = isBasicAuth ? 'has no key "password"' : `is not of type ${BASIC_AUTH}`;
    if (!isBasicAuth || !secretPassword(object)) reading.fault(field, `Secret ${namespace}/${name} ${fault}.`);
    return { object };
  }
  // A repository that does not even hold the speaker is likely to keep its Secrets elsewhere.
  const { state } = secretPresence(snapshot, namespace, name);
  const isExpectedHere = state === 'UNSEEN' && speakerOf(snapshot).daemonSet !== undefined;
  if (state === 'MISSING' || (isExpectedHere && isAbsent(snapshot, Kind.Secret, namespace, name))) {
    reading.fault(field, `Secret ${namespace}/${name} does not exist.`, 'metallb/reference-not-found');
    return undefined;
  }
  const reason = `The password of ${describeObject(spec.object)} is in Secret ${namespace}/${name}, which cannot be read here.`;
  return { gap: { cause: 'NOT_READ', reason, object: refOf(spec.object), path: field.path } };
}

/** `10.0.0.1`, or `10.0.0.1 in VRF red`. */
export function describePeer({ peer, vrf }: Peer): string {
  return vrf ? `${peer} in VRF ${vrf}` : peer;
}
