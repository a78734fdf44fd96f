import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import type { LoginOptions } from '../api/login/login-auth.ts';
import { repeatable } from './options.ts';

export interface LoginFlags {
  readonly login?: boolean;
  readonly publicUrl?: URL;
  readonly share?: readonly string[];
  readonly impersonate?: boolean;
  readonly oidcIssuer?: URL;
  readonly oidcClientId?: string;
  readonly oidcScopes: string;
  readonly oidcUserClaim: string;
  readonly oidcGroupsClaim: string;
  readonly oidcPrefix: string;
}

const MIN_KEY_LENGTH = 32;

export function addLoginOptions(command: Command): Command {
  const login = new Option(
    '--login',
    "require a login, and give each user their own RBAC's rights; needs $SIGNALBOX_SESSION_KEY",
  );
  return command
    .optionsGroup('Login, for a team:')
    .addOption(login.conflicts(['dir', 'example']))
    .option('--public-url <url>', 'where browsers reach this server', publicUrl)
    .option('--share <kind/namespace/name>', 'show this to every login; the name may be *; repeatable', repeatable)
    .option('--oidc-issuer <url>', 'also offer single sign-on; its secret is $SIGNALBOX_OIDC_CLIENT_SECRET', issuerUrl)
    .option('--oidc-client-id <id>', 'the client that the provider knows this server as')
    .option('--oidc-scopes <scopes>', 'separated by spaces', 'openid email profile offline_access')
    .option('--oidc-user-claim <claim>', "the claim with the user's name", 'email')
    .option('--oidc-groups-claim <claim>', "the claim with the user's groups", 'groups')
    .option('--oidc-prefix <prefix>', 'put before user and group names in RBAC', 'oidc:')
    .option('--impersonate', 'write as single sign-on users, who can otherwise only read')
    .optionsGroup('Options:');
}

/** Undefined with no login. Secrets come from the environment, where other users of the machine cannot see them. */
export function loginOptionsFrom(flags: LoginFlags): LoginOptions | undefined {
  const { login, publicUrl, oidcIssuer: issuer, oidcClientId: clientId } = flags;
  const needs: readonly [flag: string, given: unknown, needed: string, present: unknown][] = [
    ['--public-url', publicUrl, '--login', login],
    ['--share', flags.share, '--login', login],
    ['--oidc-issuer', issuer, '--login', login],
    ['--oidc-issuer', issuer, '--oidc-client-id', clientId],
    ['--oidc-issuer', issuer, '--public-url', publicUrl],
    ['--oidc-client-id', clientId, '--oidc-issuer', issuer],
    ['--impersonate', flags.impersonate, '--oidc-issuer', issuer],
  ];
  for (const [flag, given, needed, present] of needs) {
    if (given && !present) throw new UserError('BAD_INPUT', `${flag} needs ${needed}.`);
  }
  if (!login) return undefined;

  const sessionKey = process.env.SIGNALBOX_SESSION_KEY?.trim() ?? '';
  if (sessionKey.length < MIN_KEY_LENGTH) {
    const wanted = `at least ${MIN_KEY_LENGTH} random characters, the same for every replica`;
    throw new UserError('BAD_INPUT', `--login needs $SIGNALBOX_SESSION_KEY: ${wanted}. Try "openssl rand -base64 32".`);
  }
  const provider = {
    clientSecret: process.env.SIGNALBOX_OIDC_CLIENT_SECRET?.trim(),
    scopes: flags.oidcScopes,
    userClaim: flags.oidcUserClaim,
    groupsClaim: flags.oidcGroupsClaim,
    prefix: flags.oidcPrefix,
  };
  return { sessionKey, publicUrl, oidc: issuer && clientId ? { issuer, clientId, ...provider } : undefined };
}

export function isLoopback(host: string): boolean {
  return ['127.0.0.1', 'localhost', '::1', '[::1]'].includes(host);
}

function publicUrl(text: string): URL {
  const url = webUrl(text);
  if (url.href !== `${url.origin}/`) throw new InvalidArgumentError('Signalbox needs a host of its own: give no path.');
  return url;
}

function issuerUrl(text: string): URL {
  const url = webUrl(text);
  if (url.protocol === 'http:' && !isLoopback(url.hostname)) throw new InvalidArgumentError('It must use https.');
  return url;
}

function webUrl(text: string): URL {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('It must be a URL that begins with https:// or http://.');
}
