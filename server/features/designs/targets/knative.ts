import { compact, sameJson } from '../../../../common/json.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { networkConfig } from '../../knative/config.ts';
import { isObstacle } from '../../knative/generation.ts';
import { ingressClassOf } from '../../knative/ingress.ts';
import { CLASS_ANNOTATION, Header, KOURIER_CLASS, NETWORKING_API_VERSION } from '../../knative/names.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { type Backend, backendsOf, portNumberOf } from '../backends.ts';
import { recordOf } from '../json.ts';
import type { Branch } from '../matches/branches.ts';
import { literalOf, pathTermOf } from '../matches/terms.ts';
import { invalid, notSupported, rulePath } from '../problems.ts';
import { assemblyOf, type HostRule, hostRulesOf } from './host-rules.ts';
import type { Assembly, Frame, Matching, RouteEntry, Target, Writing } from './target.ts';

const LONGEST_PATH = {
  description: 'has a class that picks the longest path, then most headers',
  firstWinsTies: false,
};

/** What keeps its order this way also keeps it under an older Kourier, which takes the first path that fits. */
const LONGEST_PATH_ALONE = {
  description: 'has a class that picks the longest path',
  firstWinsTies: true,
  byPathAlone: true,
};

export const knativeTarget: Target = {
  apiVersion: NETWORKING_API_VERSION,
  kind: 'Ingress',
  kindId: Kind.KnativeIngress,
  features: [
    ...(['header', 'not', 'split', 'knativeService', 'revision', 'rewrite.host', 'headers.set'] as const),
    ...(['tls.secret', 'tls.redirect', 'visibility', 'rule.hosts'] as const),
  ],
  entryField: 'ingressClass',
  listKey: 'rules',
  listsPerHost: true,
  actionKeys: [],
  destinationsKey: 'splits',

  matching(ingressClass): Matching {
    if (ingressClass === KOURIER_CLASS) return { prefix: 'characters', ranking: LONGEST_PATH_ALONE };
    if (ingressClass?.startsWith('gateway-api.')) return { prefix: 'segments', ranking: LONGEST_PATH };
    return ingressClass?.startsWith('contour.')
      ? { prefix: 'characters', ranking: LONGEST_PATH }
      : { prefix: 'characters' };
  },

  frame(writing): Frame {
    const { hosts, tls } = writing.spec;
    refuseExtendingHosts(writing);
    if (tls && writing.spec.visibility === 'cluster-local' && (tls.secretName || tls.redirect)) {
      writing.report(notSupported(['spec', 'tls'], 'A certificate and an HTTPS redirect apply only to public hosts.'));
    }
    return {
      annotations: { [CLASS_ANNOTATION]: ingressClassOfDesign(writing) },
      spec: {
        httpOption: tls?.redirect ? 'Redirected' : 'Enabled',
        ...(tls?.secretName && { tls: [{ hosts, secretName: tls.secretName, secretNamespace: writing.namespace }] }),
      },
    };
  },

  entries(writing, branches, host = ''): RouteEntry[] {
    const visibility = writing.spec.visibility === 'cluster-local' ? 'ClusterLocal' : 'ExternalIP';
    return branches.map((branch) => ({
      rule: branch.rule,
      host,
      body: { visibility, path: pathOf(writing, branch, host) },
    }));
  },

  assemble(entries, live): Assembly {
    const groups: HostRule[][] = [];
    for (const rule of hostRulesOf(entries, live)) {
      const twins = groups.find(([first]) => first && areTwins(first, rule));
      if (twins) twins.push(rule);
      else groups.push([rule]);
    }
    return assemblyOf(
      longerHostsFirst(groups).map((group) => ({ json: ruleOf(group), entries: group[0]?.entries ?? [] })),
    );
  },
};

/** The design's class, else the cluster's, else the one that Knative has given its own Ingresses here. */
function ingressClassOfDesign({ snapshot, namespace, spec, report }: Writing): string {
  const short = spec.ingressClass && !spec.ingressClass.includes('.');
  if (spec.ingressClass && !short) return spec.ingressClass;
  if (short) {
    const message = `A Knative Ingress class is a full name, such as ${spec.ingressClass}.ingress.networking.knative.dev.`;
    report(invalid(['spec', 'ingressClass'], message));
  }
  const config = networkConfig(snapshot);
  if (!isObstacle(config)) return config.ingressClass;
  const generated = snapshot.list(Kind.KnativeIngress, namespace).filter(isControllerGenerated);
  const [only, ...others] = sortedUnique(generated.flatMap((ingress) => ingressClassOf(ingress) ?? []));
  if (only && others.length === 0) return only;
  report(invalid(['spec', 'ingressClass'], `Give the ingressClass: ${config.reason}.`));
  return '';
}

