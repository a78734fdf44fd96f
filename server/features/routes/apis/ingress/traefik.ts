import { Field } from '../../../../../common/field.ts';
import type { ProxyModel } from '../../table/extension-points.ts';
import { withInterceptors, withRows } from '../../table/rows.ts';
import { middlewaresNamed } from '../middlewares.ts';
import { annotationOf, withPlainRoots } from './annotations.ts';

const MIDDLEWARES = 'traefik.ingress.kubernetes.io/router.middlewares';

export const traefik: ProxyModel = {
  api: 'INGRESS',
  controller: /traefik/,
  adapt: (snapshot, tables) =>
    tables.map(withPlainRoots).map((table) => {
      const rest = withRows(table, ({ interceptors }) => ({
        interceptors: interceptors?.filter((it) => annotationOf(it) !== MIDDLEWARES),
      }));
      return withInterceptors(rest, ({ owner }) =>
        middlewaresNamed(snapshot, Field.of(owner, 'metadata', 'annotations', MIDDLEWARES)),
      );
    }),
};
