import { sameJson } from '../../../../common/json.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Reader } from './reader.ts';

/** The Secret of an Ingress of either API, where one certificate serves all hosts, as it does in a design. */
export function takeCertificate(reader: Reader, hosts: readonly string[]): string | undefined {
  const [entry, ...others] = reader.spec.at('tls').items();
  const namespace = namespaceOf(reader.object);
  const secretName = entry?.at('secretName').text();
  if (!entry || !secretName || others.length > 0) return undefined;
  const servesAll = sameJson(
    sortedUnique(entry.at('hosts').texts()),
    sortedUnique(hosts.filter((host) => host !== '*')),
  );
  if (!servesAll || (entry.at('secretNamespace').text() ?? namespace) !== namespace) return undefined;
  reader.take(entry);
  return secretName;
}
