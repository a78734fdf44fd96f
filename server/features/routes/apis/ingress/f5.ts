// F5's NGINX Ingress Controller shares a class name with ingress-nginx, and nothing else.
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import type { ProxyModel } from '../../table/extension-points.ts';
import { type Interceptor, interceptor, OPAQUE, TO_HTTPS } from '../../table/interceptor.ts';
import { withInterceptors, withRows } from '../../table/rows.ts';
import { annotationOf, withPlainRoots } from './annotations.ts';
import { USUAL_PREFIX } from './nginx/annotation-types.ts';
import { annotationsOf } from './paths.ts';

export const F5_CONTROLLER = 'nginx.org/ingress-controller';

const BY_SPECIFICATION =
  'The controller is F5’s NGINX Ingress Controller, not ingress-nginx. Where it departs from the Ingress specification is not modelled.';
const SHARED_HOST =
  'The controller is F5’s NGINX Ingress Controller, not ingress-nginx. Whether it joins several Ingresses for one host, or serves only one, is not modelled.';

export const f5Nginx: ProxyModel = {
  api: 'INGRESS',
  controller: /^nginx\.(org|com)\b/,
  adapt: (_, tables, ingresses) => {
    const hasTls = tables.some(({ scheme }) => scheme === 'https');
    return tables
      .map((table) =>
        withRows(withPlainRoots(table), (row) => ({ interceptors: row.interceptors?.map(inDoubtIfForeign) })),
      )
      .map((table) => ({
        ...withInterceptors(table, ({ owner }) => (hasTls ? defaultRedirect(owner) : [])),
        assumptions: [...table.assumptions, BY_SPECIFICATION],
        unknown: ingresses.length > 1 ? SHARED_HOST : table.unknown,
      }));
  },
};

/** A login that was written for ingress-nginx is not known to guard anything here. */
function inDoubtIfForeign(it: Interceptor): Interceptor {
  return annotationOf(it).startsWith(`${USUAL_PREFIX}/`)
    ? interceptor(`${it.name}, which is meant for ingress-nginx,`, it.origin, OPAQUE, it.setting)
    : it;
}

function defaultRedirect(ingress: KubeObject): Interceptor[] {
  const isSettled = annotationsOf(ingress).some(([name]) =>
    /^(ingress\.kubernetes\.io|nginx\.org)\/ssl-redirect$/.test(name),
  );
  return isSettled ? [] : [interceptor('nginx’s redirect to HTTPS', Field.of(ingress, 'spec', 'tls'), TO_HTTPS, null)];
}
