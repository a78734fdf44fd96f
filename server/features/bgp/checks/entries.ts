import { type Field, formatPath } from '../../../../common/field.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { ADDRESS_BITS, parseAddress } from '../address.ts';
import { DEFAULT_HOLD_SECONDS, DEFAULT_KEEPALIVE_SECONDS } from '../merge/neighbor.ts';
import type { Configuration, NeighborEntry } from '../validate/entries.ts';
import { neighborName, quoted, reportAt } from '../wording.ts';
import { neighborEntries } from './each.ts';

/** The warnings that validation collected: unknown fields, and faults in passwords, which are not kept after it. */
export function checkValidation({ findings }: Configuration): Finding[] {
  return findings.filter(({ severity }) => severity !== 'ERROR');
}

export function checkTimers(configuration: Configuration): Finding[] {
  return neighborEntries(configuration).flatMap((neighbor) => timerWarning(neighbor) ?? []);
}

function timerWarning(neighbor: NeighborEntry): Finding | undefined {
  const { holdTime, keepaliveTime } = neighbor;
  const [hold, keepalive] = [holdTime.value, keepaliveTime.value];
  if (hold === undefined || keepalive === undefined || keepalive > hold) return undefined;
  const asked = `${capitalised(neighborName(neighbor))} asks for a hold time of ${hold}s and a keepalive of ${keepalive}s`;
  if ((hold === DEFAULT_HOLD_SECONDS) !== (keepalive === DEFAULT_KEEPALIVE_SECONDS)) {
    const { field, value } = hold === DEFAULT_HOLD_SECONDS ? holdTime : keepaliveTime;
    const message = `${asked}, but gets FRR's defaults: frr-k8s drops ${value}s as a default, and then prints neither. Change it by a second.`;
    return reportAt('bgp/timers-dropped', field, message);
  }
  const longest = Math.floor(hold / 3);
  if (keepalive <= longest) return undefined;
  return reportAt(
    'bgp/keepalive-shortened',
    keepaliveTime.field,
    `${asked}. FRR cuts the keepalive to a third of the hold time, ${longest}s.`,
  );
}

/** A host route has no subnets, and a bare `0.0.0.0/0` is the only way to ask for the default route. */
export function checkFilterLengths(configuration: Configuration): Finding[] {
  return neighborEntries(configuration).flatMap((neighbor) =>
    neighbor.filters
      .filter(({ prefix, le, ge }) => !le && !ge && prefix.length > 0 && prefix.length < ADDRESS_BITS[prefix.family])
      .map(({ field, prefix: { text, family, length } }) => {
        const message = `From ${neighborName(neighbor)}, only ${text} itself is accepted, and none of its subnets. Add "le: ${ADDRESS_BITS[family]}" to accept them, or "le: ${length}" if this is meant.`;
        return reportAt('bgp/exact-length-filter', field, message);
      }),
  );
}

/** The values that the daemon prints without checking them. */
export function checkLineBreaks({ routers, bfdProfiles }: Configuration): Finding[] {
  const printed = [
    ...bfdProfiles.map((profile) => profile.at('name')),
    ...routers.flatMap(({ field, imports, neighbors }) => [
      field.at('vrf'),
      field.at('id'),
      ...imports.map((item) => item.field),
      ...neighbors.flatMap((neighbor) =>
        ['interface', 'sourceaddress', 'bfdProfile'].map((key) => neighbor.field.at(key)),
      ),
    ]),
  ];
  return printed
    .filter((field) => /[\r\n]/.test(field.text() ?? ''))
    .map((field) => {
      const message = `${formatPath(field.path.slice(-1))} is ${quoted(field.value)}. frr-k8s prints the line break, and FRR reads what follows as a command.`;
      return reportAt('bgp/line-break', field, message);
    });
}

export function checkAcceptedByFrr({ routers }: Configuration): Finding[] {
  const refuse = (field: Field, fault: string): Finding =>
    reportAt('bgp/frr-will-refuse', field, `frr-k8s lets this through, but FRR refuses ${fault}.`);
  const isBadId = (id: string): boolean => id.includes(':') || !parseAddress(id);
  return routers.flatMap(({ asn, id, neighbors }) => [
    ...(asn.value === 0 ? [refuse(asn.field, 'a router in AS 0')] : []),
    ...(id.value && isBadId(id.value)
      ? [refuse(id.field, `the router id ${quoted(id.value)}, which is not an IPv4 address`)]
      : []),
    ...neighbors
      .filter(({ localAsn, remoteAs }) => localAsn.value && remoteAs.value === 'internal')
      .map((neighbor) =>
        refuse(neighbor.localAsn.field, `a localASN for ${neighborName(neighbor)}, which is internal`),
      ),
  ]);
}
