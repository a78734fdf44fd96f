import { listed } from '../../../common/text.ts';

export const PROTOCOLS = ['TCP', 'UDP', 'SCTP'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export const MAX_PORT = 65_535;

export interface Port {
  readonly protocol: Protocol;
  readonly port: number;
}

/** Both ends are included. */
export interface PortRange extends Port {
  readonly endPort: number;
}

export function isProtocol(text: unknown): text is Protocol {
  return PROTOCOLS.some((protocol) => protocol === text);
}

export function isPortNumber(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MAX_PORT;
}

export function holdsPort(range: PortRange, { protocol, port }: Port): boolean {
  return range.protocol === protocol && range.port <= port && port <= range.endPort;
}

/** All ports, in the pieces that none of these ranges can tell apart. */
export function cutBy(ranges: readonly PortRange[]): PortRange[] {
  return PROTOCOLS.flatMap((protocol) => {
    const edges = ranges.flatMap((it) => (it.protocol === protocol ? [it.port, it.endPort + 1] : []));
    const starts = [...new Set([1, ...edges])].filter(isPortNumber).sort((a, b) => a - b);
    return starts.map((port, index) => ({ protocol, port, endPort: (starts[index + 1] ?? MAX_PORT + 1) - 1 }));
  });
}

/** Joins neighbours among pieces that are in the order of `cutBy`. */
export function joined(pieces: readonly PortRange[]): PortRange[] {
  const ranges: PortRange[] = [];
  for (const piece of pieces) {
    const last = ranges.at(-1);
    if (last?.protocol === piece.protocol && last.endPort + 1 === piece.port)
      ranges[ranges.length - 1] = { ...last, endPort: piece.endPort };
    else ranges.push(piece);
  }
  return ranges;
}

export function describePort({ protocol, port }: Port): string {
  return `${port}/${protocol}`;
}

/** `8080/TCP and 53/UDP`, `all ports`, or `all ports but 8080/TCP`. */
export function describePorts(ranges: readonly PortRange[]): string {
  const rest = joined(cutBy(ranges).filter((piece) => !ranges.some((range) => holdsPort(range, piece))));
  if (rest.length === 0) return 'all ports';
  const size = (some: readonly PortRange[]): number => some.reduce((sum, it) => sum + it.endPort - it.port + 1, 0);
  return size(rest) < size(ranges)
    ? `all ports but ${listed(rest.map(describeRange))}`
    : listed(ranges.map(describeRange));
}

function describeRange(range: PortRange): string {
  const { protocol, port, endPort } = range;
  if (port === 1 && endPort === MAX_PORT) return `all of ${protocol}`;
  return port === endPort ? describePort(range) : `${port}-${endPort}/${protocol}`;
}
