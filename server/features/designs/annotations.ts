import { z } from 'zod';
import { perObject } from '../../../common/collections.ts';
import type { KubeObject, Labels } from '../../../common/object.ts';
import { parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import { digestOf } from '../../model/digest.ts';
import { ingressClassOf } from '../knative/ingress.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import { recordOf, without } from './json.ts';
import { type DesignSpec, type DesignTest, designSpecSchema, testSchema } from './schema.ts';

export const DESIGN_ANNOTATION = 'signalbox.dev/design';
/** Tests have an annotation of their own, so that a hand-written object can have them without a design. */
export const TESTS_ANNOTATION = 'signalbox.dev/tests';

const VERSION = 1;
const textMap = z.record(z.string(), z.string()).optional();
const carriedSchema = z.object({
  version: z.literal(VERSION),
  digest: z.string(),
  labels: textMap,
  annotations: textMap,
  spec: designSpecSchema,
});
const testsSchema = z.object({ version: z.literal(VERSION), tests: z.array(testSchema) });

/** The design that an object carries, with the labels and annotations that the design gave it. */
export interface CarriedDesign {
  readonly spec: DesignSpec;
  readonly labels?: Labels | undefined;
  readonly annotations?: Labels | undefined;
}

export function designAnnotation(compiled: KubeObject, { spec, labels, annotations }: CarriedDesign): string {
  const { tests, ...rest } = spec;
  return JSON.stringify({ version: VERSION, digest: routingDigest(compiled, spec), labels, annotations, spec: rest });
}

export function testsAnnotation(tests: readonly DesignTest[] = []): string | undefined {
  return tests.length > 0 ? JSON.stringify({ version: VERSION, tests }) : undefined;
}

/** `isCurrent` is false once the object has been edited elsewhere. */
export const carriedDesign = perObject((object: KubeObject): (CarriedDesign & { isCurrent: boolean }) | undefined => {
  const carried = carriedSchema.safeParse(readAnnotation(object, DESIGN_ANNOTATION)).data;
  return carried && { ...carried, isCurrent: carried.digest === routingDigest(object, carried.spec) };
});

export const carriedTests = perObject(
  (object: KubeObject): DesignTest[] | undefined =>
    testsSchema.safeParse(readAnnotation(object, TESTS_ANNOTATION)).data?.tests,
);

function readAnnotation(object: KubeObject, key: string): unknown {
  // net-istio copies an Ingress's annotations to its VirtualServices.
  const text = isControllerGenerated(object) ? undefined : object.metadata.annotations?.[key];
  // Not JSON.parse, which puts no limit on nesting.
  const parsed = text === undefined ? undefined : parseEmbeddedYaml(text);
  return parsed && 'value' in parsed ? parsed.value : undefined;
}

function routingDigest(object: KubeObject, spec: DesignSpec): string {
  // The API server fills in the default class of an Ingress.
  const ours = without(recordOf(object.spec), spec.ingressClass ? [] : ['ingressClassName']);
  return digestOf([object.kind, ours, ingressClassOf(object)]).slice(0, 16);
}
