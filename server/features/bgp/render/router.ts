import type { Origin } from '../../../../common/field.ts';
import { MASK } from '../../../model/secrets/secrets.ts';
import { IP_FAMILIES } from '../address.ts';
import type { Neighbor, Router, Vni } from '../merge/merged.ts';
import { familiesOf } from '../validate/entries.ts';
import { indented, type Line, line, lineFor } from './line.ts';

const ROUTER_PREAMBLE = [
  'no bgp ebgp-requires-policy',
  'no bgp network import-check',
  'no bgp default ipv4-unicast',
  'bgp graceful-restart preserve-fw-state',
];

export function renderRouter(router: Router): Line[] {
  const { vrf, asn, entries, neighbors } = router;
  const fields = entries.map(({ field }) => field);
  const vrfFields = vrf ? fields.map((field) => field.at('vrf')) : [];
  const imports = router.imports.flatMap((name) => lineFor(name, (value) => `import vrf ${value}`));
  return [
    line(`router bgp ${asn?.value}${vrf ? ` vrf ${vrf}` : ''}`, [...(asn?.origins ?? []), ...vrfFields]),
    ...indented([
      ...ROUTER_PREAMBLE.map((text) => line(text, fields, 'frr-k8s writes this line for every router.')),
      ...lineFor(router.id, (id) => `bgp router-id ${id}`),
      ...IP_FAMILIES.flatMap((family) => addressFamily(`${family} unicast`, imports)),
      ...neighbors.flatMap((neighbor) => session(neighbor, router)),
      ...neighbors.flatMap(activation),
      ...IP_FAMILIES.flatMap((family) => {
        const prefixes = router.prefixes.filter(({ value }) => value.family === family);
        const networks = prefixes.flatMap((prefix) => lineFor(prefix, ({ text }) => `network ${text}`));
        return addressFamily(`${family} unicast`, networks);
      }),
      ...evpnFamily(router),
    ]),
  ];
}

/** With no `causes`, the block takes the origins of its lines, and is left out if it is empty. */
function addressFamily(name: string, lines: readonly Line[], causes?: readonly Origin[]): Line[] {
  const origins = causes ?? lines.flatMap((one) => one.origins);
  if (origins.length === 0) return [];
  return [line(`address-family ${name}`, origins), ...indented(lines), line('exit-address-family', origins)];
}

function session(neighbor: Neighbor, router: Router): Line[] {
  const { remoteAs, holdTime, keepaliveTime, password, origins } = neighbor;
  const isExternal = remoteAs?.value !== 'internal' && remoteAs?.value !== `${router.asn?.value}`;
  const skipsConnectedCheck = neighbor.family === 'ipv6' && !neighbor.multihop && isExternal;
  const timers = holdTime &&
    keepaliveTime && {
      value: `${keepaliveTime.value} ${holdTime.value}`,
      origins: [...keepaliveTime.origins, ...holdTime.origins],
    };
  return [
    line(`${neighbor.isInterface ? 'interface ' : ''}remote-as ${remoteAs?.value}`, [
      ...origins,
      ...(remoteAs?.origins ?? []),
    ]),
    ...lineFor(neighbor.multihop, () => 'ebgp-multihop'),
    ...lineFor(neighbor.localAsn, (asn) => `local-as ${asn} no-prepend replace-as`),
    ...lineFor(neighbor.port, (port) => `port ${port}`),
    ...lineFor(timers, (both) => `timers ${both}`),
    ...lineFor(neighbor.connectTime, (seconds) => `timers connect ${seconds}`),
    ...lineFor(password, () => `password ${MASK}`).map((one) => ({ ...one, passwordDigest: password?.value })),
    ...lineFor(neighbor.source, (source) => `update-source ${source}`),
    ...lineFor(neighbor.gracefulRestart, () => 'graceful-restart'),
    ...lineFor(neighbor.bfdProfile, () => 'bfd'),
    ...lineFor(neighbor.bfdProfile, (profile) => `bfd profile ${profile}`),
    ...(skipsConnectedCheck
      ? [line('disable-connected-check', origins, 'Written for single-hop eBGP over IPv6 alone.')]
      : []),
  ].map((one) => ({ ...one, text: `neighbor ${neighbor.peer} ${one.text}` }));
}

function activation({ id, peer, family, unicast, origins, entries }: Neighbor): Line[] {
  if (unicast.length === 0) return [];
  const dualStack = entries.map((entry) => entry.family.field).filter((field) => field.boolean());
  const commands = ['activate', `route-map ${id}-in in`, `route-map ${id}-out out`];
  const causes = [...origins, ...dualStack];
  const lines = commands.map((command) => line(`neighbor ${peer} ${command}`, causes));
  return familiesOf(family).flatMap((name) => addressFamily(`${name} unicast`, lines, causes));
}

function evpnFamily({ evpn, neighbors }: Router): Line[] {
  if (!evpn) return [];
  const { l3vni } = evpn;
  const lines = [
    ...neighbors.filter((one) => one.evpn.length > 0).map((one) => line(`neighbor ${one.peer} activate`, one.evpn)),
    ...lineFor(evpn.advertiseVnis, () => 'advertise-all-vni'),
    ...lineFor(evpn.advertiseSvi, () => 'advertise-svi-ip'),
    ...evpn.l2vnis.flatMap((vni) => {
      const properties = indented(vniProperties(vni));
      return properties.length > 0
        ? [line(`vni ${vni.value}`, vni.origins), ...properties, line('exit-vni', vni.origins)]
        : [];
    }),
    ...IP_FAMILIES.flatMap((family) => lineFor(l3vni, () => `advertise ${family} unicast`)),
    ...(l3vni ? vniProperties(l3vni) : []),
  ];
  return addressFamily('l2vpn evpn', lines, evpn.origins);
}

function vniProperties({ rd, importTargets, exportTargets }: Vni): Line[] {
  return [
    ...lineFor(rd, (value) => `rd ${value}`),
    ...importTargets.flatMap((target) => lineFor(target, (value) => `route-target import ${value}`)),
    ...exportTargets.flatMap((target) => lineFor(target, (value) => `route-target export ${value}`)),
  ];
}
