import { z } from 'zod';
import { UserError } from '../../../common/errors.ts';
import { type FieldPath, formatPath } from '../../../common/field.ts';
import { capitalised, didYouMean } from '../../../common/text.ts';
import type { Answer } from '../../answers/answer.ts';
import { gapJson, presentGap, refInputJson } from '../../answers/core/json.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import { openView, type RequestContext, type View, type ViewInput } from '../../changes/view.ts';
import { settingsSchema } from '../../model/snapshot/settings.ts';

/** A POST under /api/v1 that takes and answers JSON. The OpenAPI document is made from these. */
export interface RestRoute {
  readonly path: string;
  readonly operationId: string;
  readonly summary: string;
  readonly body: z.ZodType;
  readonly response: z.ZodType;
  readonly handle: (body: unknown, context: RequestContext) => Promise<unknown>;
}

type Parsed<Body extends z.ZodRawShape> = z.infer<z.ZodObject<Body>>;
type Reply<Response extends z.ZodType> = Answer<Response> | Promise<Answer<Response>>;

interface RouteDefinition<Body extends z.ZodRawShape, Response extends z.ZodType> {
  readonly path: string;
  readonly summary: string;
  readonly body: Body;
  readonly response: Response;
  readonly answer: (body: Parsed<Body>, context: RequestContext) => Reply<Response>;
}

/** Its `body` has the members besides those of the view. */
interface ViewRouteDefinition<Body extends z.ZodRawShape, Response extends z.ZodType>
  extends Omit<RouteDefinition<Body, Response>, 'answer'> {
  /** Maps members of the body to the view, where a route has a shorthand for a setting. */
  readonly settings?: (body: Parsed<Body>) => ViewInput['settings'];
  readonly answer: (view: View, body: Parsed<Body>, context: RequestContext) => Reply<Response>;
}

const fileJson = z.object({ name: z.string(), text: z.string() });
const MORE_MANIFESTS = 'More manifests, with names that locations will refer to.';

export const manifestsShape = {
  manifests: z.string().nullish().describe('YAML or JSON: one object, several documents, or a List.'),
  files: z.array(fileJson).nullish().describe(MORE_MANIFESTS),
};

export const viewShape = {
  context: z.string().nullish().describe('A kubeconfig context; by default the one served.'),
  ...manifestsShape,
  files: z
    .array(fileJson.extend({ merge: z.boolean().nullish().describe('Overrides `merge` for this file.') }))
    .nullish()
    .describe(MORE_MANIFESTS),
  merge: z
    .boolean()
    .nullish()
    .describe('Merges into the stored objects as kubectl apply does, instead of replacing them.'),
  deletions: z.array(refInputJson).nullish().describe('Objects that the draft removes.'),
  namespace: z.string().nullish().describe('The namespace of objects that name none; "default" if not given.'),
  settings: settingsSchema.nullish(),
  undo: z.string().nullish().describe("Instead of manifests: a change's id, for the draft that undoes it."),
  finish: z.string().nullish().describe("Instead of manifests: an unfinished change's id, for the rest of it."),
};

const sourceJson = z.object({
  sourceGaps: z.array(gapJson).describe('The parts of the cluster or folder that are out of date or were not read.'),
});

export function route<Body extends z.ZodRawShape, Response extends z.ZodType>({
  answer,
  ...definition
}: RouteDefinition<Body, Response>): RestRoute {
  const operationId = definition.path.slice(1).replace(/[/-](\w)/g, (_, letter: string) => letter.toUpperCase());
  const body = z.object(definition.body).meta({ id: `${capitalised(operationId)}RequestBody` });
  const response = definition.response.meta({ id: `${capitalised(operationId)}ResponseBody` });
  return {
    ...definition,
    operationId,
    body,
    response,
    handle: async (input, context) => answer(parseBody(body, input ?? {}), context),
  };
}

/** A question about the state with the request's draft laid over it. Its answer gains `sourceGaps`. */
export function viewRoute<Body extends z.ZodRawShape, Response extends z.ZodObject>({
  settings,
  answer,
  ...definition
}: ViewRouteDefinition<Body, Response>): RestRoute {
  return route<z.ZodRawShape, z.ZodType>({
    ...definition,
    body: { ...viewShape, ...definition.body },
    // Not `extend`, which would lose the name that the response has in the OpenAPI document.
    response: z.intersection(definition.response, sourceJson),
    answer: async (input, context) => {
      const body = input as ViewInput & Parsed<Body>;
      const view = await openView(context, { ...body, settings: { ...body.settings, ...settings?.(body) } });
      const sourceGaps = sourceGapsOf(view.base, view.store).map(presentGap);
      return { ...((await answer(view, body, context)) as object), sourceGaps };
    },
  });
}

function parseBody<Body extends z.ZodRawShape>(schema: z.ZodObject<Body>, input: unknown): Parsed<Body> {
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
