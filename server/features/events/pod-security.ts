// The Pod Security Standards for Linux pods, as of Kubernetes 1.34.
import type { Field } from '../../../common/field.ts';
import type { PodTemplate } from '../workloads/templates.ts';

export type Standard = 'BASELINE' | 'RESTRICTED';

export interface Violation {
  /** The least strict standard that forbids it. */
  readonly standard: Standard;
  readonly field: Field;
  /** A clause: `container main is privileged`. */
  readonly text: string;
}

const words = (text: string): readonly string[] => text.split(' ');

const DEFAULT_CAPABILITIES = words(
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT',
);
const SAFE_SYSCTLS = [
  'kernel.shm_rmid_forced',
  ...words('ip_local_port_range ip_local_reserved_ports ip_unprivileged_port_start ping_group_range tcp_syncookies')
    .concat(words('tcp_keepalive_time tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes tcp_rmem tcp_wmem'))
    .map((name) => `net.ipv4.${name}`),
];
const SELINUX_TYPES = words('container_t container_init_t container_kvm_t container_engine_t');
const RESTRICTED_VOLUMES = words(
  'configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret',
);
const HANDLERS = [
  ['livenessProbe'],
  ['readinessProbe'],
  ['startupProbe'],
  ['lifecycle', 'postStart'],
  ['lifecycle', 'preStop'],
];

type Breach = readonly [isBroken: boolean, field: Field, text: string];

export function violationsOf({ spec, field }: PodTemplate): Violation[] {
  const containers = ['initContainers', 'containers'].flatMap((list) => spec.at(list).items());
  const pod = spec.at('securityContext');
  const under = (standard: Standard, breaches: readonly Breach[]): Violation[] =>
    breaches.filter(([isBroken]) => isBroken).map(([, place, text]) => ({ standard, field: place, text }));
  return [
    ...under('BASELINE', [
      ...hostAccess(spec),
      ...appArmorAnnotations(field),
      ...confinement(pod, 'the pod'),
      ...containers.flatMap(baselineOfContainer),
    ]),
    ...under('RESTRICTED', [
      ...restrictedVolumes(spec),
      ...rootUser(pod, 'the pod'),
      ...containers.flatMap((container) => restrictedOfContainer(container, pod)),
    ]),
  ];
}

function hostAccess(spec: Field): Breach[] {
  return [
    ...['hostNetwork', 'hostPID', 'hostIPC'].map((key) => isTrue(spec.at(key), `it uses ${key}`)),
    ...spec
      .at('volumes')
      .items()
      .map((volume) => volume.at('hostPath'))
      .map(
        (mount): Breach => [mount.exists, mount, `it mounts the host’s ${mount.at('path').text() ?? 'file system'}`],
      ),
    ...spec
      .at('securityContext', 'sysctls')
      .items()
      .map((sysctl) => sysctl.at('name'))
      .map((name) => outside(SAFE_SYSCTLS, name, 'it sets the sysctl')),
  ];
}

function appArmorAnnotations(template: Field): Breach[] {
  return template
    .at('metadata', 'annotations')
    .entries()
    .filter(([key]) => key.startsWith('container.apparmor.security.beta.kubernetes.io/'))
    .map(([, profile]) => [profile.text() === 'unconfined', profile, 'an annotation turns AppArmor off']);
}

/** What the pod's and a container's `securityContext` have in common. */
function confinement(context: Field, who: string): Breach[] {
  const seLinux = context.at('seLinuxOptions');
  return [
    isTrue(context.at('windowsOptions', 'hostProcess'), `${who} is a host process`),
    outside(['RuntimeDefault', 'Localhost'], context.at('seccompProfile', 'type'), `${who} has the seccomp profile`),
    outside(['RuntimeDefault', 'Localhost'], context.at('appArmorProfile', 'type'), `${who} has the AppArmor profile`),
    outside(SELINUX_TYPES, seLinux.at('type'), `${who} has the SELinux type`),
    ...['user', 'role'].map((key) => outside([], seLinux.at(key), `${who} has the SELinux ${key}`)),
  ];
}

function baselineOfContainer(container: Field): Breach[] {
  const who = describeContainer(container);
  const context = container.at('securityContext');
  const probeHosts = HANDLERS.flatMap((path) =>
    ['httpGet', 'tcpSocket'].map((how) => container.at(...path, how, 'host')),
  );
  return [
    isTrue(context.at('privileged'), `${who} is privileged`),
    outside(['Default'], context.at('procMount'), `${who} has the procMount`),
    ...addedCapabilities(context).map((added) => outside(DEFAULT_CAPABILITIES, added, `${who} adds the capability`)),
    ...container
      .at('ports')
      .items()
      .map((port) => port.at('hostPort'))
      .map((port): Breach => [!!port.number(), port, `${who} takes the host’s port ${port.number()}`]),
    ...probeHosts.map((host) => outside([], host, `${who} has a probe or hook aimed at the host`)),
    ...confinement(context, who),
  ];
}

function restrictedVolumes(spec: Field): Breach[] {
  return spec
    .at('volumes')
    .items()
    .flatMap((volume) => volume.entries())
    .map(([type, field]) => [
      !['name', 'hostPath', ...RESTRICTED_VOLUMES].includes(type),
      field,
      `it has a volume of type ${type}`,
    ]);
}

function restrictedOfContainer(container: Field, pod: Field): Breach[] {
  const who = describeContainer(container);
  const context = container.at('securityContext');
  const isUnset = (...path: string[]): boolean => !context.at(...path).exists && !pod.at(...path).exists;
  const extra = DEFAULT_CAPABILITIES.filter((name) => name !== 'NET_BIND_SERVICE');
  return [
    [context.at('allowPrivilegeEscalation').boolean() !== false, context, `${who} may escalate its privileges`],
    [!context.at('capabilities', 'drop').texts().includes('ALL'), context, `${who} does not drop ALL capabilities`],
    [isUnset('runAsNonRoot'), context, `${who} does not set runAsNonRoot`],
    [isUnset('seccompProfile', 'type'), context, `${who} has no seccomp profile`],
    ...rootUser(context, who),
    ...addedCapabilities(context).map(
      (added): Breach => [extra.includes(added.text() ?? ''), added, `${who} adds the capability ${added.text()}`],
    ),
  ];
}

function rootUser(context: Field, who: string): Breach[] {
  return [
    [context.at('runAsNonRoot').boolean() === false, context.at('runAsNonRoot'), `${who} may run as root`],
    [context.at('runAsUser').number() === 0, context.at('runAsUser'), `${who} runs as root`],
  ];
}

function addedCapabilities(context: Field): Field[] {
  return context.at('capabilities', 'add').items();
}

function describeContainer(container: Field): string {
  const name = container.at('name').text();
  return name ? `container ${name}` : 'its container';
}

function isTrue(field: Field, text: string): Breach {
  return [field.boolean() === true, field, text];
}

function outside(allowed: readonly string[], field: Field, lead: string): Breach {
  const value = field.text();
  return [!!value && !allowed.includes(value), field, `${lead} ${value}`];
}
