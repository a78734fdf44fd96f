// A router is Traefik's word for one route of an IngressRoute, or one path of an Ingress.
import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { segmentsCondition, withoutTrailingSlashes } from '../../table/conditions.ts';
import type { Interceptor } from '../../table/interceptor.ts';
import { otherTraits } from '../../table/traits.ts';
import type { Destination, Rule } from '../../table/types.ts';
import { annotationOf, ofAnnotations } from '../ingress/annotations.ts';
import { type IngressPath, readIngress } from '../ingress/paths.ts';
import { EVERY_REQUEST, type ReadRule, readRule } from './alternatives.ts';
import type { Syntax } from './matchers.ts';
import { INGRESS_ANNOTATIONS, OLD_GROUP } from './names.ts';
import { isOn, listIn, type Options } from './options.ts';
import { type Reference, referenceAt } from './references.ts';

export interface Router extends ReadRule, Pick<Rule, 'name' | 'traits' | 'implicit'> {
  readonly origin: Field;
  /** Where its rule is written. */
  readonly match: Field;
  /** Undefined where the length of its rule stands in. */
  readonly priority: number | undefined;
  readonly length: number;
  readonly entryPoints: Field;
  readonly isTls: boolean;
  readonly middlewares: readonly Reference[];
  /** An IngressRoute's list, or an Ingress's one backend. */
  readonly services: Field | Destination;
  readonly interceptors: readonly Interceptor[];
  readonly assumptions: readonly string[];
}

const MODELLED_ANNOTATION = /\/router\.(middlewares|entrypoints|priority|tls|pathmatcher)(:|$)/;
const BY_SEGMENTS =
  'An Ingress’s prefix is of whole segments. Without strictPrefixMatching, Traefik takes it for one of characters.';

export function routersOf(route: KubeObject, options: Options): readonly Router[] {
  return kindIdOf(route) === Kind.Ingress ? ofIngress(options)(route) : ofIngressRoute(route)[syntaxOf(options)];
}

/** For what holds under any Traefik: a rule that only Traefik 2 takes is read as that does. */
export function writtenRoutersOf(route: KubeObject): readonly Router[] {
  const { v2, v3 } = ofIngressRoute(route);
  return v3.map((router, index) => (router.fault && !v2[index]?.fault && v2[index]) || router);
}

function syntaxOf({ isVersion2, flags }: Options): Syntax {
  return isVersion2 || flags['core.defaultrulesyntax'] === 'v2' ? 'v2' : 'v3';
}

const ofIngressRoute = perObject((route: KubeObject): Readonly<Record<Syntax, readonly Router[]>> => {
  const spec = Field.of(route, 'spec');
  const read = (usual: Syntax): Router[] =>
    spec
      .at('routes')
      .items()
      .map((origin) => {
        const match = origin.at('match');
        const isV2 = route.apiVersion.startsWith(OLD_GROUP) || (origin.at('syntax').text() || usual) === 'v2';
        return {
          ...readRule(match.text() ?? '', isV2 ? 'v2' : 'v3'),
          origin,
          match,
          priority: origin.at('priority').number() || undefined,
          length: Buffer.byteLength(match.text() ?? ''),
          entryPoints: spec.at('entryPoints'),
          isTls: spec.at('tls').exists,
          middlewares: origin
            .at('middlewares')
            .items()
            .map((it) => referenceAt(it)),
          services: origin.at('services'),
          traits: otherTraits(origin, ['kind', 'match', 'syntax', 'priority', 'middlewares', 'services']),
          interceptors: [],
          assumptions: [],
        };
      });
  return { v2: read('v2'), v3: read('v3') };
});

const ofIngress = perObject((options: Options) =>
  perObject((ingress: KubeObject): readonly Router[] =>
    readIngress(ingress).flatMap((it) => ofPath(options, it) ?? []),
  ),
);

/** Traefik reads no other controller's annotations. */
function ofPath(options: Options, { host, rule }: IngressPath): Router | undefined {
  const { object, path: place } = rule.origin;
  const origin = Field.of(object, ...place);
  const annotation = (name: string): Field =>
    Field.of(object, 'metadata', 'annotations', `${INGRESS_ANNOTATIONS}router.${name}`);
  const [services] = rule.action.type === 'forward' ? rule.action.destinations : [];
  const [path, type] = [origin.at('path').text() || '/', origin.at('pathType').text()];
  const matcher =
    { Exact: 'Path', Prefix: 'PathPrefix' }[type ?? ''] ?? annotation('pathmatcher').text() ?? 'PathPrefix';
  const stem = matcher === 'PathPrefix' && withoutTrailingSlashes(path);
  const isStrict = stem && isOn(options, 'providers.kubernetesingress.strictprefixmatching');
  const isTakenForStrict = stem && !isStrict && !options.areKnown && type === 'Prefix';
  const call = (name: string, value: string): string => `${name}(${JSON.stringify(value)})`;
  const ofHost = host === '*' ? '' : `${call('Host', host)} && `;
  const text =
    ofHost + (isStrict ? `(${call('Path', stem)} || ${call('PathPrefix', `${stem}/`)})` : call(matcher, path));
  const bySegments = { ...EVERY_REQUEST, under: host, hosts: [host], conditions: [segmentsCondition(path)] };
  return (
    services && {
      ...(isStrict || isTakenForStrict ? { alternatives: [bySegments] } : readRule(text, 'v3')),
      origin,
      match: origin,
      name: rule.name,
      implicit: rule.implicit,
      priority: rule.implicit ? Number.MIN_SAFE_INTEGER : Number(annotation('priority').text()) || undefined,
      length: Buffer.byteLength(text),
      entryPoints: annotation('entrypoints').holding(listIn(annotation('entrypoints').text())),
      isTls:
        annotation('tls').text() === 'true' ||
        Object.keys(object.metadata.annotations ?? {}).some((it) => it.startsWith(`${INGRESS_ANNOTATIONS}router.tls.`)),
      middlewares: listIn(annotation('middlewares').text()).map((name) => ({
        origin: annotation('middlewares'),
        name,
      })),
      services,
      traits: rule.traits.filter((it) => !MODELLED_ANNOTATION.test(it)),
      interceptors: ofAnnotations(object).filter(
        (it) => annotationOf(it).startsWith(INGRESS_ANNOTATIONS) && !MODELLED_ANNOTATION.test(annotationOf(it)),
      ),
      assumptions: isTakenForStrict ? [BY_SEGMENTS] : [],
    }
  );
}
