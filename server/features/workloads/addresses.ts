// The Services whose addresses a workload is given. A word that merely equals a Service's name is no address.

import { groupBy, perObject, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../common/object.ts';
import { applicationOf } from '../../model/kube/flagger-names.ts';
import { serviceReachedAs } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { templateOfWorkload } from './ownership.ts';
import { templateIndexIn } from './services.ts';
import { configMapRefsOf, containersOf } from './settings.ts';
import type { PodTemplate } from './templates.ts';

export interface ServiceAddress {
  readonly service: KubeObject;
  /** As written, or as the scheme implies. */
  readonly port: number | undefined;
  /** The variable or argument, or the reference to the ConfigMap. */
  readonly field: Field;
  /** It is in a ConfigMap that other workloads take whole too, so it may be meant for them. */
  readonly isShared: boolean;
}

interface Address {
  readonly host: string;
  readonly port: number | undefined;
}

const ADDRESS = /^(?:([a-z][a-z\d+:]*):\/{2,3})?(?:[^/]*@)?([a-z\d][a-z\d.-]*)(?::(\d{1,5}))?(\/.*)?$/;
/** Under such a name, a host needs neither scheme nor port. */
const NAMES_A_HOST = /(host|hostname|addr|address|server|endpoint|url|uri)(e?s)?$/i;
/** These hold addresses that are compared, or handed to others, and not called. */
const NAMES_NO_CALL =
  /no.?proxy|origin|cors|allowed|trusted|advertise|public|external|redirect|callback|issuer|audience|dns.?names|image/i;
const PORTS_OF_SCHEMES: ReadonlyMap<string | undefined, number> = new Map([
  ['http', 80],
  ['ws', 80],
  ['https', 443],
  ['wss', 443],
]);

/** Each Service and port once, from the workload's own settings if they have it. */
export function serviceAddressesOf(snapshot: Snapshot, workload: KubeObject): ServiceAddress[] {
  const template = templateOfWorkload(snapshot, workload);
  if (!template) return [];
  const namespace = namespaceOf(workload);
  const found = (addresses: readonly Address[], field: Field, isShared: boolean): ServiceAddress[] =>
    addresses.flatMap(({ host, port }) => {
      const name = host.includes('.') ? serviceReachedAs(host) : { namespace, name: host };
      const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
      return service ? { service, port, field, isShared } : [];
    });
  const settings = ownSettingsOf(snapshot, template);
  const own = settings.flatMap(({ name, text, field }) => found(addressesIn(name, text), field, false));
  const inMaps = wholeMapsOf(template).flatMap((field) => {
    const name = field.at('name').text() ?? '';
    const map = snapshot.get(Kind.ConfigMap, namespace, name);
    const picked = field
      .at('items')
      .items()
      .map((it) => it.at('key').text());
    // A volume may pick keys, and a variable of `env` replaces one of `envFrom`.
    const isSeen = ({ key }: AddressInMap): boolean =>
      field.path.includes('envFrom')
        ? !settings.some((it) => it.name === key)
        : picked.length === 0 || picked.includes(key);
    return map
      ? found(addressesInMap(map).filter(isSeen), field, sharedMapsIn(snapshot, namespace).includes(name))
      : [];
  });
  return uniqueBy(
    [...own, ...inMaps].sort((a, b) => Number(a.isShared) - Number(b.isShared)),
    ({ service, port }) => `${namespaceOf(service)}/${service.metadata.name}:${port}`,
  );
}

interface Setting {
  readonly name: string;
  readonly text: string;
  readonly field: Field;
}

function ownSettingsOf(snapshot: Snapshot, template: PodTemplate): Setting[] {
  return containersOf(template).flatMap((container) => {
    const words = [...container.at('command').items(), ...container.at('args').items()];
    const variables = container.at('env').items();
    return [
      ...words.map((field, index) => ({
        name: /^-[\w.-]+$/.exec(words[index - 1]?.text() ?? '')?.[0] ?? '',
        text: field.text() ?? '',
        field,
      })),
      ...variables.map((field) => ({ name: field.at('name').text() ?? '', text: textOf(snapshot, field), field })),
    ].map((setting) => (setting.text.startsWith('-') ? { ...setting, name: '' } : setting));
  });
}

function textOf(snapshot: Snapshot, variable: Field): string {
  const { name, key = '' } = variable.at('valueFrom', 'configMapKeyRef').textMap();
  const map = name && snapshot.get(Kind.ConfigMap, namespaceOf(variable.object), name);
  return (map ? Field.of(map, 'data', key) : variable.at('value')).text() ?? '';
}

function wholeMapsOf(template: PodTemplate): Field[] {
  return configMapRefsOf(template).filter((reference) => reference.exists && !reference.at('key').exists);
}

const sharedMapsIn = derive((snapshot, namespace: string): readonly string[] => {
  const applications = uniqueBy(templateIndexIn(snapshot, namespace).items, ({ workload }) => applicationOf(workload));
  const names = applications.flatMap(({ template }) => [
    ...new Set(wholeMapsOf(template).flatMap((reference) => reference.at('name').text() ?? [])),
  ]);
  return [...groupBy(names, (name) => name)].flatMap(([name, uses]) => (uses.length > 1 ? name : []));
});

interface AddressInMap extends Address {
  readonly key: string;
}

const addressesInMap = perObject((map: KubeObject): readonly AddressInMap[] =>
  Object.entries(Field.of(map, 'data').textMap()).flatMap(([key, text]) =>
    uniqueBy(addressesIn(key, text), ({ host, port }) => `${host}:${port}`).map((address) => ({ ...address, key })),
  ),
);

/** A line such as `--db-host=db` or `host: db` brings its own name. */
function addressesIn(settingName: string, text: string): Address[] {
  if (NAMES_NO_CALL.test(settingName)) return [];
  return text.split('\n').flatMap((whole) => {
    const line = whole.replace(/(^|\s)(#|\/\/).*|^\s*;.*/, '').trim();
    const [, name = settingName, value = line] = /^(?:- )?"?([\w.-]+)"?(?: *=|: )(.*)/.exec(line) ?? [];
    if (NAMES_NO_CALL.test(name)) return [];
    const isHost = NAMES_A_HOST.test(name) && !/\s/.test(value.trim());
    return value.split(/[\s"'`,;=?[\]{}<>|]+/).flatMap((word) => readAddress(word, isHost) ?? []);
  });
}

function readAddress(word: string, isHost: boolean): Address | undefined {
  const [, scheme, host, port, path] = ADDRESS.exec(word) ?? [];
  if (!host || !(scheme || port || (isHost && !path) || /\.svc(\.|$)/.test(host))) return undefined;
  // Buckets and files are written like addresses.
  if (/^(s3a?|gs|file|unix|sqlite|spiffe)$/.test(scheme ?? '')) return undefined;
  return { host: host.replace(/\.$/, ''), port: port ? Number(port) : PORTS_OF_SCHEMES.get(scheme) };
}
