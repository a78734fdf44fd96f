import { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { type IngressPath, type IngressSplit, portNumberOf, readIngressSpec } from '../../knative/ingress.ts';
import { kourierRanksPaths } from '../../knative/kourier.ts';
import { CLASS_ANNOTATION, Header, KOURIER_CLASS } from '../../knative/names.ts';
import type { DesignDestination, DesignRule } from '../schema.ts';
import { knativeTarget } from '../targets/knative.ts';
import { combineHosts, inEffectiveOrder, type ReadRoute } from './effective-order.ts';
import { asKnativeService, takeRevisionHeaders } from './knative-destinations.ts';
import { conditionsOf, type Opening, type Reader, takeCertificate } from './reader.ts';

export function openKnativeIngress(reader: Reader): Opening {
  const written = readIngressSpec(reader.object).rules;
  const isLocal = written.length > 0 && written.every(({ visibility }) => visibility === 'ClusterLocal');
  const routes = written.flatMap(({ field, hosts, paths }, index) => {
    reader.take(field.at('hosts'));
    reader.oneOf(field.at('visibility'), [isLocal ? 'ClusterLocal' : 'ExternalIP']);
    return hosts.flatMap((host) =>
      paths.map(
        (path, position): ReadRoute => ({
          host,
          rule: ruleOf(reader, path, host),
          source: [index, position],
          body: { visibility: field.at('visibility').value, path: path.field.value },
        }),
      ),
    );
  });
  const ingressClass = reader.text(Field.of(reader.object, 'metadata', 'annotations', CLASS_ANNOTATION));
  const { prefix, ranking } = knativeTarget.matching(ingressClass);
  const isRanked = ranking && (ingressClass !== KOURIER_CLASS || kourierRanksPaths(reader.snapshot));
  const { hosts, rules, entries } = combineHosts(
    routes,
    (own) => (isRanked && inEffectiveOrder(own, prefix, ranking)) || own,
  );
  const redirect = reader.oneOf(reader.spec.at('httpOption'), ['Enabled', 'Redirected']) === 'Redirected' || undefined;
  const settings = compact({
    ingressClass,
    visibility: isLocal ? ('cluster-local' as const) : undefined,
    tls: compact({ secretName: takeCertificate(reader, hosts), redirect }),
  });
  return { spec: { target: 'knative', hosts, ...settings, rules }, entries };
}

function ruleOf(reader: Reader, { field, headers, splits }: IngressPath, host: string): DesignRule {
  const prefix = reader.text(field.at('path'));
  const rewriteHost = reader.text(field.at('rewriteHost'));
  reader.take(field.at('headers'));
  const conditions = Object.entries(headers).map(([header, exact]) => ({ header, exact }));
  const plain = splits.map((split) => destinationOf(reader, split, splits.length));
  const to = plain.map((destination) => asKnativeService(reader, destination, rewriteHost) ?? destination);
  const isToKnative = to.some(({ knativeService }) => knativeService);
  for (const split of isToKnative ? splits : [])
    reader.oneOf(split.field.at('appendHeaders', Header.originalHost), [host]);
  return {
    ...compact({
      ...conditionsOf([{ path: prefix ? { prefix } : undefined, conditions }]),
      to,
      rewrite: compact({ host: isToKnative ? undefined : rewriteHost }),
      headers: compact({ request: compact({ set: reader.textMap(field.at('appendHeaders')) }) }),
    }),
  };
}

function destinationOf(reader: Reader, split: IngressSplit, count: number): DesignDestination {
  const { field, serviceName, serviceNamespace, servicePort, percent } = split;
  for (const key of ['serviceName', 'serviceNamespace', 'servicePort', 'percent']) reader.take(field.at(key));
  const port = portNumberOf(split) ?? servicePort;
  const isRevision = takeRevisionHeaders(reader, field.at('appendHeaders'), serviceNamespace, serviceName, port);
  return {
    ...compact({
      ...(isRevision ? { revision: serviceName } : { service: serviceName, port: port || undefined }),
      namespace: serviceNamespace === namespaceOf(reader.object) ? undefined : serviceNamespace || undefined,
      percent: count === 1 && percent === 100 ? undefined : percent,
    }),
  };
}
