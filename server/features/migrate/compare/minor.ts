// The differences that leave a host "the same". There are just these.
import type { Sides } from '../../routes/compare/addresses.ts';
import type { TraceRequest } from '../../routes/request.ts';
import type { Trace } from '../../routes/trace/types.ts';
import { describeOutcome } from '../../routes/trace/words.ts';

export const MINOR_KINDS = [
  'REDIRECT_FORM',
  'UNUSUAL_PATH',
  'UNDERSCORE',
  'BROKEN_BACKEND',
  'PREFLIGHT',
  'SELF_SIGNED',
] as const;

export type MinorKind = (typeof MINOR_KINDS)[number];

export interface MinorDifference {
  readonly kind: MinorKind;
  readonly description: string;
  readonly request: TraceRequest;
  /** How the example ends on each side, in a few words. */
  readonly from: string;
  readonly to: string;
}

const DESCRIPTIONS: Readonly<Record<MinorKind, string>> = {
  REDIRECT_FORM: 'nginx drops a final slash from a redirect, or spells out the default port.',
  UNUSUAL_PATH:
    'Each proxy cleans a path with `//`, dot segments or escapes in its own way. Paths with `;` or `\\` are not compared.',
  UNDERSCORE: 'nginx drops a header with `_` in its name, and Envoy refuses the request.',
  BROKEN_BACKEND: 'A backend that cannot be used gets another status.',
  PREFLIGHT: 'The Gateway answers a CORS preflight with its own status and headers, for a refused origin too.',
  SELF_SIGNED:
    'nginx serves HTTPS for a host with no certificate too, on a self-signed one unless it has a default that is not in view.',
};

export function minorDifference(kind: MinorKind, request: TraceRequest, traces: Sides<Trace>): MinorDifference {
  const [from = '', to = ''] = traces.map(({ endings, forwarded }) => {
    const outcome = describeOutcome({ endings, unless: [] });
    return kind === 'UNUSUAL_PATH' && forwarded ? `${outcome} as ${forwarded.path}` : outcome;
  });
  return { kind, description: DESCRIPTIONS[kind], request, from, to };
}

/** Whether a Gateway's `Location` differs from nginx's in form alone. */
export function isSameLocation(old: string | undefined, now: string | undefined): boolean {
  const [was, is] = [old, now].map((it) =>
    it?.replace(/^(http:\/\/[^/:]*):80(?=[/?]|$)|^(https:\/\/[^/:]*):443(?=[/?]|$)/, '$1$2'),
  );
  return was === is || `${was}/` === is;
}

export function isPreflight({ method, headers = {} }: TraceRequest): boolean {
  return method === 'OPTIONS' && 'origin' in headers && 'access-control-request-method' in headers;
}
