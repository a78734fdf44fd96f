import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { advertise } from './advertise.ts';
import { nodes } from './nodes.ts';
import {
  type FormField,
  itemsOf,
  neighborAt,
  otherPlaces,
  type Place,
  routerAt,
  scalarOf,
  withFields,
} from './place.ts';

const DEFAULT_PROFILE = 'default';

type Parse = (text: string) => unknown;
type SessionAt = (configuration: KubeObject, place: Place) => Field;

export const textOrNothing: Parse = (text) => text || undefined;

/** Text that is no number stays text, so that a finding can say what is wrong with it. */
export const numberOrText: Parse = (text) => (/^\d{1,15}$/.test(text) ? Number(text) : textOrNothing(text));

export function plain(fieldOf: (configuration: KubeObject, place: Place) => Field, parse = textOrNothing): FormField {
  return {
    read: (configuration, place) => scalarOf(fieldOf(configuration, place)),
    write: (configuration, place, text) => withFields(configuration, [fieldOf(configuration, place), parse(text)]),
  };
}

/** Two fields of which a neighbour has one. */
export function either(sessionAt: SessionAt, first: string, second: string, ofSecond: RegExp, parse: Parse): FormField {
  return {
    read(configuration, place): string {
      const neighbor = sessionAt(configuration, place);
      return scalarOf(neighbor.at(first)) || scalarOf(neighbor.at(second));
    },
    write(configuration, place, text): KubeObject {
      const neighbor = sessionAt(configuration, place);
      const [key, other] = ofSecond.test(text) ? [second, first] : [first, second];
      return withFields(configuration, [neighbor.at(key), parse(text)], [neighbor.at(other), undefined]);
    },
  };
}

const accept: FormField = {
  read(configuration, place): string {
    const allowed = neighborAt(configuration, place).at('toReceive', 'allowed');
    return allowed.at('mode').text() === 'all' ? 'all' : allowed.at('prefixes').items().map(formatFilter).join(', ');
  },
  write(configuration, place, text): KubeObject {
    const allowed = neighborAt(configuration, place).at('toReceive', 'allowed');
    const [mode, prefixes] = [allowed.at('mode'), allowed.at('prefixes')];
    if (text === 'all') return withFields(configuration, [mode, 'all'], [prefixes, undefined]);
    const filters = itemsOf(text, /,/).map(
      (item) => prefixes.items().find((filter) => formatFilter(filter) === item)?.value ?? readFilter(item),
    );
    return withFields(configuration, [prefixes, filters], [mode, mode.value === 'all' ? undefined : mode.value]);
  },
};

function formatFilter(filter: Field): string {
  const bounds = ['ge', 'le'].flatMap((key) => (filter.at(key).value ? [key, scalarOf(filter.at(key))] : []));
  return [scalarOf(filter.at('prefix')), ...bounds].join(' ');
}

function readFilter(text: string): object {
  const [, prefix, bounds = ''] = /^(\S+)((?:\s+[gl]e\s+\d{1,3}){0,2})$/.exec(text) ?? [];
  const lengths = [...bounds.matchAll(/([gl]e)\s+(\d+)/g)].map(([, key, length]) => [key, Number(length)]);
  return { prefix: prefix ?? text, ...Object.fromEntries(lengths) };
}

/** An inline password goes, as frr-k8s and MetalLB refuse a session that has both. */
export function passwordSecretAt(sessionAt: SessionAt): FormField {
  return {
    read: (configuration, place) => scalarOf(sessionAt(configuration, place).at('passwordSecret', 'name')),
    write(configuration, place, text): KubeObject {
      const neighbor = sessionAt(configuration, place);
      if (!text) return withFields(configuration, [neighbor.at('passwordSecret'), undefined]);
      return withFields(
        configuration,
        [neighbor.at('passwordSecret', 'name'), text],
        [neighbor.at('password'), undefined],
      );
    },
  };
}

export const FIELDS = {
  name: plain((configuration) => Field.of(configuration, 'metadata', 'name'), String),
  namespace: plain((configuration) => Field.of(configuration, 'metadata', 'namespace')),
  nodes,
  localAs: plain((configuration, place) => routerAt(configuration, place).at('asn'), numberOrText),
  vrf: plain((configuration, place) => routerAt(configuration, place).at('vrf')),
  peer: either(neighborAt, 'address', 'interface', /^[a-z][^:]*$/i, textOrNothing),
  peerAs: either(neighborAt, 'asn', 'dynamicASN', /^[a-z]/i, numberOrText),
  advertise,
  accept,
  passwordSecret: passwordSecretAt(neighborAt),
} satisfies Record<string, FormField>;

/** Takes the first profile, or makes one. A profile that has no settings goes with its last user. */
export function withBfd(configuration: KubeObject, place: Place, isOn: boolean): KubeObject {
  const profiles = Field.of(configuration, 'spec', 'bgp', 'bfdProfiles');
  const used = neighborAt(configuration, place).at('bfdProfile');
  if (isOn === Boolean(used.value)) return configuration;
  if (isOn) {
    const name = profiles.at(0, 'name').text() ?? DEFAULT_PROFILE;
    return withFields(configuration, [profiles.at(0, 'name'), name], [used, name]);
  }
  const isShared = otherPlaces(configuration, place).some(
    (other) => neighborAt(configuration, other).at('bfdProfile').value === used.value,
  );
  const kept = profiles.items().filter(({ value }) => isShared || !sameJson(value, { name: used.value }));
  return withFields(configuration, [used, undefined], [profiles, kept.map(({ value }) => value)]);
}
