import type { Field } from '../../../../model/field.ts';
import { compact } from '../json.ts';
import type { DesignRule } from '../schema.ts';
import { takeCertificate } from './certificate.ts';
import { combineHosts, inEffectiveOrder, type ReadRoute } from './effective-order.ts';
import type { Opening, Reader } from './reader.ts';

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
  const { hosts, rules, entries } = combineHosts(routes, (own) => inEffectiveOrder(own, 'segments') ?? own);
  const settings = compact({
    ingressClass: reader.text(reader.spec.at('ingressClassName')),
    tls: compact({ secretName: takeCertificate(reader, hosts) }),
  });
  return { spec: { target: 'ingress', hosts, ...settings, rules }, entries };
}

function ruleOf(reader: Reader, field: Field): DesignRule {
  // ImplementationSpecific is shown as a prefix, and named among the kept fields.
  const type = reader.oneOf(field.at('pathType'), ['Exact', 'Prefix']) === 'Exact' ? 'exact' : 'prefix';
  const path = { [type]: reader.take(field.at('path')).text() || '/' };
  const backend = field.at('backend', 'service');
  const service = reader.text(backend.at('name'));
  if (!service) return { path, kept: 'a backend that is not a Service' };
  const port = reader.number(backend.at('port', 'number')) ?? reader.text(backend.at('port', 'name'));
  return { path, to: [{ service, ...compact({ port }) }] };
}
