import { LRUCache } from 'lru-cache';
import * as openid from 'openid-client';
import { UserError } from '../../../common/errors.ts';
import type { JsonRecord } from '../../../common/object.ts';
import type { User } from '../../stores/cluster/team/user.ts';
import { scopeParameters } from './oidc-scopes.ts';
import { type ClaimMapping, hasGroupOverage, userFromClaims } from './oidc-user.ts';

export interface OidcOptions extends ClaimMapping {
  readonly issuer: URL;
  readonly clientId: string;
  /** None for a public client. */
  readonly clientSecret: string | undefined;
  readonly scopes: string;
  readonly redirectUri: URL;
}

/** What the browser keeps while it is at the provider. */
export interface OidcAttempt {
  readonly verifier: string;
  readonly state: string;
  readonly nonce: string;
}

export interface OidcGrant {
  readonly subject: string;
  readonly user: User;
  readonly refreshToken: string | undefined;
  /** Why the user may lack the rights of their groups. */
  readonly warning?: string | undefined;
  /** In milliseconds since 1970. From then on, the provider must vouch for the user again. */
  readonly validUntil: number;
}

type Tokens = openid.TokenEndpointResponse & openid.TokenEndpointResponseHelpers;

const GROUP_OVERAGE =
  'The identity provider sent no groups, as there are too many. Have it send only those assigned to this application.';

const DEFAULT_LIFETIME_SECONDS = 300;
/** A page sends several requests with the old cookie, and a provider may take a refresh token only once. */
const SHARE_REFRESH_MS = 30_000;

/** The authorization code flow with PKCE. The API server need not trust the issuer: no token is passed on to it. */
export class Oidc {
  readonly #options: OidcOptions;
  readonly #refreshes = new LRUCache<string, Promise<OidcGrant>>({ max: 1_000, ttl: SHARE_REFRESH_MS });
  #configuration: openid.Configuration | undefined;

  constructor(options: OidcOptions) {
    this.#options = options;
  }

  async begin(): Promise<{ url: URL; attempt: OidcAttempt }> {
    const { redirectUri, scopes } = this.#options;
    const attempt = {
      verifier: openid.randomPKCECodeVerifier(),
      state: openid.randomState(),
      nonce: openid.randomNonce(),
    };
    const configuration = await this.#configure();
    const url = openid.buildAuthorizationUrl(configuration, {
      redirect_uri: redirectUri.href,
      ...scopeParameters(scopes, configuration.serverMetadata()),
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    });
    return { url, attempt };
  }

  /** `query` is that of the provider's redirect. */
  async finish(query: string, { verifier, state, nonce }: OidcAttempt): Promise<OidcGrant> {
    const url = new URL(`?${query}`, this.#options.redirectUri);
    const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
    const tokens = await openid.authorizationCodeGrant(await this.#configure(), url, checks).catch(explain);
    return this.#grantFrom(tokens, undefined);
  }

  refresh(grant: OidcGrant): Promise<OidcGrant> {
    const { refreshToken, validUntil } = grant;
    if (!refreshToken) return Promise.reject(new UserError('UNAUTHENTICATED', 'Your login has expired. Log in again.'));
    const key = `${validUntil} ${refreshToken}`;
    const known = this.#refreshes.get(key);
    if (known) return known;
    const refresh = this.#configure()
      .then((configuration) => openid.refreshTokenGrant(configuration, refreshToken).catch(explain))
      .then((tokens) => this.#grantFrom(tokens, grant));
    this.#refreshes.set(key, refresh);
    refresh.catch(() => this.#refreshes.delete(key));
    return refresh;
  }

  async #grantFrom(tokens: Tokens, earlier: OidcGrant | undefined): Promise<OidcGrant> {
    const idToken = tokens.claims();
    const subject = earlier?.subject ?? idToken?.sub;
    if (!subject || (idToken && idToken.sub !== subject)) {
      throw new UserError('UNAUTHENTICATED', 'The identity provider did not say who you are. Log in again.');
    }
    const { claims, warning } = await this.#claimsOf(tokens, subject);
    const seconds = idToken ? idToken.exp - idToken.iat : (tokens.expires_in ?? DEFAULT_LIFETIME_SECONDS);
    return {
      subject,
      user: userFromClaims(claims, this.#options),
      warning: hasGroupOverage(claims, this.#options) ? GROUP_OVERAGE : warning,
      refreshToken: tokens.refresh_token ?? earlier?.refreshToken,
      validUntil: Date.now() + seconds * 1000,
    };
  }

  /** The ID token's claims, completed from userinfo. GitLab and Okta split them, and a refresh may bring no ID token. */
  async #claimsOf(tokens: Tokens, subject: string): Promise<{ claims: JsonRecord; warning?: string }> {
    const { userClaim, groupsClaim } = this.#options;
    const configuration = await this.#configure();
    const claims: JsonRecord = tokens.claims() ?? {};
    const userInfo = (): Promise<JsonRecord> =>
      openid.fetchUserInfo(configuration, tokens.access_token, subject).catch(explain);
    if (!claims[userClaim]) {
      const info = await userInfo();
      return { claims: { ...claims, ...info, [groupsClaim]: claims[groupsClaim] ?? info[groupsClaim] } };
    }
    if (claims[groupsClaim] !== undefined || !configuration.serverMetadata().userinfo_endpoint) return { claims };
    return userInfo().then(
      (info) => ({ claims: { ...claims, [groupsClaim]: info[groupsClaim] } }),
      (error: Error) => ({ claims, warning: `No groups could be read. ${error.message}` }),
    );
  }

  /** On first use, so that a provider that is down keeps nobody from logging in with a token. */
  async #configure(): Promise<openid.Configuration> {
    const { issuer, clientId, clientSecret } = this.#options;
    const authentication = clientSecret ? openid.ClientSecretBasic(clientSecret) : openid.None();
    // The command line takes http only for an issuer on loopback.
    const execute = issuer.protocol === 'http:' ? [openid.allowInsecureRequests] : [];
    this.#configuration ??= await openid
      .discovery(issuer, clientId, undefined, authentication, { execute, timeout: 10 })
      .catch((error: Error) => {
        throw new UserError('UNAVAILABLE', `The identity provider at ${issuer} cannot be used: ${error.message}.`);
      });
    return this.#configuration;
  }
}

function explain(error: Error): never {
  if (error instanceof openid.ResponseBodyError || error instanceof openid.AuthorizationResponseError) {
    throw new UserError('UNAUTHENTICATED', `The identity provider refused the login (${error.error}).`);
  }
  const isUnreachable = error instanceof TypeError || (error as openid.ClientError).code === 'OAUTH_TIMEOUT';
  if (isUnreachable) throw new UserError('UNAVAILABLE', 'The identity provider cannot be reached.');
  throw new UserError('UNAUTHENTICATED', `The identity provider's answer cannot be accepted: ${error.message}.`);
}
