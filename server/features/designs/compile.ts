import { type FieldPath, type Origin, valueAt, withValueAt } from '../../../common/field.ts';
import { compact, sameJson } from '../../../common/json.ts';
import { authoredPart, describeObject, type JsonRecord, type KubeObject, namespaceOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isDnsSubdomain } from '../../model/kube/selector.ts';
import { withProvenance } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { authorOf, isControllerGenerated } from '../knative/ownership.ts';
import {
  type CarriedDesign,
  carriedDesign,
  DESIGN_ANNOTATION,
  designAnnotation,
  TESTS_ANNOTATION,
  testsAnnotation,
} from './annotations.ts';
import { annotationProblem } from './matches/limits.ts';
import { merge } from './patch/merge.ts';
import { keptFromNowhere, patchRoutes, withRoutes } from './patch/patch.ts';
import { invalid, type Problem, rulePath } from './problems.ts';
import { readDesign } from './read.ts';
import type { DesignSpec } from './schema.ts';
import type { Assembly, Frame, Target } from './targets/target.ts';
import { TARGETS } from './targets/targets.ts';
import { translate } from './translate.ts';

export type Compilation = { readonly object: KubeObject } | { readonly problems: readonly Problem[] };

/** The compilation of a RouteDesign that the Snapshot holds. */
export const compileStored = derive((snapshot: Snapshot, namespace: string, name: string): Compilation => {
  const design = snapshot.get(Kind.RouteDesign, namespace, name);
  return design ? compileDesign(snapshot, design) : { problems: [] };
});

/** The route object that a design stands for. One that exists already is edited, and keeps what others added to it. */
export function compileDesign(snapshot: Snapshot, design: KubeObject): Compilation {
  const read = readDesign(design);
  if ('problems' in read) return read;
  const { spec } = read;
  const { name, labels, annotations } = authoredPart(design).metadata;
  const [namespace, target] = [namespaceOf(design), TARGETS[spec.target]];
  const live = snapshot.get(target.kindId, namespace, name);
  const carried = live && carriedDesign(live);

  const translation = translate(snapshot, namespace, spec);
  const fresh = target.assemble(translation.entries, undefined);
  const patch = live && !carried?.isCurrent ? patchRoutes(snapshot, live, spec, translation) : undefined;
  const strays = spec.rules.flatMap(({ kept }, index) => (kept ? [keptFromNowhere(index)] : []));
  const problems = [
    ...nameProblems(snapshot, design, spec, live),
    ...(patch?.problems ?? [...translation.problems, ...strays]),
  ];
  if (problems.length > 0) return { problems };

  const baseFrame = patch?.baseFrame ?? (carried && translate(snapshot, namespace, carried.spec).frame);
  const before = baseFrame && outlineOf(baseFrame, carried?.isCurrent ? carried : {});
  const empty = { apiVersion: target.apiVersion, kind: target.kind, metadata: { name, namespace } };
  const outline = outlineOf(translation.frame, { labels, annotations });
  const framed = merge(live ? authoredPart(live) : empty, before, outline) as KubeObject;
  const assembly = patch?.assembly ?? fresh;
  const object = withRoutes(framed, assembly);

  // The design annotation is never added to a hand-written object. One edited elsewhere keeps it only if the design
  // accounts for its whole spec.
  const isOurs =
    !live || carried?.isCurrent || (carried && sameJson(object.spec, { ...translation.frame.spec, ...fresh.routes }));
  const ours = {
    [DESIGN_ANNOTATION]: isOurs ? designAnnotation(object, { spec, labels, annotations }) : undefined,
    [TESTS_ANNOTATION]: testsAnnotation(spec.tests),
  };
  const oversize = annotationProblem(Object.values(ours).join(''));
  if (oversize) return { problems: [oversize] };
  const annotated = withValueAt(
    object,
    ['metadata', 'annotations'],
    compact({ ...object.metadata.annotations, ...ours }),
  );
  const originOf = (path: FieldPath): Origin => ({
    object: design,
    path: designPathOf(path, annotated, spec, target, assembly),
  });
  return { object: withProvenance(annotated, { type: 'generated', from: design, originOf }) };
}

function outlineOf(frame: Frame, { labels, annotations }: Omit<CarriedDesign, 'spec'>): JsonRecord {
  return {
    metadata: { ...compact({ labels, annotations: { ...annotations, ...frame.annotations } }) },
    spec: frame.spec,
  };
}

function nameProblems(
  snapshot: Snapshot,
  design: KubeObject,
  spec: DesignSpec,
  live: KubeObject | undefined,
): Problem[] {
  const { name } = design.metadata;
  const path = ['metadata', 'name'];
  if (!isDnsSubdomain(name))
    return [invalid(path, `"${name}" is not a valid name: use lower-case letters, digits and "-".`)];
  const rivals = spec.target === 'knative' ? [Kind.KnativeService, Kind.KnativeRoute, Kind.DomainMapping] : [];
  const owner =
    live && isControllerGenerated(live)
      ? authorOf(snapshot, live)
      : rivals.map((kind) => snapshot.get(kind, namespaceOf(design), name)).find((rival) => rival);
  if (!owner || (live && !isControllerGenerated(live))) return [];
  const whose = owner === live ? 'Knative' : describeObject(owner);
  return [
    invalid(path, `The ${TARGETS[spec.target].kind} named ${name} belongs to ${whose}. Give the design another name.`),
  ];
}

const DESIGN_FIELDS: Readonly<Record<string, string>> = {
  hosts: 'hosts',
  hostnames: 'hosts',
  gateways: 'gateways',
  parentRefs: 'gateways',
  tls: 'tls',
  httpOption: 'tls',
  ingressClassName: 'ingressClass',
};

/** The place in the design that caused a place in its object. */
function designPathOf(
  path: FieldPath,
  object: KubeObject,
  spec: DesignSpec,
  target: Target,
  assembly: Assembly,
): FieldPath {
  const [section, key = '', ...rest] = path;
  if (rest[0] === TESTS_ANNOTATION) return ['spec', 'tests', ...rest.slice(1)];
  if (section !== 'spec') return path;
  const entry = key === target.listKey ? assembly.entryAt(rest) : undefined;
  if (entry) {
    const destination = rest.indexOf(target.destinationsKey);
    if (destination < 0)
      return rest.includes('headers') && !rest.includes('request')
        ? rulePath(entry.rule, 'when')
        : rulePath(entry.rule);
    const position = rest[destination + 1];
    return typeof position === 'number' ? rulePath(entry.rule, 'to', position) : rulePath(entry.rule, 'to');
  }
  const host = spec.hosts.indexOf(String(valueAt(object, path)));
  if (host >= 0) return ['spec', 'hosts', host];
  const field = DESIGN_FIELDS[key];
  return field === 'gateways' ? ['spec', field, ...rest.slice(0, 1)] : ['spec', field ?? 'rules'];
}
