import { Field, formatPath } from '../../../common/field.ts';
import { kindLabel, refOf } from '../../../common/object.ts';
import { toYaml } from '../../../common/yaml/read.ts';
import { pageOf } from '../../answers/paging.ts';
import { refFrom, withoutNulls } from '../../changes/input.ts';
import { previewOf } from '../../changes/preview.ts';
import { carriedDesign } from '../../features/designs/annotations.ts';
import { destinationsIn, gatewayChoices } from '../../features/designs/choices.ts';
import { convert, routeNamed } from '../../features/designs/convert.ts';
import { testsEffect } from '../../features/designs/effect.ts';
import { listDesigns, openRef } from '../../features/designs/open.ts';
import { DESIGN_API_VERSION, designJsonSchema } from '../../features/designs/schema.ts';
import { describeTarget, TARGET_NAMES, TARGETS, targetNamed } from '../../features/designs/targets/targets.ts';
import { testsOfRef } from '../../features/designs/tests.ts';
import { gapsOfObstacle } from '../../features/knative/generation.ts';
import { itemsOf } from '../../model/effect.ts';
import type { Resolvers } from '../graphql/generated.ts';

export const designResolvers: Resolvers = {
  Query: {
    designJsonSchema: () => designJsonSchema(),
    designTargets: () => TARGET_NAMES,
  },
  State: {
    preview: ({ snapshot, draft }) => previewOf(snapshot, draft),
    designs: ({ snapshot }, { namespace, ...page }) => pageOf(listDesigns(snapshot, namespace ?? undefined), page),
    design: ({ snapshot }, { object }) => openRef(snapshot, refFrom(object)),
    designTests: ({ snapshot }, { design }) => testsOfRef(snapshot, refFrom(design)),
    convert: ({ snapshot }, { object, target, editedSpec, ...entrance }) =>
      convert(snapshot, routeNamed(snapshot, refFrom(object)), targetNamed(target), withoutNulls(entrance), editedSpec),
    destinations: ({ snapshot }, { namespace }) => destinationsIn(snapshot, namespace),
    gateways: ({ snapshot }) => gatewayChoices(snapshot),
    gatewayPage: ({ snapshot }, page) => pageOf(gatewayChoices(snapshot), page),
  },
  Plan: {
    designTests: (plan) => itemsOf(testsEffect, plan),
    designTestPage: (plan, page) => pageOf(itemsOf(testsEffect, plan), page),
  },
  DesignTarget: {
    name: (name) => name,
    kind: (name) => kindLabel(TARGETS[name]),
    label: describeTarget,
    prefixMeaning: (name) => TARGETS[name].matching(undefined).prefix,
    entryField: (name) => TARGETS[name].entryField,
    features: (name) => TARGETS[name].features,
  },
  PreviewObstacle: {
    owner: ({ owner }) => refOf(owner),
    unknown: ({ type }) => type === 'UNKNOWN',
    analysisGaps: gapsOfObstacle,
  },
  DesignSummary: {
    ref: (object) => ({ ...refOf(object), apiVersion: DESIGN_API_VERSION, kind: 'RouteDesign' }),
    object: (object) => refOf(object),
    target: (object) => carriedDesign(object)?.spec.target ?? Field.of(object, 'spec', 'target').text(),
    hosts: (object) => carriedDesign(object)?.spec.hosts ?? Field.of(object, 'spec', 'hosts').texts(),
  },
  OpenedDesign: {
    object: ({ object }) => refOf(object),
    json: (opened) => ('design' in opened ? opened.design : undefined),
    yaml: (opened) => ('design' in opened ? toYaml(opened.design) : undefined),
    owner: (opened) => ('owner' in opened && opened.owner ? refOf(opened.owner) : undefined),
    kept: (opened) => ('kept' in opened ? opened.kept : []),
  },
  DesignKeptField: {
    path: ({ path }) => formatPath(path),
  },
  ConversionLoss: {
    path: ({ field }) => formatPath(field.path),
    value: ({ value }) => value,
  },
};
