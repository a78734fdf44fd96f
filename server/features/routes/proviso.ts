import type { Gap } from '../../model/gap.ts';

/** A gap that stands between an ending and a definite answer. */
export interface Proviso extends Gap {
  /** Completes "unless …". */
  readonly clause: string;
  /** It may well serve a request that no rule in view takes, so losing that rule is not known to stop it. */
  readonly mayServe?: boolean;
  /** It casts doubt on which rule takes the request, so one example does not speak for its class. */
  readonly onChoice?: boolean;
  /** It holds for every request to the host, so a plan says it once and with no example. */
  readonly onHost?: boolean;
}
