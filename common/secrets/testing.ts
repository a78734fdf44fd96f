import fc from 'fast-check';

/** Every part of every value holds this, so one search finds any piece that shows. */
export const TRACER = 'zq7';

const VALUE = '@VALUE@';
const SECRET = `apiVersion: v1
kind: Secret
metadata:
  name: @NAME@
  namespace: shop
  labels:
    app: web
type: Opaque
stringData:
  password: ${VALUE}
  dsn: ${VALUE}`;
const CONFIGURATION = `apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: @NAME@
  namespace: shop
spec:
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - address: 192.0.2.1
            password: ${VALUE}
            asn: 64513
          - {address: 192.0.2.2, password: ${VALUE}, asn: 64513}`;
const RAW = `apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: @NAME@
  namespace: shop
spec:
  raw:
    rawConfig: |
      router bgp 64512
        neighbor 192.0.2.9 password ${VALUE}`;
const PEER = `apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata:
  name: @NAME@
  namespace: shop
spec:
  myASN: 64512
  peerAddress: 192.0.2.1
  password: ${VALUE}
  peerASN: 64513`;
const DATA_FIRST = `apiVersion: v1
kind: Secret
metadata:
  namespace: shop
  name: @NAME@
data:
  dsn: ${VALUE}
  tls.key: |
    ${VALUE}
type: Opaque`;
const FLOW = `{apiVersion: v1, kind: Secret, metadata: {name: @NAME@, namespace: shop}, stringData: {dsn: ${VALUE}}}`;

const values = fc
  .tuple(
    fc.constantFrom('', '', '', ...'&*!|>%@`#{["\'-?,', '!!', '!<', '- ', '? ', '&a ', '! '),
    fc.constantFrom('', '', '', ' ', ' #', ': ', ':', ',', ', ', '=', '}', ']', '"', '\\', '!'),
    fc.constantFrom('', '', '', ...'}]"\':'),
  )
  // In a flow map, `,a: b` is a second entry like any other.
  .filter(([start, middle]) => !(start === ',' && middle === ': '))
  .map(([start, middle, end]) => `${start}a${TRACER}x${middle}b${TRACER}y${end}`);

type Slip = (text: string, choice: number) => string;

const pick = <Item>(items: readonly Item[], choice: number) => items[choice % items.length] as Item;

/** Edits one of the lines that match. */
const onLine =
  (pattern: RegExp, edit: (line: string, choice: number) => string): Slip =>
  (text, choice) => {
    const lines = text.split('\n');
    const index = pick(
      [...lines.keys()].filter((at) => pattern.test(lines[at] ?? '')),
      choice,
    );
    return index === undefined ? text : lines.with(index, edit(lines[index] ?? '', choice >> 4)).join('\n');
  };

const misspelt = (word: string, choice: number) =>
  pick(
    [
      word.toLowerCase(),
      word.toUpperCase(),
      `${word}s`,
      word.slice(0, 2) + word.slice(3),
      word.slice(0, 2) + word[3] + word[2] + word.slice(4),
    ],
    choice,
  );

const indented = (text: string, by = '  ') => text.replace(/^/gm, by);
const DATA_BLOCK = /^(string)?data:(\n .*)*/im;

const SLIPS: readonly Slip[] = [
  (text, choice) => text.replace(/(?<=kind: )\w{4,}/, (kind) => misspelt(kind, choice)),
  (text, choice) => text.replace(/(?<=apiVersion: )[^,\n]+/, pick(['v2', 'apps/v1', 'core/v1', 'V1', ''], choice)),
  onLine(/^ *(- )?\w{4,}:/, (line, choice) => line.replace(/\w+/, (key) => misspelt(key, choice))),
  onLine(/password|stringData|data:/, (line, choice) =>
    line.replace(/password|stringData|data/, (key) => misspelt(key, choice)),
  ),
  onLine(/./, (line, choice) => pick(['  ', '    ', ' ', '\t'], choice) + line),
  onLine(/^ /, (line, choice) => pick([line.slice(2), line.trimStart()], choice)),
  onLine(/: @VALUE/, (line, choice) => line.replace(': @', pick([':@', '=@', ' = @', ' @'], choice))),
  onLine(/: @VALUE/, (line) => line.replace(/\S/, '- $&')),
  onLine(/@VALUE/, (line) => `${line}\n${line}`),
  onLine(/^(apiVersion|metadata|stringData|data|spec| {2}name):/, () => ''),
  (text) => text.replace(DATA_BLOCK, (block) => `spec:\n${indented(block)}`),
  (text, choice) => {
    const [block = ''] = DATA_BLOCK.exec(text) ?? [];
    const [parent, depth] = pick(
      [
        ['metadata:', '  '],
        ['labels:', '    '],
      ],
      choice,
    ) as [string, string];
    return text.replace(block, '').replace(parent, () => `${parent}\n${indented(block, depth)}`);
  },
];

const WRAPPERS: readonly ((text: string) => string)[] = [
  (text) => text,
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `apiVersion: v1\nkind: List\nitems:\n-\n${indented(text)}`,
  (text) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: @NAME@-beside\n  namespace: shop\n---\n${text}`,
];

/** A Secret or a BGP password, with up to two slips and a value that YAML may misread. `named` names it. */
export const mangledSecrets = fc
  .record({
    base: fc.constantFrom(SECRET, SECRET, DATA_FIRST, FLOW, CONFIGURATION, CONFIGURATION, RAW, PEER),
    slips: fc.array(fc.tuple(fc.constantFrom(...SLIPS), fc.noBias(fc.nat(9999))), { maxLength: 2 }),
    wrap: fc.constantFrom(...WRAPPERS),
    value: values,
  })
  .map(({ base, slips, wrap, value }) => {
    const text = slips.reduce((result, [slip, choice]) => slip(result, choice), base);
    return `${wrap(text).replaceAll(VALUE, () => value)}\n`;
  });

export const named = (text: string, name: string) => text.replaceAll('@NAME@', name);
