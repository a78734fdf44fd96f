import { z } from 'zod';
import { UserError } from '../../../common/errors.ts';
import { type FieldPath, formatPath } from '../../../common/field.ts';
import { didYouMean } from '../../../common/text.ts';
import type { Answer } from '../../answers/answer.ts';
import { gapJson, presentGap } from '../../answers/core/json.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import { openView, type RequestContext, type View, type ViewInput } from '../../changes/view.ts';

/** A POST under /api/v1 that takes and answers JSON. The OpenAPI document is made from these. */
export interface RestRoute {
  readonly path: string;
  readonly summary: string;
  readonly body: z.ZodType;
  readonly response: z.ZodType;
  readonly handle: (body: unknown, context: RequestContext) => Promise<unknown>;
}

interface ViewRouteDefinition<Body extends z.ZodRawShape, Response extends z.ZodObject> {
  readonly path: string;
  readonly summary: string;
  /** The members besides the draft and the context. */
  readonly body: Body;
  readonly response: Response;
  /** Maps members of the body to the view, where a route has a shorthand for a setting. */
  readonly settings?: (body: z.infer<z.ZodObject<Body>>) => ViewInput['settings'];
  readonly answer: (
    view: View,
    body: z.infer<z.ZodObject<Body>>,
    context: RequestContext,
  ) => Answer<z.infer<Response>> | Promise<Answer<z.infer<Response>>>;
}

const settingsJson = z
  .strictObject({
    knativeNamespace: z.string().nullish(),
    netIstioVersion: z.string().nullish(),
    alwaysBlock: z.array(z.string()).nullish(),
    clusterDNS: z.array(z.string()).nullish(),
    clusterDomain: z.string().nullish(),
    resolvConf: z.string().nullish(),
    dnsLimits: z.enum(['EXPANDED', 'LEGACY']).nullish(),
    ignore: z.array(z.string()).nullish().describe('Codes of findings to silence, or area/*.'),
  })
  .meta({ id: 'Settings', description: 'Facts about the cluster that override what would be discovered or assumed.' });

const viewShape = {
  context: z.string().nullish().describe('A kubeconfig context; by default the one served.'),
  manifests: z.string().nullish().describe('YAML or JSON, laid over the current state as a draft.'),
  files: z
    .array(z.object({ name: z.string(), text: z.string() }))
    .nullish()
    .describe('More manifests, with names that locations will refer to.'),
  deletions: z
    .array(z.object({ apiVersion: z.string(), kind: z.string(), namespace: z.string().nullish(), name: z.string() }))
    .nullish()
    .describe('Objects that the draft removes.'),
  namespace: z.string().nullish().describe('The namespace of objects that name none; "default" if not given.'),
  settings: settingsJson.nullish(),
  undo: z.string().nullish().describe("Instead of manifests: a change's id, for the draft that undoes it."),
  finish: z.string().nullish().describe("Instead of manifests: an unfinished change's id, for the rest of it."),
};

const sourceJson = z.object({
  sourceGaps: z.array(gapJson).describe('What of the cluster or folder is out of date or was not read; empty if none.'),
});

/** A question about the state with the request's draft laid over it. Its answer gains `sourceGaps`. */
export function viewRoute<Body extends z.ZodRawShape, Response extends z.ZodObject>(
  definition: ViewRouteDefinition<Body, Response>,
): RestRoute {
  const { path, summary, response, settings, answer } = definition;
  const body = z.object({ ...viewShape, ...definition.body });
  return {
    path,
    summary,
    body,
    // Not `extend`, which would lose the name that the response has in the OpenAPI document.
    response: z.intersection(response, sourceJson),
    handle: async (input, context) => {
      const parsed = parseBody(body, input ?? {}) as ViewInput & z.infer<z.ZodObject<Body>>;
      const view = await openView(context, { ...parsed, settings: { ...parsed.settings, ...settings?.(parsed) } });
      const sourceGaps = sourceGapsOf(view.base, view.store).map(presentGap);
      return { ...(await answer(view, parsed, context)), sourceGaps };
    },
  };
}

function parseBody(schema: z.ZodObject, input: unknown): unknown {
  const parsed = schema.safeParse(input);
  if (!parsed.success) {
    const lines = parsed.error.issues.map(
      ({ path, message }) => `${formatPath(path as FieldPath) || 'body'}: ${message}`,
    );
    throw new UserError('BAD_INPUT', lines.join('\n'));
  }
  // Unknown members are let through for newer clients, but a misspelt "manifests" would check the wrong thing.
  for (const member of Object.keys(input as object).filter((name) => !Object.hasOwn(schema.shape, name))) {
    const hint = didYouMean(member, Object.keys(schema.shape));
    if (hint) throw new UserError('BAD_INPUT', `The body has no member "${member}".${hint}`);
  }
  return parsed.data;
}
