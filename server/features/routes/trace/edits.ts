import { groupsAtStart, matchesWhole, replaceEvery } from '../regex.ts';
import { addHeader, authorityOf, type HttpRequest, hostIn, portIn, USUAL_PORT } from '../request.ts';
import { pathTestOf, withoutTrailingSlashes } from '../table/conditions.ts';
import type { Match, PathRewrite, Redirect, RequestEdit } from '../table/types.ts';
import { decodedPath, escapedPath } from './paths.ts';

/** The request as the destination gets it. `match` says how much of the path a rewrite replaces. */
export function applyEdits(request: HttpRequest, edits: readonly RequestEdit[], match: Match): HttpRequest {
  const headers = new Map(request.headers);
  let { authority, path } = request;
  const setHost = (host: string | undefined, tellsOld = false): void => {
    if (host && tellsOld) addHeader(headers, 'x-forwarded-host', request.authority);
    authority = host ?? authority;
  };
  for (const edit of edits) {
    if (edit.type === 'host') setHost(edit.value, edit.tellsOld);
    else if (edit.type === 'hostFromHeader') setHost(headers.get(edit.name), edit.tellsOld);
    else if (edit.type === 'hostFromPath') setHost(rewritePath(request.path, edit.rewrite, match), edit.tellsOld);
    else if (edit.type === 'path') {
      const { rewrite, keptIn } = edit;
      const kept = keptIn && replacedPart(path, rewrite);
      if (keptIn && kept !== undefined) addHeader(headers, keptIn, kept);
      // These two go by how much of the path the rule matched.
      path = rewritePath(
        rewrite.type === 'prefix' || rewrite.type === 'segments' ? request.path : path,
        rewrite,
        match,
      );
    } else if (edit.type === 'remove') headers.delete(edit.name);
    else if (edit.type === 'set') headers.set(edit.name, edit.value);
    else addHeader(headers, edit.name, edit.value);
  }
  // A path that is stripped to nothing stays so for the next edit, and is sent as `/`.
  return { ...request, authority, path: path || (edits.some((it) => 'keptIn' in it) ? '/' : ''), headers };
}

/** Undefined where the rewrite does not apply. */
function replacedPart(path: string, rewrite: PathRewrite): string | undefined {
  if (rewrite.type === 'strip') return rewrite.prefixes.find((prefix) => path.startsWith(prefix));
  return rewrite.type !== 'regex' || matchesWhole(`.*(?:${rewrite.pattern}).*`, path) ? path : undefined;
}

export function rewritePath(path: string, rewrite: PathRewrite, match: Match): string {
  const test = pathTestOf(match) ?? { type: 'prefix', value: '/' };
  const rest = test.type === 'prefix' || test.type === 'segments' ? path.slice(test.value.length) : '';
  switch (rewrite.type) {
    case 'full':
      return rewrite.value || '/';
    case 'prefix':
      return rewrite.value + rest;
    case 'segments':
      return withoutTrailingSlashes(rewrite.value) + rest || '/';
    case 'prepend':
      return rewrite.value + path;
    case 'strip':
      return path.slice(replacedPart(path, rewrite)?.length).replace(/^(?=[^/])/, '/');
    case 'regex':
      return replaceEvery(rewrite.pattern, path, rewrite.value) || (rewrite.unlessEmpty ? path : '');
    case 'groups': {
      const groups = groupsAtStart(rewrite.pattern, decodedPath(path) ?? path);
      return rewrite.value.replace(/\$([1-9])/g, (_, digit) => escapedPath(groups[Number(digit) - 1] ?? ''));
    }
  }
}

export function locationOf(request: HttpRequest, redirect: Redirect, match: Match, listenerPort: number): string {
  const scheme = redirect.scheme ?? request.scheme;
  const path = redirect.path ? rewritePath(request.path, redirect.path, match) : request.path;
  const host = hostIn(redirect.host ?? request.authority);
  const search = path.includes('?') ? '' : request.search;
  return `${scheme}://${authorityOf(scheme, host, redirectPort(request, redirect, listenerPort))}${path}${search}`;
}

/** For a redirect with a `url`. A name after a `$` is a renderer's variable. */
export function filledLocation(url: string, request: HttpRequest, path: string, forwardedAuthority: string): string {
  const nameIn = (authority: string): string => hostIn(authority).replace(/\.$/, '');
  const uri = request.path + request.search;
  const parts = new Map([
    ['scheme', request.scheme],
    ['host', nameIn(request.authority)],
    ['authority', request.authority],
    ['forwardedHost', nameIn(forwardedAuthority)],
    ['path', path],
    ['query', request.search],
    ['uri', uri],
    ['uriLessSlash', uri.replace(/\/$/, '')],
  ]);
  return url.replace(/(?<!\$)\{(\w+)\}/g, (written, name) => parts.get(name) ?? written);
}

function redirectPort(request: HttpRequest, { port, host }: Redirect, listenerPort: number): number | undefined {
  if (typeof port === 'number') return port;
  if (port !== 'authority') return port === 'listener' ? listenerPort : undefined;
  if (host) return portIn(host);
  const sent = portIn(request.authority);
  return sent === USUAL_PORT[request.scheme] ? undefined : sent;
}