function pathOf(writing: Writing, { rule, terms }: Branch, host: string): JsonRecord {
  const { rewrite, headers } = writing.spec.rules[rule] ?? {};
  const backends = backendsOf(writing, rule);
  const knativeHost = backends.find(({ type }) => type === 'knativeService')?.host;
  if (knativeHost && backends.some((backend) => backend.type !== 'revision' && backend.host !== knativeHost)) {
    const message = `A Knative Ingress rewrites the Host for a whole rule, so it cannot split between a Knative Service and another Service. Split between Revisions, or in the Knative Service's own traffic.`;
    writing.report(notSupported(rulePath(rule, 'to'), message));
  }
  const path = pathTermOf(terms);
  const conditions = terms.filter(({ part }) => part === 'header');
  for (const { at, name } of conditions.filter(({ test }) => literalOf(test) === '')) {
    writing.report(notSupported(at, `A Knative Ingress cannot test that ${name} is empty.`));
  }
  const percents = percentsOf(writing, backends, rule);
  return {
    ...compact({
      path: path && (literalOf(path.test) || '/'),
      headers: Object.fromEntries(conditions.map(({ name, test }) => [name, { exact: literalOf(test) }])),
      rewriteHost: knativeHost ?? rewrite?.host,
      splits: backends.map((backend, index) =>
        compact({
          serviceNamespace: backend.namespace,
          serviceName: backend.name,
          servicePort: portNumberOf(writing, backend),
          percent: percents[index] || undefined,
          appendHeaders: { ...backend.headers, ...(knativeHost && { [Header.originalHost]: host }) },
        }),
      ),
      appendHeaders: headers?.request?.set,
    }),
  };
}

function percentsOf({ report, spec }: Writing, backends: readonly Backend[], rule: number): number[] {
  const shares = backends.map(({ share }) => share ?? 100);
  if (spec.rules[rule]?.to?.every(({ weight }) => weight === undefined)) return shares;
  const total = shares.reduce((sum, share) => sum + share, 0);
  const percents = shares.map((share) => (100 * share) / total);
  if (!percents.every(Number.isInteger)) {
    report(
      notSupported(rulePath(rule, 'to'), 'A Knative Ingress splits by whole percents, and these weights give none.'),
    );
  }
  return percents;
}

/** net-istio matches a host by its prefix, so the rules of `a.example.com` also see `a.example.com.au`. */
function refuseExtendingHosts({ spec, report }: Writing): void {
  for (const [index, { hosts = spec.hosts }] of spec.rules.entries()) {
    const leak = spec.hosts.find((other) => !hosts.includes(other) && hosts.some((host) => other.startsWith(host)));
    if (!leak) continue;
    const message = `Hosts are matched by their prefix here, so this rule would also serve ${leak}.`;
    report(notSupported(rulePath(index, 'hosts'), message));
  }
}

function longerHostsFirst(groups: readonly HostRule[][]): readonly HostRule[][] {
  const hosts = groups.flat().map(({ host }) => host);
  const depth = (group: HostRule[]): number =>
    Math.max(
      ...group.map((rule) => (rule.source === undefined ? hosts.filter((h) => rule.host.startsWith(h)).length : 1)),
    );
  return groups.toSorted((a, b) => depth(b) - depth(a));
}

function areTwins(a: HostRule, b: HostRule): boolean {
  const contentOf = (rule: HostRule): unknown => [visibilityOf(rule), rule.entries.map(({ body }) => body.path)];
  return (b.source === undefined || a.source === b.source) && sameJson(contentOf(a), contentOf(b));
}

/** A new path takes the visibility of the written ones beside it, which may differ from host to host. */
function visibilityOf({ entries }: HostRule): unknown {
  return (entries.find(({ source }) => source) ?? entries[0])?.body.visibility;
}

function ruleOf(group: readonly HostRule[]): JsonRecord {
  const [first] = group;
  return {
    ...first?.written,
    hosts: group.map(({ host }) => host),
    ...compact({ visibility: first && visibilityOf(first) }),
    http: { ...recordOf(first?.written.http), paths: first?.entries.map(({ body }) => body.path) },
  };
}
