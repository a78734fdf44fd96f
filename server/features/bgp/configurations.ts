import { groupBy } from '../../../common/collections.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { formatSelector } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { daemonOf } from './daemon.ts';
import { type Generator, generatorOf } from './generator.ts';
import { bgpNodesOf, nameFilter } from './groups.ts';
import { nodeSelectorOf } from './select.ts';

/** An FRRConfiguration, and where it applies. */
export interface ConfigurationUse {
  readonly object: KubeObject;
  /** As for `kubectl -l`: empty selects every node. Absent if it cannot be read. */
  readonly selector: string | undefined;
  readonly generator: Generator | undefined;
  /** It is in a namespace that the daemon does not read. */
  readonly isIgnored: boolean;
  readonly nodes: readonly KubeObject[];
}

/** Those that people write come first, as there can be a generated one for each node. */
export function configurationUses(snapshot: Snapshot, text = ''): ConfigurationUse[] {
  const { namespace } = daemonOf(snapshot);
  const selected = [...bgpNodesOf(snapshot).values()].flatMap(({ object: node, configurations }) =>
    configurations.map((object) => ({ object, node })),
  );
  const byObject = groupBy(selected, ({ object }) => object);
  const uses = snapshot.list(Kind.FrrConfiguration).map((object) => {
    const read = nodeSelectorOf(object);
    return {
      object,
      selector: 'selector' in read ? formatSelector(read.selector) : undefined,
      generator: generatorOf(object),
      isIgnored: namespace !== undefined && object.metadata.namespace !== namespace,
      nodes: (byObject.get(object) ?? []).map(({ node }) => node),
    };
  });
  const fits = nameFilter(text);
  return uses
    .filter(({ object, nodes }) => fits(object) || nodes.some(fits))
    .sort((a, b) => Number(Boolean(a.generator)) - Number(Boolean(b.generator)));
}
