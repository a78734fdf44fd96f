import { perObject } from '../../../common/collections.ts';
import type { Comparison } from '../../model/effect.ts';
import { bgpChangePicture } from './bgp-change.ts';
import type { Picture } from './picture.ts';
import { requestChangePicture } from './request-change.ts';

/** What a change does, drawn. BGP is first, as requests meet it first. */
export const picturesOf = perObject((comparison: Comparison): readonly Picture[] =>
  [bgpChangePicture(comparison), requestChangePicture(comparison)].filter((picture) => picture !== undefined),
);
