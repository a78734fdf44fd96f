import { type Command, Option } from 'commander';
import { presentReach } from '../../answers/network-policy/json.ts';
import { reachLines } from '../../answers/network-policy/lines.ts';
import { parseEndpoint } from '../../features/mesh/callers.ts';
import { PROTOCOLS, type Protocol } from '../../features/network-policy/ports.ts';
import { printAbout } from '../answer.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { withState } from '../view.ts';

interface ReachOptions extends ViewOptions {
  readonly port: string;
  readonly protocol: Protocol;
}

export function addReach(program: Command): void {
  const command = viewCommand(program, 'reach')
    .description('Say whether network policies let one end connect to another, and which rules decide.')
    .argument('<from>', 'NAMESPACE/POD, NAMESPACE/KIND/NAME or an address')
    .argument('<to>', 'the same; KIND may be Service too')
    .requiredOption('--port <port>', 'the port that is called')
    .addOption(new Option('--protocol <protocol>', 'its protocol').choices(PROTOCOLS).default('TCP'))
    .action(async (from: string, to: string, options: ReachOptions) => {
      const question = {
        from: parseEndpoint(from),
        to: parseEndpoint(to),
        port: Number(options.port),
        protocol: options.protocol,
      };
      await withState(options, (state) => {
        const reach = presentReach(state.snapshot, question);
        printAbout(
          state,
          options,
          () => reach,
          () => reachLines(reach),
        );
      });
    });
  withExamples(command, [
    ['signalbox reach shop/deployment/web shop/service/db --port 5432', 'Ask about a workload and a Service'],
    [
      'signalbox reach shop/deployment/web 203.0.113.7 --port 443 -f policy.yaml',
      'Ask with a draft laid over the cluster',
    ],
  ]);
}
