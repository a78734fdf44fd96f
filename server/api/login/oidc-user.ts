import { UserError } from '../../../common/errors.ts';
import { valueAt } from '../../../common/field.ts';
import type { JsonRecord } from '../../../common/object.ts';
import type { User } from '../../stores/cluster/team/user.ts';

export interface ClaimMapping {
  readonly userClaim: string;
  readonly groupsClaim: string;
  /** Put before each name, so that a provider cannot speak for the cluster's own users and groups. */
  readonly prefix: string;
}

/** The Kubernetes user that an ID token stands for. */
export function userFromClaims(claims: JsonRecord, { userClaim, groupsClaim, prefix }: ClaimMapping): User {
  const claimed = claims[userClaim];
  if (typeof claimed !== 'string' || !claimed) {
    throw new UserError('UNAUTHENTICATED', `The identity provider did not send the claim "${userClaim}".`);
  }
  if (userClaim === 'email' && ![undefined, true, 'true'].includes(claims.email_verified as never)) {
    throw new UserError('UNAUTHENTICATED', `The identity provider has not verified the address ${claimed}.`);
  }
  const name = prefix + claimed;
  if (!isSafe(name)) throw new UserError('UNAUTHENTICATED', `${JSON.stringify(name)} cannot be used as a user's name.`);
  const groups = [claims[groupsClaim]]
    .flat()
    .flatMap((group) => (typeof group === 'string' && group ? prefix + group : []));
  return { name, groups: [...groups.filter(isSafe), 'system:authenticated'] };
}

/** Entra ID leaves the groups out when there are over 200, and says so in one of two ways. */
export function hasGroupOverage(claims: JsonRecord, { groupsClaim }: ClaimMapping): boolean {
  const isElsewhere = valueAt(claims, ['_claim_names', groupsClaim]) !== undefined || Boolean(claims.hasgroups);
  return isElsewhere && claims[groupsClaim] === undefined;
}

/** A `system:` name could make a user an administrator. Spaces could hide one, as HTTP headers are trimmed. */
function isSafe(name: string): boolean {
  return !/^system:|^\s|\s$|\p{Cc}/u.test(name);
}
