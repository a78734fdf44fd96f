// What a ClientTrafficPolicy sets for all of a listener's requests.
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { clientCertificateGuard, type Interceptor } from '../../table/interceptor.ts';
import type { HostTable } from '../../table/types.ts';
import { type GatewayListener, gatewayOf, listenersAt } from '../gateway-api/gateways.ts';
import { type Applied, attachedTo, type PolicyTarget, targetsAt } from '../gateway-api/policies.ts';
import { CLIENT_TRAFFIC_POLICY } from './kinds.ts';
import { type Fault, secretFaults } from './references.ts';

type Strictness = NonNullable<HostTable['strictness']>;

const ESCAPED_SLASHES = new Map<unknown, Strictness['escapedSlashes']>([
  ['KeepUnchanged', 'KEEP'],
  ['UnescapeAndForward', 'DECODE'],
  ['RejectRequest', 'REJECT'],
]);
const UNDERSCORES = new Map<unknown, Strictness['underscoreHeaders']>([
  ['Allow', 'KEEP'],
  ['DropHeader', 'DROP'],
]);

/** The one that holds a target: the oldest. */
export function clientPolicyOn(snapshot: Snapshot, target: PolicyTarget): KubeObject | undefined {
  return attachedTo(snapshot, target).find((it) => kindIdOf(it) === CLIENT_TRAFFIC_POLICY);
}

/** Plain listeners of one port are one listener to Envoy, so none can have settings of its own. */
export function sharesPlainPort(snapshot: Snapshot, { gateway, protocol, port }: GatewayListener): boolean {
  return (
    protocol === 'HTTP' &&
    listenersAt(snapshot, gatewayOf(gateway)).filter((it) => it.protocol === protocol && it.port === port).length > 1
  );
}

/** The first applies whole, and displaces the others. */
export function clientPoliciesAt(snapshot: Snapshot, listener: GatewayListener): Applied[] {
  return targetsAt(listener).flatMap((target) => {
    const policy = clientPolicyOn(snapshot, target);
    return policy && !(target.section && sharesPlainPort(snapshot, listener)) ? { policy, target } : [];
  });
}

export function clientCertificateGuardsOf(policy: KubeObject): Interceptor[] {
  const validation = Field.of(policy, 'spec', 'tls', 'clientValidation');
  const mode =
    validation.at('mode').text() ?? (validation.at('optional').boolean() ? 'VerifyIfGiven' : 'RequireAndVerify');
  return validation.exists && mode.startsWith('Require') ? [clientCertificateGuard(validation)] : [];
}

/** With any of these, the rules of its HTTPS listeners answer 500. */
export function clientPolicyFaults(snapshot: Snapshot, policy: KubeObject): Fault[] {
  return Field.of(policy, 'spec', 'tls', 'clientValidation', 'caCertificateRefs')
    .items()
    .flatMap((reference) => secretFaults(snapshot, reference));
}

export function mergesSlashes(policy: KubeObject | undefined): boolean {
  return !policy || Field.of(policy, 'spec', 'path', 'disableMergeSlashes').boolean() !== true;
}

export function intakeOf(
  policy: KubeObject | undefined,
): Pick<HostTable, 'pathNormalization' | 'strictness' | 'trustedHops'> {
  const spec = policy && Field.of(policy, 'spec');
  return {
    pathNormalization: mergesSlashes(policy) ? 'MERGE_SLASHES' : 'BASE',
    strictness: {
      escapedSlashes: ESCAPED_SLASHES.get(spec?.at('path', 'escapedSlashesAction').value) ?? 'REDIRECT',
      underscoreHeaders: UNDERSCORES.get(spec?.at('headers', 'withUnderscoresAction').value) ?? 'REJECT',
    },
    trustedHops: spec && trustedHopsIn(spec),
  };
}

function trustedHopsIn(spec: Field): HostTable['trustedHops'] {
  const detection = spec.at('clientIPDetection');
  const isOtherWay = detection.exists || spec.at('proxyProtocol').exists || spec.at('enableProxyProtocol').boolean();
  return detection.at('xForwardedFor', 'numTrustedHops').number() ?? (isOtherWay ? 'UNKNOWN' : undefined);
}
