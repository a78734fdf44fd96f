import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { knativeServiceNamed } from '../implied.ts';
import { type IngressPath, type IngressSplit, pathsOf } from '../ingress.ts';
import { expandHosts, Header, localHostOf } from '../names.ts';
import { revisionHeaders } from '../serving/revisions.ts';

/** A split to a Knative Service or Route must carry one of its cluster-local hosts. */
export function* checkRewriteHost(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  const namespace = namespaceOf(ingress);
  for (const { field, rewriteHost, splits } of pathsOf(ingress)) {
    const [label = ''] = rewriteHost.split('.');
    const isLocal = expandHosts([localHostOf(label, namespace)]).includes(rewriteHost);
    const addressed = isLocal ? knativeServiceNamed(snapshot, namespace, label) : undefined;
    for (const { field: split, serviceName } of splits) {
      const backend = knativeServiceNamed(snapshot, namespace, serviceName);
      if (backend?.type !== 'route' || (addressed?.type === 'route' && addressed.object === backend.object)) continue;
      const host = localHostOf(serviceName, namespace);
      const cure =
        splits.length > 1
          ? 'rewriteHost holds for the whole path, so split between Revisions instead.'
          : `Set rewriteHost to ${host}.`;
      const edits = [[field.at('rewriteHost'), host] as const];
      yield report('knative/rewrite-host', split.at('serviceName'), {
        message: `Requests to ${describeObject(backend.object)} go back through the local gateway, which does not know the host ${rewriteHost || 'that they came with'} and answers 404. ${cure}`,
        subject: serviceName,
        fixes: splits.length > 1 ? [] : fixBySetting('Rewrite the host', `Sets rewriteHost to ${host}.`, ...edits),
      });
    }
  }
}

/** A split to a Revision must tell the activator which Revision it is for. */
export function* checkRevisionHeaders(snapshot: Snapshot, ingress: KubeObject): Generator<Finding> {
  const namespace = namespaceOf(ingress);
  for (const path of pathsOf(ingress)) {
    for (const split of path.splits) {
      const { field, serviceName } = split;
      const isRevision = knativeServiceNamed(snapshot, namespace, serviceName)?.type === 'revision';
      if (!isRevision || identifiesRevision(path, split, namespace)) continue;
      const headers = { ...split.appendHeaders, ...revisionHeaders(namespace, serviceName) };
      yield report('knative/revision-headers', field.at('serviceName'), {
        message: `Whenever the activator stands in for Revision ${serviceName}, as at zero pods, it answers 404. Send ${Header.revision}: ${serviceName} and ${Header.namespace}: ${namespace} in appendHeaders.`,
        subject: serviceName,
        fixes: fixBySetting('Add the headers', 'Adds both to the split.', [field.at('appendHeaders'), headers]),
      });
    }
  }
}

function identifiesRevision(
  path: IngressPath,
  { serviceName, appendHeaders }: IngressSplit,
  namespace: string,
): boolean {
  const entries = [path.appendHeaders, appendHeaders].flatMap((headers) => Object.entries(headers));
  const sent = new Map(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const [revision, revisionNamespace] = [Header.revision, Header.namespace].map((name) => sent.get(name.toLowerCase()));
  // The activator looks at the Host only where a header is missing.
  if (revision && revisionNamespace) return revision === serviceName && revisionNamespace === namespace;
  return expandHosts([localHostOf(serviceName, namespace)]).includes(path.rewriteHost);
}
