import type { Command } from 'commander';
import { type ApplyingOptions, addApplyingOptions, applyAndFollow } from '../applying.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { requireDraft, withView } from '../view.ts';

export function addApply(program: Command): void {
  const command = addApplyingOptions(viewCommand(program, 'apply'))
    .description('Write a draft, unless it introduces an ERROR. If a write fails, those before it are restored.')
    .hook('preAction', (self) => requireDraft(self.opts()))
    .action((options: ViewOptions & ApplyingOptions) => withView(options, (view) => applyAndFollow(view, options)));
  withExamples(command, [
    ['signalbox apply -f manifests/ --merge --context staging', 'Apply manifests as kubectl apply would'],
    ['signalbox apply -f route.yaml --merge --plan-id 3f9c… -m "Canary for search"', 'Apply exactly what was reviewed'],
    ['signalbox apply -f service.yaml --merge --wait 120', 'Fail unless it is ready within two minutes'],
  ]);
}
