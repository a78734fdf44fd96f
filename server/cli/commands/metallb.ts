import type { Command } from 'commander';
import { presentPools, presentServices } from '../../answers/metallb/json.ts';
import { announcementLines, poolLines, serviceLines } from '../../answers/metallb/lines.ts';
import { requireAnnouncement } from '../../features/metallb/announcement.ts';
import { findAllocations, metalLbGaps } from '../../features/metallb/listing.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import { printAbout } from '../answer.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote } from '../output.ts';
import { withState } from '../view.ts';

export function addMetalLb(program: Command): void {
  const metalLb = program
    .command('metallb')
    .description('Show which addresses MetalLB hands out, and who announces them.');

  viewCommand(metalLb, 'services', { isDefault: true })
    .description('List the LoadBalancer Services, with their addresses and who announces them. This is the default.')
    .action((options: ViewOptions) =>
      withState(options, (state) => {
        const { snapshot } = state;
        const allocations = findAllocations(snapshot);
        printAbout(
          state,
          options,
          () => presentServices(snapshot, allocations),
          () => serviceLines(snapshot, allocations),
        );
        printGaps(metalLbGaps(snapshot));
      }),
    );

  viewCommand(metalLb, 'explain <namespace/name>')
    .description('Say which nodes announce a Service, to whom, and why the others do not.')
    .action((service: string, options: ViewOptions) =>
      withState(options, (state) => {
        const { snapshot } = state;
        const announcement = requireAnnouncement(snapshot, service);
        printAbout(
          state,
          options,
          () => presentServices(snapshot, [announcement.allocation]),
          () => announcementLines(announcement),
        );
        printGaps(announcement.gaps);
      }),
    );

  viewCommand(metalLb, 'pools')
    .description('List the pools: which addresses are taken, and by what.')
    .action((options: ViewOptions) =>
      withState(options, (state) => {
        const { snapshot } = state;
        printAbout(
          state,
          options,
          () => presentPools(snapshot),
          () => poolLines(snapshot),
        );
        printGaps(metalLbGaps(snapshot));
      }),
    );

  withExamples(metalLb, [
    ['signalbox metallb explain istio-system/istio-ingressgateway', 'Ask who announces a Service'],
    ['signalbox metallb --delete peer.yaml', 'See what is still announced without a peer'],
    ['signalbox metallb pools', 'See which addresses are taken'],
  ]);
}

function printGaps(gaps: readonly Gap[]): void {
  for (const gap of gaps) printNote(`note: ${describeGap(gap)}`);
}
