import type { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import type { DesignRule } from '../schema.ts';
import { combineHosts, inEffectiveOrder, type ReadRoute } from './effective-order.ts';
import { type Opening, type Reader, takeCertificate } from './reader.ts';

export function openIngress(reader: Reader): Opening {
  const routes = reader.spec
    .at('rules')
    .items()
    .flatMap((rule, index) =>
      rule
        .at('http', 'paths')
        .items()
        .map(
          (path, position): ReadRoute => ({
            host: reader.text(rule.at('host')) ?? '*',
            rule: ruleOf(reader, path),
            source: [index, position],
            body: path.record() ?? {},
          }),
        ),
    );
  if (routes.length === 0) routes.push(...defaultRoutes(reader));
  const { hosts, rules, entries } = combineHosts(routes, (own) => inEffectiveOrder(own, 'segments') ?? own);
  const settings = compact({
    ingressClass: reader.text(reader.spec.at('ingressClassName')),
    tls: compact({ secretName: takeCertificate(reader, hosts) }),
  });
  return { spec: { target: 'ingress', hosts, ...settings, rules }, entries };
}

/** With no rules, the default backend is a rule for every host and path. Beside rules it is only kept. */
function defaultRoutes(reader: Reader): ReadRoute[] {
  const backend = reader.spec.at('defaultBackend');
  const body = { path: '/', pathType: 'Prefix', backend: backend.value };
  return backend.exists ? [{ host: '*', rule: actionOf(reader, backend), body }] : [];
}

function ruleOf(reader: Reader, field: Field): DesignRule {
  // ImplementationSpecific is shown as a prefix, and named among the kept fields.
  const type = reader.oneOf(field.at('pathType'), ['Exact', 'Prefix']) === 'Exact' ? 'exact' : 'prefix';
  const path = { [type]: reader.take(field.at('path')).text() || '/' };
  return { path, ...actionOf(reader, field.at('backend')) };
}

function actionOf(reader: Reader, backend: Field): DesignRule {
  const service = reader.text(backend.at('service', 'name'));
  if (!service) return { kept: 'a backend that is not a Service' };
  const port = backend.at('service', 'port');
  return { to: [{ service, ...compact({ port: reader.number(port.at('number')) ?? reader.text(port.at('name')) }) }] };
}
