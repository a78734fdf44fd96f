// Where a route's requests go: to Services, and through TraefikServices to further ones.
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import { knativeServiceNamed } from '../../../knative/implied.ts';
import { lacksEndpoints } from '../../table/backing.ts';
import { otherTraits, traitOf } from '../../table/traits.ts';
import type { BackendRef, Destination, FinalAction, Rule } from '../../table/types.ts';
import { noteConnection } from './connections.ts';
import { providerOf } from './installations.ts';
import { TRAEFIK_SERVICE_KINDS } from './names.ts';
import { isOn } from './options.ts';
import { type Resolver, referenceAt } from './references.ts';
import type { Router } from './routers.ts';

const READ_HERE = ['name', 'namespace', 'kind', 'port', 'weight', 'mirrors', 'percent'];

/** The entries of a TraefikService that get its requests, and those that get copies or stand by. */
export function membersOf(service: KubeObject): { readonly serving: Field[]; readonly others: Field[] } {
  const spec = Field.of(service, 'spec');
  const lists = ['weighted', 'highestRandomWeight'].flatMap((type) => spec.at(type, 'services').items());
  const existing = (...fields: Field[]): Field[] => fields.filter(({ exists }) => exists);
  return {
    serving: [...lists, ...existing(spec.at('mirroring'), spec.at('failover', 'service'))],
    others: [...spec.at('mirroring', 'mirrors').items(), ...existing(spec.at('failover', 'fallback'))],
  };
}

export function isTraefikService(entry: Field): boolean {
  return entry.at('kind').text() === 'TraefikService';
}

/** One entry of a list of services, as it is written. */
export function destinationAt(entry: Field, weight = Math.max(0, entry.at('weight').number() ?? 1)): Destination {
  const { namespace = '', name } = referenceAt(entry);
  const port = entry.at('port');
  return {
    origin: entry,
    target: isTraefikService(entry)
      ? { type: 'other', kind: TRAEFIK_SERVICE_KINDS[0] ?? '', namespace, name }
      : { type: 'service', namespace, name },
    port: port.number() ?? port.text(),
    weight,
    edits: [],
    traits: otherTraits(entry, READ_HERE),
  };
}

/** A route's lone backend gets everything, whatever its weight. */
export function destinationsAt(list: Field): Destination[] {
  return list.items().map((entry, _, all) => destinationAt(entry, all.length === 1 ? 1 : undefined));
}

export function resolveServices(
  resolver: Resolver,
  { services, origin }: Router,
): Pick<Rule, 'action' | 'backendRefs'> {
  const standingBy: BackendRef[] = [];

  function spelledOut(destination: Destination, trail: readonly KubeObject[]): Destination[] {
    const entry = Field.of(destination.origin.object, ...destination.origin.path);
    if (!isTraefikService(entry)) return [checked(resolver, destination, entry)];
    const reference = referenceAt(entry);
    const found = resolver.follow(TRAEFIK_SERVICE_KINDS, reference, trail);
    if (found === undefined) return [];
    const answered = (instead: FinalAction): Destination[] => [{ ...destination, instead }];
    if (typeof found === 'string') return answered(ownAnswerOf(reference.name, found));

    const { serving, others } = membersOf(found);
    const further = (member: Field): Destination[] => spelledOut(destinationAt(member), [...trail, found]);
    standingBy.push(...others.flatMap(further));
    const total = serving.reduce((sum, it) => sum + destinationAt(it).weight, 0);
    const traits = [
      ...destination.traits,
      ...others.map((it) => traitOf(it.path.includes('mirrors') ? 'mirror' : 'fallback', it)),
    ];
    const shares = serving.flatMap(further).map((it) => ({
      ...it,
      weight: (destination.weight * it.weight) / total,
      traits: [...traits, ...otherTraits(Field.of(found, 'spec', 'weighted'), ['services']), ...it.traits],
    }));
    return total > 0
      ? shares
      : answered({ type: 'respond', status: 503, reason: `${describeObject(found)} has no backend with any weight.` });
  }

  const written = services instanceof Field ? destinationsAt(services) : [services];
  if (written.length === 0)
    resolver.faults.push({
      code: 'traefik/route-not-served',
      origin,
      subject: 'services',
      reason: 'It has no services.',
    });
  const destinations = written.flatMap((it) => spelledOut(it, []));
  const [only, another] = destinations;
  return {
    action: only?.instead && !another ? only.instead : { type: 'forward', destinations },
    backendRefs: [...destinations, ...standingBy].filter(({ target }) => target.type === 'service'),
  };
}

function ownAnswerOf(name: string, whyUnseen: string): FinalAction {
  if (name === 'noop@internal') return { type: 'respond', status: 418, reason: 'noop@internal answers by itself.' };
  const reason = name.endsWith('@internal')
    ? `Traefik answers by itself, with ${name}, which is not modelled.`
    : `The TraefikService ${name} is not in view: ${whyUnseen}.`;
  return { type: 'unknown', reason };
}

/** Notes what keeps Traefik from using a Service. One that is not in view, and may exist, is taken to be fine. */
function checked(resolver: Resolver, destination: Destination, origin: Field): Destination {
  const { snapshot, options, faults } = resolver;
  const { target, port } = destination;
  if (target.type !== 'service' || !resolver.permits({ origin, ...target })) return destination;
  const { namespace, name } = target;
  const [provider, subject] = [providerOf(origin.object), `Service ${namespace}/${name}`];
  const service = snapshot.get(Kind.Service, namespace, name);
  const externalName = service && Field.of(service, 'spec', 'externalName').text();
  const hasPort = (it: Field): boolean => it.at(typeof port === 'string' ? 'name' : 'port').value === port;
  if (!service) {
    const isMissing =
      isAbsent(snapshot, Kind.Service, namespace, name) && !knativeServiceNamed(snapshot, namespace, name);
    if (isMissing) faults.push({ origin, subject, reason: `${subject} does not exist.` });
  } else if (externalName) {
    resolver.needs(`${provider}.allowExternalNameServices`, origin, name, `${subject} is an ExternalName`);
  } else if (!Field.of(service, 'spec', 'ports').items().some(hasPort)) {
    faults.push({
      origin,
      subject,
      reason: `${subject} ${port === undefined ? 'needs a port to be named' : `has no port ${port}`}.`,
    });
  } else if (!isOn(options, `${provider}.allowemptyservices`) && lacksEndpoints(snapshot, namespace, name)) {
    faults.push({
      origin,
      subject,
      reason: `${subject} has no endpoints, and Traefik runs without --${provider}.allowEmptyServices.`,
    });
  }
  noteConnection(resolver, destination, origin);
  if (origin.at('middlewares').exists)
    return {
      ...destination,
      instead: { type: 'unknown', reason: `The Middlewares of the backend ${name} are not modelled.` },
    };
  const keepsHost = origin.at('passHostHeader').boolean() !== false;
  return keepsHost
    ? destination
    : { ...destination, edits: [{ type: 'host', value: externalName || '(the pod’s address)' }] };
}
