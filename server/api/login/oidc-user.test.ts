import { expect, it } from 'vitest';
import { scopeParameters } from './oidc-scopes.ts';
import { userFromClaims } from './oidc-user.ts';
import { pathOnThisServer } from './routes.ts';

const MAPPING = { userClaim: 'email', groupsClaim: 'groups', prefix: 'oidc:' };
const UNPREFIXED = { ...MAPPING, prefix: '' };

it('prefixes the user and the groups, of which there may be one or none', () => {
  expect(userFromClaims({ email: 'a@example.com', groups: 'devs' }, MAPPING)).toEqual({
    name: 'oidc:a@example.com',
    groups: ['oidc:devs', 'system:authenticated'],
  });
  expect(userFromClaims({ email: 'a@example.com' }, MAPPING).groups).toEqual(['system:authenticated']);
});

it("drops groups that are the cluster's own, or that a header would change", () => {
  const groups = ['system:masters', ' system:masters', 'devs\n', 7, '', 'devs, ops'];
  expect(userFromClaims({ email: 'a', groups }, UNPREFIXED).groups).toEqual(['devs, ops', 'system:authenticated']);
});

it.each([
  [{ email: 'system:admin' }, 'cannot be used'],
  [{ email: 'a@example.com', email_verified: false }, 'has not verified'],
  [{ sub: 'a' }, 'did not send the claim "email"'],
])('refuses %j', (claims, message) => {
  expect(() => userFromClaims(claims, UNPREFIXED)).toThrow(message);
});

it('returns only to a path of this server', () => {
  expect(pathOnThisServer('/routes/?host=a#b')).toBe('/routes/?host=a#b');
  const elsewhere = ['//a.invalid', '/\\a.invalid', '/\t/a.invalid', 'https://a.invalid', undefined, ['/a']];
  expect(new Set(elsewhere.map(pathOnThisServer))).toEqual(new Set(['/']));
});

it('asks for a refresh token in the way that the provider knows', () => {
  const scope = 'openid offline_access';
  const issuer = 'https://id.example.com';
  expect(scopeParameters(scope, { issuer })).toEqual({ scope });
  expect(scopeParameters(scope, { issuer, scopes_supported: ['offline_access'] })).toEqual({ scope });
  const google = { issuer: 'https://accounts.google.com', scopes_supported: ['openid'] };
  expect(scopeParameters(scope, google)).toEqual({ scope: 'openid', access_type: 'offline', prompt: 'consent' });
  expect(scopeParameters('openid', google)).toEqual({ scope: 'openid' });
});
