import { FRR_SECRET, MASK } from './mask.ts';
import {
  type Fields,
  hiddenValue,
  inEntries,
  isFields,
  METADATA_FIELDS,
  type Path,
  resembles,
  type Spot,
  vendorOf,
} from './spot.ts';

const BGP_KINDS = ['FRRConfiguration', 'FRRNodeState', 'BGPPeer'];

/** The fields of FRRConfiguration and of MetalLB's BGPPeer that hold no password. */
const SHOWN_FIELDS = new Set([
  ...METADATA_FIELDS,
  ...`apiVersion kind metadata labels annotations spec status bgp raw priority rawConfig
    nodeSelector nodeSelectors matchLabels matchExpressions
    routers asn id vrf prefixes imports neighbors address interface dynamicASN localASN port sourceaddress
    passwordSecret holdTime keepaliveTime connectTime ebgpMultiHop bfdProfile enableGracefulRestart disableMP
    dualStackAddressFamily addressFamilies toAdvertise toReceive allowed mode nextHop ipv4 ipv6 withCommunity community
    withLocalPref localPref prefix le ge evpn advertiseVNIs advertiseSVI l2vnis l3vni vni rd importRTs exportRTs
    advertisePrefixes bfdProfiles receiveInterval transmitInterval detectMultiplier echoInterval echoMode passiveMode
    minimumTtl myASN peerASN peerAddress peerPort sourceAddress routerID`.split(/\s+/),
]);

/** Maps whose keys the user or Kubernetes chooses, so that an unknown key is no sign of a password. */
const FREE_FORM = [
  'labels',
  'annotations',
  'matchLabels',
  'matchExpressions',
  'managedFields',
  'ownerReferences',
  'status',
];

export function isBgpKind(kind: unknown): boolean {
  return typeof kind === 'string' && kind.split(/\s+/).some((word) => BGP_KINDS.some((name) => resembles(word, name)));
}

export function isMeantForBgp(object: Fields): boolean {
  return isBgpKind(object.kind) || isOfMetalLb(object);
}

export function isPasswordKey(key: unknown): boolean {
  return resembles(key, 'password') || /^(pass|pwd?)$|pass?w(or)?d$/i.test(`${key}`);
}

/** In the kinds whose fields are listed above, the value of any other field may be a password under a wrong name. */
export function spotsInBgp(object: Fields, path: Path): Spot[] {
  const isListed = isBgpKind(object.kind) && (isOfMetalLb(object) || !vendorOf(object));
  return isListed ? inListed(object, path, true) : inFreeForm(object, path);
}

/** Before 0.13, MetalLB's peers were YAML in a ConfigMap. The ConfigMap `bgpextras` holds FRR commands. */
export function spotsInMetalLbText(text: string, path: Path): Spot[] {
  if (path.at(-2) !== 'data') return [];
  const key = path.at(-1);
  const hasPeers =
    (key === 'config' && text.includes('peer-address:')) || (key === 'extras' && /\bneighbor /.test(text));
  return hasPeers ? inText(text, path) : [];
}

function isOfMetalLb(object: Fields): boolean {
  return (vendorOf(object) ?? '').split('.').some((part) => resembles(part, 'metallb'));
}

function isShownField(key: string): boolean {
  return SHOWN_FIELDS.has(key) || [...SHOWN_FIELDS].some((name) => name.length > 3 && resembles(key, name));
}

function inListed(value: unknown, path: Path, isShown: boolean): Spot[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => inListed(item, [...path, index], isShown));
  if (!isFields(value))
    return isShown || typeof value === 'boolean' ? inText(value, path) : hiddenPassword(value, path);
  const isKnown = (key: string): boolean => isShownField(key) || isPasswordKey(key);
  return inEntries(value, path, isKnown, (key, member, here) => {
    if (isPasswordKey(key)) return hiddenPassword(member, here);
    if (FREE_FORM.includes(key)) return inFreeForm(member, here);
    // `passwordSecret` should be a map that names a Secret, so plain text there is likely the password itself.
    return inListed(member, here, isShownField(key) && !resembles(key, 'passwordSecret'));
  });
}

function inFreeForm(value: unknown, path: Path): Spot[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => inFreeForm(item, [...path, index]));
  if (!isFields(value)) return inText(value, path);
  return Object.entries(value).flatMap(([key, member]) => {
    // Calico's password is a reference to a Secret, and managedFields names the field as "f:password".
    const isPassword = isPasswordKey(key) && !/[/:]/.test(key) && !(isFields(member) && 'secretKeyRef' in member);
    return isPassword ? hiddenPassword(member, [...path, key]) : inFreeForm(member, [...path, key]);
  });
}

function hiddenPassword(value: unknown, path: Path): Spot[] {
  return value === '' ? [] : hiddenValue(value, path);
}

function inText(value: unknown, path: Path): Spot[] {
  if (typeof value !== 'string') return [];
  if (path.at(-2) === 'annotations' && (value === MASK || /^\s*\{/.test(value))) {
    return copyHoldsPassword(value) ? hiddenValue(value, path) : [];
  }
  return value.search(FRR_SECRET) >= 0 ? [{ type: 'FRR_TEXT', path }] : [];
}

/** kubectl, kapp and others keep a JSON copy of the object in an annotation. One that is no JSON may hold anything. */
function copyHoldsPassword(json: string): boolean {
  try {
    const copy = JSON.parse(json);
    return ('spec' in copy ? inListed(copy, [], true) : inFreeForm(copy, [])).length > 0;
  } catch {
    return true;
  }
}
