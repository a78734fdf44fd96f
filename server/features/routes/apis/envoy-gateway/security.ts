// Which SecurityPolicy applies to a rule, and the guards that it comes to.
import { Field, type FieldPath } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { digestOf } from '../../../../model/digest.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { isTrimmed } from '../../../../model/snapshot/trimmed.ts';
import type { GuardType, Interceptor } from '../../table/interceptor.ts';
import type { GatewayListener } from '../gateway-api/gateways.ts';
import { type Applied, attachedTo, type PolicyTarget, targetsAt, targetsIn } from '../gateway-api/policies.ts';
import { authorizationFaults, authorizationOf } from './authorization.ts';
import { SECURITY_POLICY } from './kinds.ts';
import { endpointFaults, type Fault, grantFaults, nameIn, secretFaults, serviceFaults } from './references.ts';

/** A policy, and after it the one that it is merged over, if any. */
export type Layers = readonly [KubeObject, ...KubeObject[]];

export interface Security {
  /** With any of these, every rule that the policy applies to answers 500. */
  readonly faults: readonly Fault[];
  /** These only cost it the `extAuth` guard, because that fails open. */
  readonly tolerated: readonly Fault[];
  readonly guards: readonly Interceptor[];
  readonly cors: Field | undefined;
}

export const LOGINS = ['basicAuth', 'apiKeyAuth', 'jwt', 'oidc', 'extAuth'] as const;

const HTPASSWD = '.htpasswd';

/** The one that holds a target: the oldest. */
export function securityPolicyOn(snapshot: Snapshot, target: PolicyTarget): KubeObject | undefined {
  return attachedTo(snapshot, target).find((it) => kindIdOf(it) === SECURITY_POLICY && !isIgnoredOn(it, target));
}

export function isIgnoredOn(policy: KubeObject, { object }: PolicyTarget): boolean {
  const spec = Field.of(policy, 'spec');
  return (
    object.kind.endsWith('Route') &&
    spec.at('oidc', 'passThroughAuthHeader').boolean() === true &&
    !spec.at('jwt').exists
  );
}

/** The most specific applies, alone or merged over the listener's or Gateway's, and displaces all others. */
export function securityPoliciesFor(
  snapshot: Snapshot,
  route: KubeObject,
  ruleName: string | undefined,
  listener: GatewayListener,
): { inForce: Applied[]; displaced: Applied[] } {
  const [ofRoute = [], ofGateway = []] = [targetsIn(route, ruleName), targetsAt(listener)].map((targets) =>
    targets.flatMap((target) => {
      const policy = securityPolicyOn(snapshot, target);
      return policy ? { policy, target } : [];
    }),
  );
  const [own] = ofRoute;
  const all = [...ofRoute, ...ofGateway];
  const merges = own && Field.of(own.policy, 'spec', 'mergeType').exists;
  const inForce = merges ? [own, ...ofGateway.slice(0, 1)] : all.slice(0, 1);
  return { inForce, displaced: all.filter((it) => !inForce.includes(it)) };
}

/** A field of the merged policy. Maps merge and lists replace, so a leaf comes whole from the first layer that has it. */
function settingIn(layers: Layers, ...path: FieldPath): Field {
  const fields = layers.map((policy) => Field.of(policy, 'spec', ...path));
  return fields.find(({ exists }) => exists) ?? Field.of(layers[0], 'spec', ...path);
}

export function securityOf(snapshot: Snapshot, layers: Layers): Security {
  const at = (...path: FieldPath): Field => settingIn(layers, ...path);
  const deciders = decidersOf(layers);
  const unusable = deciders.flatMap((it) =>
    [...serviceFaults(snapshot, it), ...endpointFaults(snapshot, it)].slice(0, 1),
  );
  const failsOpen = at('extAuth', 'failOpen').boolean() === true;
  const secrets = [
    at('basicAuth', 'users'),
    at('oidc', 'clientSecret'),
    at('oidc', 'clientIDRef'),
    ...at('apiKeyAuth', 'credentialRefs').items(),
  ];
  const providers = [
    at('oidc', 'provider'),
    ...at('jwt', 'providers')
      .items()
      .map((it) => it.at('remoteJWKS')),
  ];

  const guardFor = (feature: string, guard: GuardType): Interceptor => ({
    name: describeObject(at(feature).object),
    origin: at(feature),
    guard,
    // Not by the policy's name, so that renaming it changes nothing.
    setting: digestOf([
      feature,
      namespaceOf(at(feature).object),
      layers.flatMap((it) => Field.of(it, 'spec', feature).value ?? []),
    ]),
  });
  const isDropped = { jwt: at('jwt', 'optional').boolean() === true, extAuth: unusable.length > 0 };
  const logins = LOGINS.filter((it) => at(it).exists && !(it in isDropped && isDropped[it as 'jwt'])).map((feature) =>
    guardFor(feature, 'AUTHENTICATION'),
  );
  // The API server fills in Deny, so a narrower `authorization` never inherits its default action.
  const authorization =
    at('authorization').exists &&
    authorizationOf(at('authorization', 'rules'), at('authorization').at('defaultAction').text());
  return {
    faults: [
      ...(failsOpen ? [] : unusable),
      ...secrets.filter(({ exists }) => exists).flatMap((it) => secretFaults(snapshot, it)),
      ...passwordFaults(snapshot, at('basicAuth', 'users')),
      ...providers
        .flatMap((it) => backendsIn(it.at('backendRefs'), it.at('backendRef')))
        .flatMap((it) => grantFaults(snapshot, it, Kind.Service)),
      ...authorizationFaults(at('authorization', 'rules')),
    ],
    tolerated: failsOpen ? unusable : [],
    guards: [
      ...(authorization ? [{ ...guardFor('authorization', authorization.guard), ...authorization }] : []),
      ...logins,
    ],
    cors: at('cors').exists ? at('cors') : undefined,
  };
}

/** The backends of `extAuth`. */
function decidersOf(layers: Layers): Field[] {
  return ['http', 'grpc'].flatMap((protocol) =>
    backendsIn(
      settingIn(layers, 'extAuth', protocol, 'backendRefs'),
      settingIn(layers, 'extAuth', protocol, 'backendRef'),
    ),
  );
}

function backendsIn(list: Field, single: Field): Field[] {
  return [...list.items(), ...(single.exists ? [single] : [])];
}

/** Only a Secret whose keys are in view can be seen to be wrong. Nothing of its data goes into the reason. */
function passwordFaults(snapshot: Snapshot, field: Field): Fault[] {
  const { namespace, name } = nameIn(field);
  const secret = field.exists ? snapshot.get(Kind.Secret, namespace, name) : undefined;
  if (!secret || isTrimmed(secret)) return [];
  const [data, plain] = [Field.of(secret, 'data'), Field.of(secret, 'stringData')];
  const keys = [data, plain].flatMap((it) => it.entries()).map(([key]) => key);
  if (keys.length > 0 && !keys.includes(HTPASSWD))
    return [{ field, reason: `${describeObject(secret)} has no key ${HTPASSWD}.` }];
  const users = plain.at(HTPASSWD).text() ?? Buffer.from(data.at(HTPASSWD).text() ?? '', 'base64').toString();
  return /^[^:\n]+:\$\w+\$/m.test(users)
    ? [
        {
          field,
          reason: `${describeObject(secret)} has a password hash other than {SHA}, the only one that Envoy reads.`,
        },
      ]
    : [];
}
