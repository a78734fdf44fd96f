import { groupBy } from '../../../../common/collections.ts';
import { valueAt } from '../../../../common/field.ts';
import type { JsonRecord, KubeObject } from '../../../../common/object.ts';
import { listOf, recordOf } from '../json.ts';
import type { Assembly, RouteEntry } from './target.ts';

/** One item of an Ingress's `rules`, of either API. */
export interface HostRule {
  readonly host: string;
  /** Its index in the hand-written object. */
  readonly source: number | undefined;
  /** That object's rule, for the fields that we do not model. */
  readonly written: JsonRecord;
  readonly entries: readonly RouteEntry[];
}

/** Groups entries into rules, in the hand-written order. A new path joins the rule of its neighbour on that host. */
export function hostRulesOf(entries: readonly RouteEntry[], live: KubeObject | undefined): HostRule[] {
  const written = listOf(valueAt(live, ['spec', 'rules']));
  const rules = [...groupBy(entries, ({ host }) => host ?? '')].flatMap(([host, ofHost]) => {
    let current = ofHost.find(({ source }) => source)?.source?.[0];
    const bySource = groupBy(ofHost, ({ source }) => {
      // Never back to an earlier rule, which would change the order of this host's paths.
      current = source?.[0] === undefined ? current : Math.max(source[0], current ?? 0);
      return current;
    });
    return [...bySource].map(([source, group]) => ({
      host,
      source,
      written: recordOf(source === undefined ? undefined : written[source]),
      entries: group,
    }));
  });
  return rules.toSorted((a, b) => (a.source ?? written.length) - (b.source ?? written.length));
}

export function assemblyOf(
  rules: readonly { readonly json: unknown; readonly entries: readonly RouteEntry[] }[],
): Assembly {
  return {
    routes: { rules: rules.map(({ json }) => json) },
    entryAt: ([rule, , , path]) => rules[Number(rule)]?.entries[Number(path)],
  };
}
