import { valueAt } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { backendsOf, portNumberOf } from '../backends.ts';
import { listOf, recordOf, without } from '../json.ts';
import { literalOf, pathTermOf } from '../matches/terms.ts';
import { notSupported } from '../problems.ts';
import { assemblyOf, hostRulesOf } from './host-rules.ts';
import type { Assembly, Frame, Target } from './target.ts';

const REFUSED_IN_PATH = /\/\/|\/\.\.?(\/|$)|%2f/i;

export const ingressTarget: Target = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  kindId: Kind.Ingress,
  features: ['path.exact', 'tls.secret', 'rule.hosts', 'wildcardHost'],
  entryField: 'ingressClass',
  listKey: 'rules',
  listsPerHost: true,
  actionKeys: ['backend'],
  destinationsKey: 'backend',
  matching: () => ({ prefix: 'segments', ranking: { description: 'picks the longest path', firstWinsTies: false } }),

  frame({ spec: { ingressClass, tls, hosts } }): Frame {
    const secretName = tls?.secretName;
    const entry = secretName && compact({ hosts: hosts.filter((host) => host !== '*'), secretName });
    return { spec: compact({ ingressClassName: ingressClass, tls: entry ? [entry] : [] }) ?? {} };
  },

  entries: (writing, branches, host) =>
    branches.map(({ rule, terms }) => {
      const term = pathTermOf(terms);
      const path = (term && literalOf(term.test)) || '/';
      const refused = REFUSED_IN_PATH.exec(path)?.[0];
      if (term && refused) writing.report(notSupported(term.at, `An Ingress's path may not hold "${refused}".`));
      const [backend] = backendsOf(writing, rule);
      const isNamed = typeof backend?.port === 'string' && !/^\d+$/.test(backend.port);
      const service = backend && {
        name: backend.name,
        port: isNamed ? { name: backend.port } : { number: portNumberOf(writing, backend) },
      };
      const pathType = term?.test.type === 'exact' ? 'Exact' : 'Prefix';
      return { rule, host, body: { path, pathType, ...(service && { backend: { service } }) } };
    }),

  assemble(entries, live): Assembly {
    const hadOnlyDefault = live && valueAt(live, ['spec', 'defaultBackend']) && !valueAt(live, ['spec', 'rules', 0]);
    const [only, ...others] = entries;
    const takesAll = only?.host === '*' && only.body.path === '/' && only.body.pathType === 'Prefix';
    if (hadOnlyDefault && takesAll && others.length === 0) {
      return { routes: { defaultBackend: only.body.backend }, entryAt: () => only };
    }
    const rules = hostRulesOf(entries, live).map(({ host, written, entries: paths }) => {
      const http = { ...recordOf(written.http), paths: paths.map(({ body }) => body) };
      const json =
        host === '*' ? { ...without(written, ['host']), http } : { host, ...without(written, ['host']), http };
      return { json, entries: paths };
    });
    // A rule with only a host sends it to the default backend.
    const bare = listOf(valueAt(live, ['spec', 'rules'])).filter((rule) => !valueAt(rule, ['http', 'paths', 0]));
    const { routes, entryAt } = assemblyOf([...rules, ...bare.map((json) => ({ json, entries: [] }))]);
    return { routes: hadOnlyDefault ? { ...routes, defaultBackend: undefined } : routes, entryAt };
  },
};
