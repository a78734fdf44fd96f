import { groupBy } from '../../../common/collections.ts';
import type { KubeObject } from '../../../common/object.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import type { Migration } from '../../features/migrate/migrate.ts';
import { slugOf } from '../../features/migrate/write/names.ts';

/** It sorts before every host's, so that a folder is applied in order. */
const SHARED_FILE = '00-gateway.yaml';
const SHARED_KINDS = ['Namespace', 'Gateway'];

/** One file for the Gateways, and one for each host. What several hosts need is in the file of the first. */
export function filesOf({ objects, hosts }: Migration): { name: string; text: string }[] {
  const firstHost = new Map(
    hosts.toReversed().flatMap(({ host, objects: own }) => own.map((it) => [it, host] as const)),
  );
  const nameOf = (object: KubeObject): string => {
    const host = SHARED_KINDS.includes(object.kind) ? undefined : firstHost.get(object);
    return host ? `${slugOf(host)}.yaml` : SHARED_FILE;
  };
  return [...groupBy(objects, nameOf)].map(([name, own]) => ({ name, text: toYamlDocuments(own) }));
}
