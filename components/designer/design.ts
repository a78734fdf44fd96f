import { z } from 'zod';
import type { Ref } from '@/client/refs';
import { toYaml, yamlValueOf } from '@/common/yaml/read';

// The pages' policy forbids the generated code that zod would otherwise try.
z.config({ jitless: true });

// Only the shape that the form needs in order to draw. Whether a design is right is for the server to say.
const text = z.string().optional();
const texts = z.array(z.string()).optional();
const number = z.number().optional();
const textMap = z.record(z.string(), z.string()).optional();

const pathShape = z.looseObject({ prefix: text, exact: text, regex: text });

export type PathMatch = z.infer<typeof pathShape>;

export interface Condition extends PathMatch {
  all?: Condition[];
  any?: Condition[];
  not?: Condition;
  header?: string;
  query?: string;
  method?: string;
  path?: PathMatch;
  present?: boolean;
}

const conditionShape: z.ZodType<Condition> = z.lazy(() =>
  pathShape.extend({
    all: z.array(conditionShape).optional(),
    any: z.array(conditionShape).optional(),
    not: conditionShape.optional(),
    header: text,
    query: text,
    method: text,
    path: pathShape.optional(),
    present: z.boolean().optional(),
  }),
);

const destinationShape = z.looseObject({
  service: text,
  knativeService: text,
  revision: text,
  host: text,
  tag: text,
  namespace: text,
  port: z.union([z.number(), z.string()]).optional(),
  subset: text,
  percent: number,
  weight: number,
});

const locationShape = z.looseObject({
  host: text,
  path: text,
  prefix: text,
  scheme: text,
  port: number,
  status: number,
});
const headerChangesShape = z.looseObject({ set: textMap, add: textMap, remove: texts });
const headersShape = z.looseObject({ request: headerChangesShape.optional(), response: headerChangesShape.optional() });

const ruleShape = z.looseObject({
  name: text,
  hosts: texts,
  path: pathShape.optional(),
  when: conditionShape.optional(),
  to: z.array(destinationShape).optional(),
  redirect: locationShape.optional(),
  kept: text,
  rewrite: locationShape.optional(),
  headers: headersShape.optional(),
  timeout: text,
});

const designShape = z.looseObject({
  metadata: z.looseObject({ name: text, namespace: text }),
  spec: z.looseObject({
    target: text,
    hosts: texts,
    gateways: texts,
    ingressClass: text,
    visibility: text,
    tls: z.looseObject({ secretName: text, redirect: z.boolean().optional() }).optional(),
    rules: z.array(ruleShape).optional(),
    tests: z.array(z.unknown()).optional(),
  }),
});

export type Design = z.infer<typeof designShape>;
export type Rule = z.infer<typeof ruleShape>;
export type Destination = z.infer<typeof destinationShape>;
export type NewLocation = z.infer<typeof locationShape>;
export type RuleHeaders = z.infer<typeof headersShape>;

/** Undefined for text that the form cannot draw. The value is returned as written, with its keys in their order. */
export function readDesign(yaml: string): Design | undefined {
  const value = yamlValueOf(yaml);
  return designShape.safeParse(value).success ? (value as Design) : undefined;
}

export function designRef(namespace: string | null | undefined, name: string): Ref {
  return { apiVersion: 'signalbox.dev/v1alpha1', kind: 'RouteDesign', namespace, name };
}

export function blankDesign({ apiVersion, kind, namespace, name }: Ref, target: string): string {
  return toYaml({ apiVersion, kind, metadata: { name, namespace }, spec: { target, hosts: [], rules: [{ to: [] }] } });
}

/** Undefined where nothing is set, so that an emptied part leaves the YAML. */
export function unlessEmpty<Part extends object>(part: Part): Part | undefined {
  return Object.values(part).some((value) => value !== undefined) ? part : undefined;
}

export function splitList(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}
