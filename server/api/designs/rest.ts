import { z } from 'zod';
import { objectRefJson } from '../../answers/core/json.ts';
import { conversionsJson, presentConversions, presentPreview, previewJson } from '../../answers/designs/json.ts';
import { refFrom, withoutNulls } from '../../changes/input.ts';
import { convertAll } from '../../features/designs/convert.ts';
import { designSpecSchema } from '../../features/designs/schema.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';

export const designRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/routes/preview',
    summary: "Every object generated from the draft, by Signalbox or by Knative's controllers.",
    body: {},
    response: previewJson,
    answer: presentPreview,
  }),
  viewRoute({
    path: '/routes/convert',
    summary: 'Route objects and designs, written for another target. Nothing is stored.',
    body: {
      target: designSpecSchema.shape.target,
      objects: z.array(objectRefJson).nullish().describe('By default, every route object and design in the draft.'),
      gateways: z.array(z.string()).nullish().describe('For istio and gateway-api, as namespace/name.'),
      ingressClass: z.string().nullish().describe('For knative and ingress.'),
    },
    response: conversionsJson,
    answer: ({ snapshot, draft }, { target, objects, gateways, ingressClass }) =>
      presentConversions(
        convertAll(snapshot, objects?.map(refFrom) ?? draft, target, withoutNulls({ gateways, ingressClass })),
      ),
  }),
];
