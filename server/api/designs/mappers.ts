import type { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Preview } from '../../changes/preview.ts';
import type { Loss } from '../../features/designs/convert.ts';
import type { OpenedDesign } from '../../features/designs/open.ts';
import type { TargetName } from '../../features/designs/schema.ts';

export type DesignTargetMapper = TargetName;
export type PreviewObstacleMapper = Preview['obstacles'][number];
export type DesignSummaryMapper = KubeObject;
export type OpenedDesignMapper = OpenedDesign;
export type DesignKeptFieldMapper = Field;
export type ConversionLossMapper = Loss;
