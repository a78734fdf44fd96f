import { z } from 'zod';

export const DESIGN_API_VERSION = 'signalbox.dev/v1alpha1';

const text = z.string().min(1);
const port = z.int().min(1).max(65_535);

const valueTest = {
  exact: z.string().optional().describe('The value is exactly this.'),
  prefix: text.optional().describe('The value starts with this.'),
  regex: text.optional().describe('The whole value matches this RE2 expression.'),
  present: z.literal(true).optional().describe('It is sent, with any value.'),
};

const pathSchema = z.strictObject({
  prefix: text.optional().describe('Characters on knative and istio; whole segments on gateway-api and ingress.'),
  exact: text.optional().describe('The path is exactly this.'),
  regex: text.optional().describe('The whole path matches this RE2 expression.'),
});

export interface DesignCondition extends z.infer<z.ZodObject<typeof valueTest>> {
  all?: DesignCondition[];
  any?: DesignCondition[];
  not?: DesignCondition;
  path?: DesignPath;
  header?: string;
  query?: string;
  method?: string;
}

const conditionSchema: z.ZodType<DesignCondition> = z.lazy(() =>
  z
    .strictObject({
      all: z.array(conditionSchema).min(1).optional().describe('Every one of these holds (AND).'),
      any: z.array(conditionSchema).min(1).optional().describe('At least one of these holds (OR).'),
      not: conditionSchema.optional().describe('This does not hold.'),
      path: pathSchema.optional().describe('A test of the path, for a rule that takes several.'),
      header: text.optional().describe('The name of a request header to test.'),
      query: text.optional().describe('The name of a query parameter to test.'),
      method: text.optional().describe('An HTTP method, such as GET.'),
      ...valueTest,
    })
    .describe(
      'One of all, any, not, path, method, header or query. The last two take exact, prefix, regex or present.',
    ),
);

const destinationSchema = z.strictObject({
  service: text.optional().describe('A Kubernetes Service.'),
  knativeService: text.optional().describe('A Knative Service, following its new Revisions and its traffic split.'),
  revision: text.optional().describe('One Knative Revision.'),
  host: text.optional().describe('For istio: a host outside the cluster, which a ServiceEntry declares.'),
  tag: text.optional().describe("With knativeService: one of that Service's traffic tags."),
  namespace: text.optional().describe("The destination's namespace, if not the design's."),
  port: z.union([port, text]).optional().describe('With service: the port, by number or name.'),
  subset: text.optional().describe("With service: a subset of the Service's DestinationRule."),
  percent: z.int().min(0).max(100).optional().describe('Its share of the requests. A lone destination gets all.'),
  weight: z.int().min(0).max(1_000_000).optional().describe('In place of percent: its share is weight / sum.'),
});

const headerChangesSchema = z.strictObject({
  set: z.record(text, z.string()).optional().describe('Headers to set, replacing any value.'),
  add: z.record(text, z.string()).optional().describe('Headers to add to any value.'),
  remove: z.array(text).optional().describe('Headers to remove.'),
});

const newLocation = {
  host: text.optional().describe('The new host.'),
  path: text.optional().describe('Replaces the whole path.'),
  prefix: text.optional().describe('Replaces the prefix that the rule matched.'),
};

const ruleSchema = z.strictObject({
  name: text.optional().describe('A name for people.'),
  hosts: z.array(text).min(1).optional().describe("Limits the rule to some of the design's hosts."),
  path: pathSchema.optional().describe('One of prefix, exact or regex. None means every path.'),
  when: conditionSchema.optional(),
  to: z.array(destinationSchema).min(1).optional().describe('Where matching requests go.'),
  redirect: z
    .strictObject({
      ...newLocation,
      scheme: z.enum(['http', 'https']).optional(),
      port: port.optional(),
      status: z.literal([301, 302, 303, 307, 308]).optional().describe('302 if not given.'),
    })
    .optional()
    .describe('Answers with a redirect, in place of `to`. Parts not given come from the request.'),
  kept: text.optional().describe('Stands for an action of a hand-written object that designs do not model.'),
  rewrite: z.strictObject(newLocation).optional().describe('Changes the request before the destination gets it.'),
  headers: z
    .strictObject({ request: headerChangesSchema.optional(), response: headerChangesSchema.optional() })
    .optional(),
  timeout: text.optional().describe('How long a request may take, such as 500ms or 30s.'),
});

export const testSchema = z.strictObject({
  name: text.optional(),
  request: z.strictObject({
    url: text,
    method: text.optional(),
    headers: z.record(text, z.string()).optional(),
    gateway: text.optional().describe('namespace/name of a Gateway, or mesh.'),
    from: text.optional().describe('The caller: NAMESPACE/POD, NAMESPACE/KIND/NAME or an address.'),
  }),
  expect: z.strictObject({
    service: text.optional().describe('A Service, Knative Service or Revision that gets the request.'),
    subset: text.optional(),
    percent: z
      .number()
      .min(0)
      .max(100)
      .optional()
      .describe("With service: that destination's share; all if not given."),
    outcome: z.enum(['FORWARD', 'REDIRECT', 'RESPOND', 'NO_ROUTE']).optional(),
    status: z.int().optional(),
    location: text.optional(),
  }),
});

export const designSpecSchema = z.strictObject({
  target: z.enum(['knative', 'istio', 'gateway-api', 'ingress']).describe('The API that the design compiles to.'),
  hosts: z.array(text).describe('The host names that the rules serve.'),
  gateways: z
    .array(text)
    .optional()
    .describe('For istio and gateway-api: Gateways as namespace/name; on istio also mesh.'),
  ingressClass: text.optional().describe("For knative and ingress: the controller, if not the cluster's default."),
  visibility: z.enum(['public', 'cluster-local']).optional().describe('For knative; public if not given.'),
  tls: z
    .strictObject({
      secretName: text.optional().describe('The Secret with the certificate.'),
      redirect: z.boolean().optional().describe('Redirect HTTP to HTTPS.'),
    })
    .optional(),
  rules: z.array(ruleSchema).describe('The first rule that matches wins, on every target.'),
  tests: z.array(testSchema).optional().describe('Checked by every plan that touches these hosts.'),
});

export type DesignSpec = z.infer<typeof designSpecSchema>;
export type DesignRule = z.infer<typeof ruleSchema>;
export type DesignDestination = z.infer<typeof destinationSchema>;
export type DesignTest = z.infer<typeof testSchema>;
export type DesignPath = z.infer<typeof pathSchema>;
export type DesignHeaderChanges = z.infer<typeof headerChangesSchema>;
export type TargetName = DesignSpec['target'];

/** For editors: the whole document. */
export function designJsonSchema(): unknown {
  const textMap = z.record(z.string(), z.string()).optional();
  const document = z.looseObject({
    apiVersion: z.literal(DESIGN_API_VERSION),
    kind: z.literal('RouteDesign'),
    metadata: z.looseObject({
      name: text.describe('Also the name of the object that the design compiles to.'),
      namespace: text.optional(),
      labels: textMap,
      annotations: textMap,
    }),
    spec: designSpecSchema,
  });
  return z.toJSONSchema(document, { target: 'draft-7' });
}
