import type { KubeObject } from '../../../../common/object.ts';
import type { GapCause } from '../../../model/gap.ts';
import { covers } from '../../../model/kube/hosts.ts';
import { ANY_TEXT, couldBecome, withPlaceholdersMarked } from '../../../model/kube/placeholders.ts';

/** Something outside the route tables that could serve hosts. */
export interface Claimant {
  /** `HelmRelease shop/admin`, or a file. */
  readonly name: string;
  readonly cause: GapCause;
  /** Completes "NAME …", as a sentence of its own. */
  readonly why: string;
  readonly remedy?: string | undefined;
  readonly object?: KubeObject | undefined;
  readonly file?: string | undefined;
  readonly claims: readonly HostClaim[];
}

export interface HostClaim {
  /** A host, a wildcard, or a text with placeholders. */
  readonly pattern: string;
  /**
   * It asks for this very host, and so competes with the rules in view. Otherwise it only casts doubt on a 404:
   * a wildcard loses to a rule for the host, and nobody picks a variable's value so as to collide with one.
   */
  readonly isDirect: boolean;
}

export const ON_ANY_HOST: HostClaim = { pattern: '*', isDirect: false };

export function claimOn(written: string, isMeant = true): HostClaim {
  const pattern = withPlaceholdersMarked(written).toLowerCase();
  const [label = ''] = pattern.split('.');
  return { pattern, isDirect: isMeant && !/^\*/.test(label) && label.replaceAll(ANY_TEXT, '').length > 1 };
}

export function isLiteral({ pattern }: HostClaim): boolean {
  return !pattern.startsWith('*') && !pattern.includes(ANY_TEXT);
}

export function fits({ pattern }: HostClaim, host: string): boolean {
  return covers(pattern, host) || couldBecome(pattern.replace(/^\*/, ANY_TEXT), host);
}
