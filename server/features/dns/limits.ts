export const LIMITS_NAMES = ['EXPANDED', 'LEGACY'] as const;
export type LimitsName = (typeof LIMITS_NAMES)[number];

export interface SearchLimits {
  readonly searches: number;
  /** Of the list joined by single spaces. */
  readonly characters: number;
}

/** KEP-2595 raised them. The API server holds `dnsConfig` to them, and the kubelet the merged list. */
export const SEARCH_LIMITS: Readonly<Record<LimitsName, SearchLimits>> = {
  EXPANDED: { searches: 32, characters: 2048 },
  LEGACY: { searches: 6, characters: 256 },
};

export const MAX_NAMESERVERS = 3;
export const MAX_DOMAIN_LENGTH = 253;

/** musl skips any line of resolv.conf that overflows its buffer, which a search list of this length does. */
export const MUSL_SEARCH_OVERFLOW = 248;

/** Kubernetes and libc count bytes. */
export function lengthOf(text: string): number {
  return Buffer.byteLength(text);
}

export function listLength(searches: readonly string[]): number {
  return lengthOf(searches.join(' '));
}

export function fitsWithin(searches: readonly string[], limits: SearchLimits): boolean {
  return searches.length <= limits.searches && listLength(searches) <= limits.characters;
}
