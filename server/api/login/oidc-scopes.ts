import type { ServerMetadata } from 'openid-client';

const OFFLINE = 'offline_access';

/** What to ask a provider for. Google and GitLab refuse a login that names `offline_access`, which they do not list. */
export function scopeParameters(
  scopes: string,
  { issuer, scopes_supported: supported }: Pick<ServerMetadata, 'issuer' | 'scopes_supported'>,
): Record<string, string> {
  const wanted = scopes.split(' ');
  if (!wanted.includes(OFFLINE) || !supported || supported.includes(OFFLINE)) return { scope: scopes };
  return {
    scope: wanted.filter((scope) => scope !== OFFLINE).join(' '),
    // Google's way to ask for a refresh token, which it then gives only together with a consent. Others ignore it.
    access_type: 'offline',
    ...(issuer === 'https://accounts.google.com' && { prompt: 'consent' }),
  };
}
