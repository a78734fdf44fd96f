import { Command } from 'commander';
import { VERSION } from '../package/assets.ts';
import { addApply } from './commands/apply.ts';
import { addBgp } from './commands/bgp.ts';
import { addCheck } from './commands/check.ts';
import { addCompletion } from './commands/completion.ts';
import { addConvert } from './commands/convert.ts';
import { addDiff } from './commands/diff.ts';
import { addDns } from './commands/dns.ts';
import { addEnvironments } from './commands/environments.ts';
import { addEvents } from './commands/events.ts';
import { addHistory } from './commands/history.ts';
import { addMetalLb } from './commands/metallb.ts';
import { addMigrate } from './commands/migrate.ts';
import { addPlan } from './commands/plan.ts';
import { addPreview } from './commands/preview.ts';
import { addReach } from './commands/reach.ts';
import { addServe } from './commands/serve.ts';
import { addTrace } from './commands/trace.ts';
import { addWorkloads } from './commands/workloads.ts';

const COMMANDS = [
  addServe,
  addCheck,
  addPreview,
  addPlan,
  addApply,
  addDiff,
  addEnvironments,
  addHistory,
  addTrace,
  addReach,
  addConvert,
  addMigrate,
  addBgp,
  addMetalLb,
  addWorkloads,
  addDns,
  addEvents,
  addCompletion,
];

export function createProgram(): Command {
  const program = new Command('signalbox')
    .description('See what a Kubernetes networking change will do before you apply it.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText(
      'after',
      '\nExit codes: 0 fine; 1 ERROR findings or a refused change; 2 bad usage or unreadable input.',
    );
  for (const add of COMMANDS) add(program);
  return program;
}
