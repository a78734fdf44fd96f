import type { Command } from 'commander';
import { UserError } from '../../../common/errors.ts';
import { findingLines } from '../../answers/core/finding-lines.ts';
import { presentAudit, presentLookups, presentPodDns } from '../../answers/dns/json.ts';
import { auditLines, kubeletLines, lookupLines, resolvConfLines } from '../../answers/dns/lines.ts';
import type { State } from '../../changes/state.ts';
import { auditDns } from '../../features/dns/audit.ts';
import { findingsOfPodDns } from '../../features/dns/checks.ts';
import { lookUp } from '../../features/dns/lookup.ts';
import { findDnsSpec } from '../../features/dns/owners.ts';
import { podDnsOf } from '../../features/dns/pod-dns.ts';
import { parseNamed } from '../../model/snapshot/find-named.ts';
import { printAbout } from '../answer.ts';
import { exitCodeFor } from '../exit-codes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { namespaceOf, withState } from '../view.ts';

interface Options extends ViewOptions {
  readonly lookup?: string;
}

export function addDns(program: Command): void {
  const command = viewCommand(program, 'dns')
    .description("Show a pod's resolv.conf and its lookups, or audit the use of the expanded search limits.")
    .argument('[object]', 'a pod as NAME, or anything with a pod template as KIND/NAME; with none, the audit')
    .option('--lookup <name>', 'show the queries that glibc and musl send for this name')
    .action(async (object: string | undefined, options: Options) => {
      if (!object && options.lookup !== undefined) {
        throw new UserError('BAD_INPUT', '--lookup needs the pod that asks, as NAME or KIND/NAME.');
      }
      await withState(options, (state) =>
        object ? showPod(state, object, namespaceOf(state, options), options) : showAudit(state, options),
      );
    });
  withExamples(command, [
    ['signalbox dns deployment/web -n shop --resolv-conf node.conf', 'Show what its pods get, and what is cut'],
    ['signalbox dns deployment/web -n shop --lookup api.example.com', 'Count the wasted queries'],
    ['signalbox dns', 'List what needs the expanded limits, and the nodes that cannot serve it'],
  ]);
}

function showPod(state: State, object: string, namespace: string, options: Options): void {
  const { snapshot } = state;
  const dns = podDnsOf(snapshot, findDnsSpec(snapshot, parseNamed(object, namespace, 'Pod')));
  if (options.lookup !== undefined) {
    const lookups = lookUp(snapshot, dns, options.lookup);
    printAbout(
      state,
      options,
      () => presentLookups(lookups, dns.inputs),
      () => [...lookups.flatMap(lookupLines), ...kubeletLines(dns.inputs)],
    );
    return;
  }
  const findings = findingsOfPodDns(snapshot, dns);
  printAbout(
    state,
    options,
    () => presentPodDns(snapshot, dns),
    () => [...resolvConfLines(dns), ...findingLines(findings), ...kubeletLines(dns.inputs)],
  );
  process.exitCode = exitCodeFor(findings);
}

function showAudit(state: State, options: Options): void {
  const audit = auditDns(state.snapshot);
  printAbout(
    state,
    options,
    () => presentAudit(audit),
    () => [...auditLines(audit), ...kubeletLines(audit.inputs)],
  );
}
