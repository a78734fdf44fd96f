import { lengthOf, listLength, MAX_DOMAIN_LENGTH, MUSL_SEARCH_OVERFLOW } from './limits.ts';
import { withoutTrailingDot, wordsOf } from './node-file.ts';

export const LIBCS = ['GLIBC', 'MUSL'] as const;
export type Libc = (typeof LIBCS)[number];

/** The lists of a resolv.conf that decide which names are tried. */
export interface SearchSettings {
  readonly searches: readonly string[];
  readonly options: readonly string[];
}

export interface Candidate {
  /** With no trailing dot. */
  readonly name: string;
  /** The search domain that was appended; none for the name as written. */
  readonly search?: string;
}

export interface QueryOrder {
  /** What is asked, in order, for as long as each answer is "no such name". */
  readonly candidates: readonly Candidate[];
  readonly ndots: number;
  /** Why the order is what it is. */
  readonly notes: readonly string[];
}

const MAX_NDOTS = 15;
const MAX_LABEL_LENGTH = 63;
/** musl skips a search domain that would make a name this long. */
const MUSL_NAME_BUFFER = 256;

/** As glibc 2.26 and later, and musl 1.2.3, order them. */
export function queryOrder(libc: Libc, name: string, settings: SearchSettings): QueryOrder {
  const options = settings.options.flatMap(wordsOf);
  const ndots = ndotsOf(libc, options);
  if (name.endsWith('.')) {
    const notes = ['The name ends in a dot, so no search domain is tried.'];
    return { candidates: [{ name: withoutTrailingDot(name) }], ndots, notes };
  }
  const question = { name, dots: name.split('.').length - 1, ndots, searches: settings.searches, options };
  return { ndots, ...(libc === 'GLIBC' ? glibcOrder(question) : muslOrder(question)) };
}

/** Whether the name, less any trailing dot, fits in a DNS message. */
export function isSendable(name: string): boolean {
  const fitsLabel = (label: string): boolean => label !== '' && lengthOf(label) <= MAX_LABEL_LENGTH;
  return lengthOf(name) <= MAX_DOMAIN_LENGTH && name.split('.').every(fitsLabel);
}

interface Question extends SearchSettings {
  readonly name: string;
  readonly dots: number;
  readonly ndots: number;
}

type Order = Omit<QueryOrder, 'ndots'>;

function glibcOrder({ name, dots, ndots, searches, options }: Question): Order {
  const asWrittenFirst = dots >= ndots;
  const candidates: Candidate[] = asWrittenFirst ? [{ name }] : [];
  const notes = [
    asWrittenFirst
      ? `The name has at least ndots (${ndots}) dots, so it is tried as written first.`
      : `The name has fewer than ndots (${ndots}) dots, so the search domains come first.`,
  ];
  for (const search of searches) {
    // glibc ignores a leading dot, which makes "." the root: the name as written, at this place in the list.
    const candidate = { name: withoutTrailingDot(`${name}.${search.replace(/^\./, '')}`), search };
    if (!isSendable(candidate.name)) {
      notes.push(`With "${search}" it is no valid DNS name, and glibc abandons the rest of the search list.`);
      break;
    }
    candidates.push(candidate);
  }
  const isTried = candidates.some((candidate) => candidate.name === name);
  const isBarred = dots === 0 && searches.length > 0 && options.some((option) => /^no[-_]tld[-_]query/.test(option));
  return { candidates: isTried || isBarred ? candidates : [...candidates, { name }], notes };
}

function muslOrder({ name, dots, ndots, searches }: Question): Order {
  if (dots >= ndots) {
    const notes = [`The name has at least ndots (${ndots}) dots, so musl tries no search domain, even if it fails.`];
    return { candidates: [{ name }], notes };
  }
  const length = listLength(searches);
  if (length >= MUSL_SEARCH_OVERFLOW) {
    const notes = [`The search list has ${length} characters. From ${MUSL_SEARCH_OVERFLOW}, musl ignores all of it.`];
    return { candidates: [{ name }], notes };
  }
  const candidates: Candidate[] = [];
  const notes = [`The name has fewer than ndots (${ndots}) dots, so the search domains come first.`];
  for (const search of searches) {
    if (lengthOf(`${name}.${search}`) >= MUSL_NAME_BUFFER) continue;
    const candidate = { name: withoutTrailingDot(`${name}.${search}`), search };
    if (!isSendable(candidate.name)) {
      return { candidates, notes: [...notes, `With "${search}" it is no valid DNS name, and musl gives up.`] };
    }
    candidates.push(candidate);
  }
  return { candidates: [...candidates, { name }], notes };
}

function ndotsOf(libc: Libc, options: readonly string[]): number {
  const value = options.findLast((option) => option.startsWith('ndots:'))?.slice('ndots:'.length);
  if (value === undefined || (libc === 'MUSL' && !/^\d/.test(value))) return 1;
  // glibc reads what is no number as 0, and keeps the result in four bits.
  return Math.min(Number.parseInt(value, 10) || 0, MAX_NDOTS) & MAX_NDOTS;
}
