import { groupBy, perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import { withInterceptors, withRows } from '../../table/rows.ts';
import { signatureOf } from '../../table/signature.ts';
import type { Condition, HostTable, LeftOut, Row } from '../../table/types.ts';
import { roleOfAnnotation } from './annotation-roles.ts';
import { annotationsOf, isCanary, PATH_DOUBT } from './paths.ts';

/** With these, one Ingress's annotation acts on the paths of all others for the host. */
const TAKES_THE_HOST = /\/(server-snippets?|ssl-passthrough)$/;

/** What annotations do under any controller that reads them. */
export function withAnnotations(table: HostTable): HostTable {
  const hostWide = [...new Set(table.rows.map(({ owner }) => owner))]
    .flatMap(ofAnnotations)
    .filter((it) => it.opaque && TAKES_THE_HOST.test(annotationOf(it)));
  const { rivalsOf, leftOut } = contestedPaths(table.rows);
  const kept = {
    ...table,
    rows: table.rows.filter((row) => rivalsOf.has(row)),
    leftOut: [...table.leftOut, ...leftOut],
  };
  return withInterceptors(kept, (row) => [
    ...ofAnnotations(row.owner),
    ...fromOtherIngresses(hostWide, row),
    ...(rivalsOf.get(row) ?? []),
  ]);
}

export function annotationOf({ origin }: Interceptor): string {
  return `${origin.path.at(-1)}`;
}

function fromOtherIngresses(interceptors: readonly Interceptor[], { owner }: Row): Interceptor[] {
  return interceptors
    .filter(({ origin }) => origin.object !== owner)
    .map((it) => ({ ...it, name: `${it.name} of ${describeObject(it.origin.object)}` }));
}

/** `/` takes every path, whether a controller reads it as a prefix of characters or as a regex. */
export function withPlainRoots(table: HostTable): HostTable {
  const isAboutPath = ({ name }: Condition): boolean => name.startsWith(PATH_DOUBT);
  return withRows(table, (row) =>
    writtenPathOf(row) === '/' && row.match.conditions.some(isAboutPath) && !isExact(row)
      ? { match: { ...row.match, conditions: row.match.conditions.filter((it) => !isAboutPath(it)) } }
      : {},
  );
}

function isExact({ match: { origin } }: Row): boolean {
  return Field.of(origin.object, ...origin.path, 'pathType').text() === 'Exact';
}

export const ofAnnotations = perObject((ingress: KubeObject): readonly Interceptor[] =>
  annotationsOf(ingress).flatMap(([name, value]) => {
    const role = roleOfAnnotation(name, value);
    const origin = Field.of(ingress, 'metadata', 'annotations', name);
    return role ? interceptor(`the annotation ${name}`, origin, role, value) : [];
  }),
);

/**
 * An Ingress whose annotations steer it, such as a canary, may repeat another's path on purpose. It then takes some
 * of that path's requests, so it is no dead rule, and must not hide the other from a comparison either.
 */
function contestedPaths(rows: readonly Row[]): { rivalsOf: Map<Row, Interceptor[]>; leftOut: LeftOut[] } {
  const rivalsOf = new Map(rows.map((row): [Row, Interceptor[]] => [row, []]));
  const leftOut: LeftOut[] = [];
  const isSteered = ({ owner }: Row): boolean => ofAnnotations(owner).some(({ opaque, guard }) => opaque && !guard);
  for (const alike of groupBy(rows, (row) => `${row.rank[0]} ${writtenPathOf(row)}`).values()) {
    const main = alike.find(({ owner }) => !isCanary(owner));
    for (const rival of main ? alike.filter((row) => row.owner !== main.owner && isSteered(row)) : []) {
      const name = `${isCanary(rival.owner) ? 'the canary ' : ''}${describeObject(rival.owner)}`;
      rivalsOf.get(main as Row)?.push(interceptor(name, rival.rule.origin, OPAQUE, signatureOf(rival)));
      rivalsOf.delete(rival);
      const reason = 'It repeats the path of another Ingress, and its annotations may give it some of those requests.';
      leftOut.push({ origin: rival.rule.origin, reason });
    }
  }
  return { rivalsOf, leftOut };
}

function writtenPathOf({ match: { origin } }: Row): string {
  return Field.of(origin.object, ...origin.path, 'path').text() || '/';
}
