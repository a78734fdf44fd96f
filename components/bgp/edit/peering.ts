import type { FieldPath } from '@/common/field';
import { sameJson } from '@/common/json';
import { toYaml } from '@/common/yaml/read';
import { listAt, mapAt, scalarAt, withField } from '@/components/editor/form-values';

/** Which neighbour of which router the form shows. */
export interface Place {
  readonly router: number;
  readonly neighbor: number;
}

/** The form's text for one field of the manifest, and the manifest for a new text. */
interface FormField {
  readonly read: (manifest: unknown, place: Place) => string;
  readonly write: (manifest: unknown, place: Place, text: string) => unknown;
}

const ROUTERS: FieldPath = ['spec', 'bgp', 'routers'];
const PROFILES: FieldPath = ['spec', 'bgp', 'bfdProfiles'];
const MATCH_LABELS: FieldPath = ['spec', 'nodeSelector', 'matchLabels'];
const DEFAULT_PROFILE = 'default';

const ofRouter = ({ router }: Place, ...rest: FieldPath): FieldPath => [...ROUTERS, router, ...rest];
const ofNeighbor = (place: Place, ...rest: FieldPath): FieldPath =>
  ofRouter(place, 'neighbors', place.neighbor, ...rest);
const itemsOf = (text: string, separator: RegExp): string[] => [
  ...new Set(
    text
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean),
  ),
];

/** Text that is no number stays text, so that the server can say what is wrong with it. */
function numberOrText(text: string): number | string | undefined {
  return /^\d{1,15}$/.test(text) ? Number(text) : text || undefined;
}

function plain(
  pathOf: (place: Place) => FieldPath,
  parse: (text: string) => unknown = (text) => text || undefined,
): FormField {
  return {
    read: (manifest, place) => scalarAt(manifest, pathOf(place)),
    write: (manifest, place, text) => withField(manifest, pathOf(place), parse(text)),
  };
}

/** Two fields of which a neighbour has one. */
function either(
  first: string,
  second: string,
  isSecond: (text: string) => boolean,
  parse: (text: string) => unknown,
): FormField {
  return {
    read: (manifest, place) =>
      scalarAt(manifest, ofNeighbor(place, first)) || scalarAt(manifest, ofNeighbor(place, second)),
    write: (manifest, place, text) => {
      const [key, other] = isSecond(text) ? [second, first] : [first, second];
      return withField(withField(manifest, ofNeighbor(place, key), parse(text)), ofNeighbor(place, other), undefined);
    },
  };
}

const nodes: FormField = {
  read: (manifest) =>
    Object.entries(mapAt(manifest, MATCH_LABELS))
      .map(([key, value]) => `${key}=${value}`)
      .join(', '),
  write: (manifest, _, text) => {
    const labels = itemsOf(text, /,/)
      .map((item) => item.split(/\s*=\s*(.*)/))
      .map(([key, value = '']) => [key, value]);
    return withField(manifest, MATCH_LABELS, Object.fromEntries(labels));
  },
};

const allowsAll = (manifest: unknown, place: Place, direction: string): boolean =>
  scalarAt(manifest, ofNeighbor(place, direction, 'allowed', 'mode')) === 'all';

const allowedPath = (place: Place): FieldPath => ofNeighbor(place, 'toAdvertise', 'allowed', 'prefixes');

/** A prefix must be both the router's and allowed for the neighbour, so the form keeps the two lists in step. */
const advertised: FormField = {
  read: (manifest, place) =>
    listAt(manifest, allowsAll(manifest, place, 'toAdvertise') ? ofRouter(place, 'prefixes') : allowedPath(place)).join(
      ', ',
    ),
  write: (manifest, place, text) => {
    const wanted: unknown[] = itemsOf(text, /[\s,]/);
    const routerPrefixes = ofRouter(place, 'prefixes');
    if (allowsAll(manifest, place, 'toAdvertise')) return withField(manifest, routerPrefixes, wanted);
    const earlier = listAt(manifest, allowedPath(place));
    const edited = withField(manifest, allowedPath(place), wanted);
    const stillAllowed = placesIn(edited).flatMap((other) => listAt(edited, allowedPath(other)));
    const kept = listAt(edited, routerPrefixes).filter(
      (prefix) => !earlier.includes(prefix) || stillAllowed.includes(prefix),
    );
    const added = wanted.filter((prefix) => !earlier.includes(prefix));
    return withField(edited, routerPrefixes, [...new Set([...kept, ...added])]);
  },
};

