import type { Loss } from '../../features/routes/design/convert.ts';
import type { OpenedDesign } from '../../features/routes/design/open.ts';
import type { TargetName } from '../../features/routes/design/schema.ts';
import type { Preview } from '../../features/routes/generated.ts';
import type { Field } from '../../model/field.ts';
import type { KubeObject } from '../../model/object.ts';

export type DesignTargetMapper = TargetName;
export type PreviewObstacleMapper = Preview['obstacles'][number];
export type DesignSummaryMapper = KubeObject;
export type OpenedDesignMapper = OpenedDesign;
export type DesignKeptFieldMapper = Field;
export type ConversionLossMapper = Loss;
