// Follows its guides to path matching and TLS:
// https://github.com/kubernetes/ingress-nginx/blob/dbb11b92ddb7/docs/user-guide/ingress-path-matching.md
// https://github.com/kubernetes/ingress-nginx/blob/dbb11b92ddb7/docs/user-guide/tls.md
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import type { ProxyModel } from '../../table/extension-points.ts';
import { type Interceptor, interceptor, TO_HTTPS } from '../../table/interceptor.ts';
import { withInterceptors } from '../../table/rows.ts';
import type { Row } from '../../table/types.ts';
import { annotationOf, fromOtherIngresses, ofAnnotations, withPlainRoots, writtenPathOf } from './annotations.ts';
import { annotationsOf } from './paths.ts';

/** Once one Ingress has either, every path of the host is a regex. */
const MAKES_ALL_REGEX = /^nginx\.ingress\.kubernetes\.io\/(use-regex|rewrite-target)$/;

export const ingressNginx: ProxyModel = {
  api: 'INGRESS',
  controller: /nginx/,
  adapt: (_, tables, ingresses) => {
    const hasTls = tables.some(({ scheme }) => scheme === 'https');
    const regex = ingresses
      .flatMap(ofAnnotations)
      .filter((it) => MAKES_ALL_REGEX.test(annotationOf(it)))
      .slice(0, 1);
    const asRegex = (row: Row): Interceptor[] =>
      fromOtherIngresses(writtenPathOf(row) === '/' ? [] : regex, row).map((it) =>
        interceptor(it.name, it.origin, {}, null),
      );
    return tables
      .map(withPlainRoots)
      .map((table) =>
        withInterceptors(table, (row) => [...(hasTls ? defaultRedirect(row.owner) : []), ...asRegex(row)]),
      );
  },
};

/** Plain requests for a host with TLS are redirected, unless the Ingress or the controller's ConfigMap says not to. */
function defaultRedirect(ingress: KubeObject): Interceptor[] {
  const isSettled =
    annotationsOf(ingress).some(([name]) => name.endsWith('/ssl-redirect')) ||
    ofAnnotations(ingress).some(({ guard }) => guard === 'HTTPS_REDIRECT');
  return isSettled ? [] : [interceptor('nginx’s redirect to HTTPS', Field.of(ingress, 'spec', 'tls'), TO_HTTPS, null)];
}
