import { groupBy, perObject } from '../../../../common/collections.ts';
import { kindIdOf, refOf } from '../../../../common/object.ts';
import { covers } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { isChangedByDraft } from '../../../model/snapshot/draft.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { HOST_KINDS, hostsNamedBy } from '../lookup/route-objects.ts';
import type { Proviso } from '../proviso.ts';
import { isClusterName } from '../table/services.ts';
import { claimantsIn } from './claimants.ts';
import { type Claimant, fits, type HostClaim, isLiteral } from './host-claim.ts';

/** What else could serve a host. */
export interface HostClaims {
  /** These could take any of its requests. */
  readonly direct: readonly Proviso[];
  /** These could take what no rule in view does. */
  readonly remote: readonly Proviso[];
}

const MAX_NAMED = 5;

const indexOf = perObject((claimants: readonly Claimant[]) => {
  const all = claimants.flatMap((claimant) => claimant.claims.map((claim) => ({ claimant, claim })));
  const literal = groupBy(
    all.filter(({ claim }) => isLiteral(claim)),
    ({ claim }) => claim.pattern,
  );
  return { literal, patterns: all.filter(({ claim }) => !isLiteral(claim)) };
});

export function claimsOnHost(snapshot: Snapshot, host: string): HostClaims {
  const { literal, patterns } = indexOf(claimantsIn(snapshot));
  const matching = [
    ...(literal.get(host) ?? []),
    ...patterns.filter(({ claimant, claim }) => fits(claim, host) && !isInTablesOf(host, claimant)),
  ];
  // Whatever names a Service calls it.
  if (matching.length === 0 || isClusterName(snapshot, host)) return { direct: [], remote: [] };
  // The likeliest first: the more of the host a claim spells out, the better.
  matching.sort(
    (a, b) => Number(b.claim.isDirect) - Number(a.claim.isDirect) || b.claim.pattern.length - a.claim.pattern.length,
  );
  const best = [...groupBy(matching, ({ claimant }) => claimant).values()].flatMap((own) => own.slice(0, 1));
  const provisos = (isDirect: boolean): Proviso[] =>
    best
      .filter(({ claim }) => claim.isDirect === isDirect)
      .slice(0, MAX_NAMED)
      .map(({ claimant, claim }) => provisoOf(snapshot, claimant, claim, host));
  return { direct: provisos(true), remote: provisos(false) };
}

/** In the mesh, only the route that Flagger makes is known to take a Service's own host. */
export function claimsInMesh(snapshot: Snapshot, host: string): Proviso[] {
  if (snapshot.namespacesWith(Kind.FlaggerCanary).length === 0) return [];
  return (indexOf(claimantsIn(snapshot)).literal.get(host) ?? [])
    .filter(({ claimant: { object } }) => object && kindIdOf(object) === Kind.FlaggerCanary)
    .map(({ claimant, claim }) => provisoOf(snapshot, claimant, claim, host));
}

/** A host that is asked for with its variables is in the tables of the routes that spell it so. */
function isInTablesOf(host: string, { cause, object }: Claimant): boolean {
  if (!hasPlaceholder(host) || cause !== 'NOT_RENDERED' || !object || !HOST_KINDS.includes(kindIdOf(object)))
    return false;
  return hostsNamedBy(object).some((pattern) => covers(pattern, host));
}

function provisoOf(snapshot: Snapshot, claimant: Claimant, claim: HostClaim, host: string): Proviso {
  const { name, cause, why, remedy, object, file } = claimant;
  return {
    cause,
    clause: `${name} serves it`,
    reason: `${name} ${why}, and ${isLiteral(claim) ? 'names' : 'could serve'} ${host}.`,
    remedy,
    object: object && refOf(object),
    file,
    host,
    mayServe: claim.isDirect || (object !== undefined && isChangedByDraft(snapshot, object)),
  };
}
