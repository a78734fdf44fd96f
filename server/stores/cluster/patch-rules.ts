import { perObject } from '../../../common/collections.ts';
import { valueAt } from '../../../common/field.ts';
import type { JsonRecord } from '../../../common/object.ts';
import type { ApiClient } from './api-client.ts';
import { pathOf, type Resource, rootOf } from './discovery.ts';
import { JSON_MERGE, type PatchRules } from './merge.ts';

/** Discovery makes new Resources when the cluster changes what it serves, and their rules are then read again. */
const memos = perObject((_: Resource): { rules?: PatchRules } => ({}));

/** From the server's OpenAPI document, which every user may read, as kubectl does. */
export async function patchRulesOf(client: ApiClient, resource: Resource): Promise<PatchRules> {
  const memo = memos(resource);
  // The groups of CRDs have a dot, and only Kubernetes' own domain has built-in groups as well.
  const mayBeBuiltIn = /^[^.]*$|\.k8s\.io\//.test(resource.apiVersion);
  if (!mayBeBuiltIn) return JSON_MERGE;
  memo.rules ??= rulesIn(await client.json({ path: `/openapi/v3${rootOf(resource.apiVersion)}` }), resource);
  return memo.rules;
}

function rulesIn({ paths, components }: JsonRecord, resource: Resource): PatchRules {
  const patch = valueAt(paths, [decodeURIComponent(pathOf(resource, '{namespace}', '{name}')), 'patch']);
  if (!valueAt(patch, ['requestBody', 'content', 'application/strategic-merge-patch+json'])) return JSON_MERGE;
  return rulesOf(valueAt(patch, ['responses', '200', 'content', 'application/json', 'schema']), components);
}

function rulesOf(schema: unknown, components: unknown): PatchRules {
  if (schema === undefined) return JSON_MERGE;
  const element = valueAt(schema, ['items']) ?? schema;
  const reference = valueAt(element, ['$ref']) ?? valueAt(element, ['allOf', 0, '$ref']);
  const type = reference ? valueAt(components, `${reference}`.split('/').slice(2)) : element;
  return {
    strategies: `${valueAt(schema, ['x-kubernetes-patch-strategy']) ?? ''}`.split(','),
    mergeKey: valueAt(schema, ['x-kubernetes-patch-merge-key']) as string | undefined,
    member: (name) => rulesOf(valueAt(type, ['properties', name]), components),
  };
}
