import { toYaml } from '@/client/yaml';
import { ManifestEditor, type Path } from './manifest-editor';

/** Which neighbour of which router the form shows. */
export interface Place {
  readonly router: number;
  readonly neighbor: number;
}

/** The form's text for one field of the manifest, and the patch for a new text. */
interface FormField {
  readonly read: (manifest: ManifestEditor, place: Place) => string;
  readonly write: (manifest: ManifestEditor, place: Place, text: string) => void;
}

const ROUTERS: Path = ['spec', 'bgp', 'routers'];
const PROFILES: Path = ['spec', 'bgp', 'bfdProfiles'];
const MATCH_LABELS: Path = ['spec', 'nodeSelector', 'matchLabels'];
const DEFAULT_PROFILE = 'default';

const ofRouter = ({ router }: Place, ...rest: Path): Path => [...ROUTERS, router, ...rest];
const ofNeighbor = (place: Place, ...rest: Path): Path => ofRouter(place, 'neighbors', place.neighbor, ...rest);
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
  pathOf: (place: Place) => Path,
  parse: (text: string) => unknown = (text) => text || undefined,
): FormField {
  return {
    read: (manifest, place) => manifest.scalar(pathOf(place)),
    write: (manifest, place, text) => manifest.set(pathOf(place), parse(text)),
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
    read: (manifest, place) => manifest.scalar(ofNeighbor(place, first)) || manifest.scalar(ofNeighbor(place, second)),
    write: (manifest, place, text) => {
      const [key, other] = isSecond(text) ? [second, first] : [first, second];
      manifest.set(ofNeighbor(place, key), parse(text)).set(ofNeighbor(place, other), undefined);
    },
  };
}

const nodes: FormField = {
  read: (manifest) =>
    Object.entries(manifest.map(MATCH_LABELS))
      .map(([key, value]) => `${key}=${value}`)
      .join(', '),
  write: (manifest, _, text) => {
    const labels = itemsOf(text, /,/)
      .map((item) => item.split(/\s*=\s*(.*)/))
      .map(([key, value = '']) => [key, value]);
    manifest.set(MATCH_LABELS, labels.length > 0 ? Object.fromEntries(labels) : undefined);
  },
};

const allowsAll = (manifest: ManifestEditor, place: Place, direction: string): boolean =>
  manifest.scalar(ofNeighbor(place, direction, 'allowed', 'mode')) === 'all';

const allowedPath = (place: Place): Path => ofNeighbor(place, 'toAdvertise', 'allowed', 'prefixes');

/** A prefix must be both the router's and allowed for the neighbour, so the form keeps the two lists in step. */
const advertised: FormField = {
  read: (manifest, place) =>
    manifest
      .list(allowsAll(manifest, place, 'toAdvertise') ? ofRouter(place, 'prefixes') : allowedPath(place))
      .join(', '),
  write: (manifest, place, text) => {
    const wanted: unknown[] = itemsOf(text, /[\s,]/);
    const routerPrefixes = ofRouter(place, 'prefixes');
    if (allowsAll(manifest, place, 'toAdvertise')) {
      manifest.setList(routerPrefixes, wanted);
      return;
    }
    const earlier = manifest.list(allowedPath(place));
    manifest.setList(allowedPath(place), wanted);
    const stillAllowed = placesIn(manifest).flatMap((other) => manifest.list(allowedPath(other)));
    const kept = manifest
      .list(routerPrefixes)
      .filter((prefix) => !earlier.includes(prefix) || stillAllowed.includes(prefix));
    manifest.setList(routerPrefixes, [...new Set([...kept, ...wanted.filter((prefix) => !earlier.includes(prefix))])]);
  },
};

const accepted: FormField = {
  read: (manifest, place) => {
    if (allowsAll(manifest, place, 'toReceive')) return 'all';
    const path = ofNeighbor(place, 'toReceive', 'allowed', 'prefixes');
    const describe = (_: unknown, index: number): string => {
      const { prefix = '', ge, le } = manifest.map([...path, index]);
      return `${prefix}${ge ? ` ge ${ge}` : ''}${le ? ` le ${le}` : ''}`;
    };
    return manifest.list(path).map(describe).join(', ');
  },
  write: (manifest, place, text) => {
    const path = ofNeighbor(place, 'toReceive', 'allowed');
    const isAll = text === 'all';
    manifest.set([...path, 'mode'], isAll ? 'all' : undefined);
    manifest.setList([...path, 'prefixes'], isAll ? [] : itemsOf(text, /,/).map(readFilter));
  },
};

function readFilter(text: string): Record<string, unknown> {
  const [, prefix, bounds = ''] = /^(\S+)((?:\s+[gl]e\s+\d{1,3}){0,2})$/.exec(text) ?? [];
  const lengths = [...bounds.matchAll(/([gl]e)\s+(\d+)/g)].map(([, key, length]) => [key, Number(length)]);
  return { prefix: prefix ?? text, ...Object.fromEntries(lengths) };
}

/** Its text is the profile's name, or anything at all to turn BFD on. */
const bfd: FormField = {
  read: (manifest, place) => manifest.scalar(ofNeighbor(place, 'bfdProfile')),
  write: (manifest, place, text) => {
    const profiles = manifest.list(PROFILES);
    const earlier = bfd.read(manifest, place);
    if (text && profiles.length === 0) manifest.setList(PROFILES, [{ name: DEFAULT_PROFILE }]);
    manifest.set(ofNeighbor(place, 'bfdProfile'), text ? manifest.scalar([...PROFILES, 0, 'name']) : undefined);
    if (placesIn(manifest).some((other) => bfd.read(manifest, other) === earlier) || text) return;
    manifest.setList(
      PROFILES,
      profiles.filter((profile) => JSON.stringify(profile) !== JSON.stringify({ name: earlier })),
    );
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

export function readField(manifest: ManifestEditor, place: Place, name: FieldName): string {
  return FIELDS[name].read(manifest, place);
}

export function writeField(text: string, place: Place, name: FieldName, value: string): string {
  const manifest = new ManifestEditor(text);
  FIELDS[name].write(manifest, place, value.trim());
  return manifest.text;
}

export function placesIn(manifest: ManifestEditor): Place[] {
  return manifest
    .list(ROUTERS)
    .flatMap((_, router) =>
      manifest.list([...ROUTERS, router, 'neighbors']).map((_, neighbor) => ({ router, neighbor })),
    );
}

export function hasMatchExpressions(manifest: ManifestEditor): boolean {
  return manifest.list(['spec', 'nodeSelector', 'matchExpressions']).length > 0;
}

export function withNewPeer(text: string, router: number): { text: string; place: Place } {
  const manifest = new ManifestEditor(text);
  const place = { router, neighbor: manifest.list([...ROUTERS, router, 'neighbors']).length };
  return { text: manifest.set(ofNeighbor(place), { address: '' }).text, place };
}

export function withoutPeer(text: string, place: Place): string {
  return new ManifestEditor(text).set(ofNeighbor(place), undefined).text;
}

export const FRR_CONFIGURATION = { apiVersion: 'frrk8s.metallb.io/v1beta1', kind: 'FRRConfiguration' };

export function newConfiguration(metadata: { name: string; namespace: string }): string {
  const router = { asn: 64512, neighbors: [{ address: '' }] };
  return toYaml({ ...FRR_CONFIGURATION, metadata, spec: { bgp: { routers: [router] } } });
}