const accepted: FormField = {
  read: (manifest, place) => {
    if (allowsAll(manifest, place, 'toReceive')) return 'all';
    const path = ofNeighbor(place, 'toReceive', 'allowed', 'prefixes');
    const describe = (_: unknown, index: number): string => {
      const { prefix = '', ge, le } = mapAt(manifest, [...path, index]);
      return `${prefix}${ge ? ` ge ${ge}` : ''}${le ? ` le ${le}` : ''}`;
    };
    return listAt(manifest, path).map(describe).join(', ');
  },
  write: (manifest, place, text) => {
    const path = ofNeighbor(place, 'toReceive', 'allowed');
    const isAll = text === 'all';
    const withMode = withField(manifest, [...path, 'mode'], isAll ? 'all' : undefined);
    return withField(withMode, [...path, 'prefixes'], isAll ? [] : itemsOf(text, /,/).map(readFilter));
  },
};

function readFilter(text: string): Record<string, unknown> {
  const [, prefix, bounds = ''] = /^(\S+)((?:\s+[gl]e\s+\d{1,3}){0,2})$/.exec(text) ?? [];
  const lengths = [...bounds.matchAll(/([gl]e)\s+(\d+)/g)].map(([, key, length]) => [key, Number(length)]);
  return { prefix: prefix ?? text, ...Object.fromEntries(lengths) };
}

/** Its text is the profile's name, or anything at all to turn BFD on. */
const bfd: FormField = {
  read: (manifest, place) => scalarAt(manifest, ofNeighbor(place, 'bfdProfile')),
  write: (manifest, place, text) => {
    const profiles = listAt(manifest, PROFILES);
    const path = ofNeighbor(place, 'bfdProfile');
    if (text) {
      const withProfile = profiles.length > 0 ? manifest : withField(manifest, PROFILES, [{ name: DEFAULT_PROFILE }]);
      return withField(withProfile, path, scalarAt(withProfile, [...PROFILES, 0, 'name']));
    }
    const earlier = bfd.read(manifest, place);
    const edited = withField(manifest, path, undefined);
    if (placesIn(edited).some((other) => bfd.read(edited, other) === earlier)) return edited;
    const others = profiles.filter((profile) => !sameJson(profile, { name: earlier }));
    return withField(edited, PROFILES, others);
  },
};

const FIELDS = {
  name: plain(() => ['metadata', 'name'], String),
  namespace: plain(() => ['metadata', 'namespace']),
  nodes,
  localAs: plain((place) => ofRouter(place, 'asn'), numberOrText),
  vrf: plain((place) => ofRouter(place, 'vrf')),
  peer: either(
    'address',
    'interface',
    (text) => /^[a-z][^:]*$/i.test(text),
    (text) => text || undefined,
  ),
  peerAs: either('asn', 'dynamicASN', (text) => /^[a-z]/i.test(text), numberOrText),
  passwordSecret: plain((place) => ofNeighbor(place, 'passwordSecret', 'name')),
  advertised,
  accepted,
  bfd,
} satisfies Record<string, FormField>;

export type FieldName = keyof typeof FIELDS;

export function readField(manifest: unknown, place: Place, name: FieldName): string {
  return FIELDS[name].read(manifest, place);
}

export function writeField(manifest: unknown, place: Place, name: FieldName, value: string): unknown {
  return FIELDS[name].write(manifest, place, value.trim());
}

export function placesIn(manifest: unknown): Place[] {
  return listAt(manifest, ROUTERS).flatMap((_, router) =>
    listAt(manifest, [...ROUTERS, router, 'neighbors']).map((_, neighbor) => ({ router, neighbor })),
  );
}

export function hasMatchExpressions(manifest: unknown): boolean {
  return listAt(manifest, ['spec', 'nodeSelector', 'matchExpressions']).length > 0;
}

export function withNewPeer(manifest: unknown, router: number): { manifest: unknown; place: Place } {
  const place = { router, neighbor: listAt(manifest, [...ROUTERS, router, 'neighbors']).length };
  return { manifest: withField(manifest, ofNeighbor(place), { address: '' }), place };
}

export function withoutPeer(manifest: unknown, place: Place): unknown {
  return withField(manifest, ofNeighbor(place), undefined);
}

export const FRR_CONFIGURATION = { apiVersion: 'frrk8s.metallb.io/v1beta1', kind: 'FRRConfiguration' };

export function newConfiguration(metadata: { name: string; namespace: string }): string {
  const router = { asn: 64512, neighbors: [{ address: '' }] };
  return toYaml({ ...FRR_CONFIGURATION, metadata, spec: { bgp: { routers: [router] } } });
}
