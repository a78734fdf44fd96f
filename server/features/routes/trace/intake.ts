// What a proxy does with a request before it looks at any rule.
import type { Proviso } from '../proviso.ts';
import type { HttpRequest } from '../request.ts';
import type { HostTable } from '../table/types.ts';
import { decodedPath, normalizedPath } from './paths.ts';
import type { Ending } from './types.ts';

type Intake =
  | { readonly request: HttpRequest; readonly unless: readonly Proviso[] }
  | { readonly answer: Pick<Ending, 'outcome' | 'status' | 'location' | 'reason' | 'isForItsForm'> };

const ESCAPED_SLASH = /%2f|%5c/gi;
const ODD_PATH: Proviso = {
  cause: 'NOT_MODELLED',
  clause: 'the proxy reads the path otherwise',
  reason: 'What this proxy makes of a ; or a \\ in a path is not modelled.',
  onChoice: true,
};

/** The request as the rules see it, or the answer that it gets in their place. */
export function intakeAt({ strictness, matchesDecodedPath, pathNormalization }: HostTable, sent: HttpRequest): Intake {
  const { escapedSlashes = 'KEEP', underscoreHeaders = 'KEEP' } = strictness ?? {};
  const underscored = underscoreHeaders === 'KEEP' ? [] : [...sent.headers.keys()].filter((name) => name.includes('_'));
  if (underscored.length > 0 && underscoreHeaders === 'REJECT')
    return refused(`The proxy takes no header with an underscore in its name, such as ${underscored[0]}.`);

  const unescaped = escapedSlashes === 'KEEP' ? sent.path : sent.path.replace(ESCAPED_SLASH, '/');
  if (unescaped !== sent.path && escapedSlashes === 'REJECT')
    return refused('The proxy takes no path with an escaped slash.');
  const path = matchesDecodedPath ? decodedPath(unescaped) : normalizedPath(unescaped, pathNormalization);
  if (path === undefined)
    return {
      answer: { outcome: 'RESPOND', status: 400, reason: 'The path has a bad escape, or climbs above the root.' },
    };
  if (unescaped !== sent.path && escapedSlashes === 'REDIRECT') {
    const reason = 'The proxy sends a path with an escaped slash to its plain spelling.';
    return { answer: { outcome: 'REDIRECT', status: 307, location: path + sent.search, reason, isForItsForm: true } };
  }
  const headers =
    underscored.length > 0 ? new Map([...sent.headers].filter(([name]) => !underscored.includes(name))) : sent.headers;
  return { request: { ...sent, path, headers }, unless: strictness && /[;\\]/.test(sent.path) ? [ODD_PATH] : [] };
}

function refused(reason: string): Intake {
  return { answer: { outcome: 'RESPOND', status: 400, reason, isForItsForm: true } };
}
