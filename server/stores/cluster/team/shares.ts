import { UserError } from '../../../../common/errors.ts';
import type { KindId } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { WATCHED_KINDS } from '../../../features/index.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { scopesFrom } from '../../../model/kube/scope.ts';

/** Infrastructure that every login may see, whatever their rights. */
export interface Share {
  readonly kind: KindId;
  /** Undefined for a cluster-scoped kind. */
  readonly namespace: string | undefined;
  /** Undefined for all objects of the kind there. */
  readonly name: string | undefined;
}

const SHAREABLE: readonly KindId[] = [...WATCHED_KINDS, Kind.RouteDesign].filter((kind) => kind !== Kind.Secret);

/** `KIND/NAMESPACE/NAME`, or `KIND/NAME` for a cluster-scoped kind. The name may be `*`. */
export function parseShare(text: string): Share {
  const refuse = (cause: string): UserError => new UserError('BAD_INPUT', `"${text}" cannot be shared: ${cause}`);
  const [kind = '', ...place] = text.split('/');
  if (kind === Kind.Secret) throw refuse('Secrets never are.');
  if (!SHAREABLE.includes(kind)) {
    const inFull = SHAREABLE.filter((known) => known.startsWith(`${kind}.`));
    const hint = inFull.length > 0 ? ` Write ${inFull.join(' or ')}.` : didYouMean(kind, SHAREABLE);
    throw refuse(`Signalbox knows no kind "${kind}".${hint}`);
  }
  const [name = '', ...group] = kind.split('.');
  const isNamespaced = scopesFrom([])({ apiVersion: `${group.join('.')}/v1`, kind: name }) === 'namespace';
  if (!(isNamespaced ? /^[a-z\d-]+\/(\*|[^*/]+)$/ : /^(\*|[^*/]+)$/).test(place.join('/'))) {
    throw refuse(`write ${kind}/${isNamespaced ? 'NAMESPACE/' : ''}NAME, where NAME may be *.`);
  }
  return {
    kind,
    namespace: isNamespaced ? place[0] : undefined,
    name: place.at(-1) === '*' ? undefined : place.at(-1),
  };
}
