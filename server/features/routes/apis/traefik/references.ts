// How a route finds its Middlewares and TraefikServices. One that it does not find takes the whole route with it.
import type { Field } from '../../../../../common/field.ts';
import { type KindId, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { didYouMean } from '../../../../../common/text.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { isKeptElsewhere, mayBePlacedElsewhere, whyMayExist } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { Interceptor } from '../../table/interceptor.ts';
import type { traefikCatalogue } from './catalogue.ts';
import { CRD_PROVIDER, OLD_GROUP } from './names.ts';
import { isOn, kindsReadWith, type Options } from './options.ts';

export interface Reference {
  readonly origin: Field;
  readonly name: string;
  /** Undefined in an annotation or a flag, where a name must be `NAMESPACE-NAME@kubernetescrd`. */
  readonly namespace?: string;
}

/** Why Traefik drops a route. */
export interface Fault {
  /** Undefined for one that is reported by another check, or is no mistake in the route. */
  readonly code?: keyof typeof traefikCatalogue;
  readonly origin: Field;
  readonly subject: string;
  /** A sentence. */
  readonly reason: string;
}

export type Found =
  | { readonly object: KubeObject }
  | { readonly fault: Fault }
  /** A clause that says why it may exist all the same. */
  | { readonly unseen: string };

/** Follows the references of one route, and keeps what it meets on the way. */
export class Resolver {
  readonly snapshot: Snapshot;
  readonly options: Options;
  readonly faults: Fault[] = [];
  readonly assumptions: string[] = [];
  /** How it connects to its backends, where that is not plain HTTP. */
  readonly connections: Interceptor[] = [];
  /** Objects that name each other twice over would take for ever to spell out. */
  #stepsLeft = 500;

  constructor(snapshot: Snapshot, options: Options) {
    this.snapshot = snapshot;
    this.options = options;
  }

  /** `trail` holds the objects that led here. Undefined after a fault, and a clause where it is not in view. */
  follow(
    kinds: readonly KindId[],
    reference: Reference,
    trail: readonly KubeObject[],
  ): KubeObject | string | undefined {
    this.#stepsLeft -= 1;
    if (this.#stepsLeft < 0) return 'the route leads to too many others';
    const { origin, name } = reference;
    if (!this.permits(reference)) return undefined;
    const found = lookUp(this.snapshot, kindsReadWith(this.options, kinds), reference);
    if ('unseen' in found) return found.unseen;
    if ('fault' in found && 'object' in lookUp(this.snapshot, kinds, reference)) {
      const reason = `${name} is of the group ${OLD_GROUP}, which Traefik 3 no longer reads.`;
      this.faults.push({ ...found.fault, reason });
      return undefined;
    }
    if ('object' in found && !trail.includes(found.object)) return found.object;
    this.faults.push(
      'fault' in found ? found.fault : { origin, subject: name, reason: `${name} leads back to itself.` },
    );
    return undefined;
  }

  permits({ origin, name, namespace }: Reference): boolean {
    const own = namespaceOf(origin.object);
    const crosses = namespace !== undefined && (name.includes('@') ? name.endsWith(CRD_PROVIDER) : namespace !== own);
    if (!crosses || mayBePlacedElsewhere(this.snapshot, own)) return true;
    const what = name.includes('@')
      ? `The name ${name} counts as one of another namespace`
      : `${namespace}/${name} is in another namespace`;
    return this.needs('providers.kubernetescrd.allowCrossNamespace', origin, name, what);
  }

  /** Where the options are not in view, one that a route needs is taken to be set. */
  needs(option: string, origin: Field, subject: string, what: string): boolean {
    if (isOn(this.options, option.toLowerCase())) return true;
    if (!this.options.areKnown) this.assumptions.push(`Traefik runs with --${option}.`);
    else
      this.faults.push({
        code: 'traefik/reference-not-permitted',
        origin,
        subject,
        reason: `${what}, which needs --${option}.`,
      });
    return !this.options.areKnown;
  }
}

export function referenceAt(origin: Field): Reference {
  return {
    origin,
    name: origin.at('name').text() ?? '',
    namespace: origin.at('namespace').text() || namespaceOf(origin.object),
  };
}

/** What it may mean. In `NAMESPACE-NAME@kubernetescrd`, any dash could be the one between the two. */
export function namesMeant({ name, namespace }: Reference): ServiceName[] {
  if (!name.includes('@')) return namespace === undefined ? [] : [{ namespace, name }];
  const joined = name.endsWith(CRD_PROVIDER) ? name.slice(0, -CRD_PROVIDER.length) : '';
  return [...joined.slice(0, 320).matchAll(/-/g)].map(({ index }) => ({
    namespace: joined.slice(0, index),
    name: joined.slice(index + 1),
  }));
}

export function lookUp(snapshot: Snapshot, kinds: readonly KindId[], reference: Reference): Found {
  const { origin, name: written } = reference;
  const isJoined = written.includes('@') || reference.namespace === undefined;
  if (written.includes('@') && !written.endsWith(CRD_PROVIDER)) return { unseen: 'it is of another provider' };
  const names = namesMeant(reference);
  const object = names
    .flatMap(({ namespace, name }) =>
      // A joined name has a dash for each dot.
      kinds
        .flatMap((kind) => (isJoined ? snapshot.list(kind, namespace) : (snapshot.get(kind, namespace, name) ?? [])))
        .filter((it) => it.metadata.name === name || it.metadata.name.replaceAll('.', '-') === name),
    )
    .at(0);
  if (object) return { object };
  const [kind = ''] = kinds;
  const inView = names.filter(({ namespace, name }) => !isKeptElsewhere(snapshot, kind, namespace, name));
  if (names.length > 0 && inView.length === 0) return { unseen: 'nothing of its namespace is in view' };
  const unseen = inView.map(({ namespace, name }) => whyMayExist(snapshot, kind, namespace, name)).find(Boolean);
  if (unseen) return { unseen };

  const [short] = kind.split('.');
  const others = kinds.flatMap((it) => snapshot.list(it, isJoined ? undefined : reference.namespace));
  const spellings = others.map((it) =>
    isJoined ? `${namespaceOf(it)}-${it.metadata.name}${CRD_PROVIDER}` : it.metadata.name,
  );
  const completed = isJoined ? spellings.find((it) => it.includes(written)) : undefined;
  const hint = completed ? ` Write "${completed}".` : didYouMean(written, spellings);
  const reason = `There is no ${short} ${isJoined ? written : `${reference.namespace}/${written}`}.${hint}`;
  return { fault: { code: 'traefik/reference-not-found', origin, subject: written, reason } };
}
