import { groupBy, perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { annotationsOf, isCanary } from '../ingress.ts';
import { signatureOf } from '../signature.ts';
import type { HostTable, LeftOut, Row } from '../types.ts';
import { roleOfAnnotation } from './annotation-roles.ts';
import { type Interceptor, interceptor, OPAQUE, TO_HTTPS } from './interceptor.ts';
import { middlewaresNamed } from './middlewares.ts';

const NGINX = 'nginx.ingress.kubernetes.io';
const TRAEFIK_MIDDLEWARES = 'traefik.ingress.kubernetes.io/router.middlewares';

/** One Ingress's annotation acts on the paths of all others for the host. */
const TAKES_THE_HOST = /\/(server-snippets?|ssl-passthrough)$/;
const MAKES_ALL_REGEX = [`${NGINX}/use-regex`, `${NGINX}/rewrite-target`];

/** `isSecured` says that the class serves the host over HTTPS too. */
export function withIngressInterceptors(snapshot: Snapshot, table: HostTable, isSecured: boolean): HostTable {
  const owners = [...new Set(table.rows.map(({ owner }) => owner))];
  const byOwner = new Map(
    owners.map((owner) => [
      owner,
      [...ofIngress(snapshot, owner), ...(isSecured ? defaultRedirect(snapshot, table, owner) : [])],
    ]),
  );
  const all = owners.flatMap(ofAnnotations);
  const hostWide = all.filter(({ origin, opaque }) => opaque && TAKES_THE_HOST.test(`${origin.path.at(-1)}`));
  const regexes = all.filter(({ origin }) => MAKES_ALL_REGEX.includes(`${origin.path.at(-1)}`)).slice(0, 1);
  const fromOthers = (row: Row): Interceptor[] => {
    const isOther = ({ origin }: Interceptor): boolean => origin.object !== row.owner;
    const named = ({ name, origin }: Interceptor): string => `${name} of ${describeObject(origin.object)}`;
    const isRoot = writtenPathOf(row) === '/';
    return [
      ...hostWide.filter(isOther).map((it) => ({ ...it, name: named(it) })),
      ...(isRoot ? [] : regexes.filter(isOther).map((it) => interceptor(named(it), it.origin, {}, null))),
    ];
  };
  const { rivalsOf, leftOut } = contestedPaths(table.rows);
  const rows = table.rows.flatMap((row) => {
    const rivals = rivalsOf.get(row);
    return rivals ? { ...row, interceptors: [...(byOwner.get(row.owner) ?? []), ...fromOthers(row), ...rivals] } : [];
  });
  return { ...table, rows, leftOut: [...table.leftOut, ...leftOut] };
}

const ofAnnotations = perObject((ingress: KubeObject): readonly Interceptor[] =>
  annotationsOf(ingress).flatMap(([name, value]) => {
    const role = roleOfAnnotation(name, value);
    const origin = Field.of(ingress, 'metadata', 'annotations', name);
    return role ? interceptor(`the annotation ${name}`, origin, role, value) : [];
  }),
);

function ofIngress(snapshot: Snapshot, ingress: KubeObject): Interceptor[] {
  return ofAnnotations(ingress).flatMap((it) =>
    it.origin.path.at(-1) === TRAEFIK_MIDDLEWARES
      ? middlewaresNamed(snapshot, Field.of(ingress, ...it.origin.path))
      : it,
  );
}

/** ingress-nginx redirects plain requests for a host with TLS, unless the Ingress or its own ConfigMap says not to. */
function defaultRedirect(snapshot: Snapshot, { entry }: HostTable, ingress: KubeObject): Interceptor[] {
  const className = entry.gateway.replace('ingress:', '');
  const ingressClass = snapshot.get(Kind.IngressClass, undefined, className);
  const annotations = annotationsOf(ingress).map(([name]) => name);
  const isNginx = ingressClass
    ? /nginx/.test(Field.of(ingressClass, 'spec', 'controller').text() ?? '')
    : className.includes('nginx') || annotations.some((name) => name.startsWith(NGINX));
  const isSettled =
    annotations.some((name) => name.endsWith('/ssl-redirect')) ||
    ofAnnotations(ingress).some(({ guard }) => guard === 'HTTPS_REDIRECT');
  return isNginx && !isSettled
    ? [interceptor('nginx’s redirect to HTTPS', Field.of(ingress, 'spec', 'tls'), TO_HTTPS, null)]
    : [];
}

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
