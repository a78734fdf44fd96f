import type { Command } from 'commander';
import { describeObject } from '../../../common/object.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { presentPreview } from '../../answers/designs/json.ts';
import { previewOf } from '../../changes/preview.ts';
import { gapsOfObstacle } from '../../features/knative/generation.ts';
import { describeGap } from '../../model/gap.ts';
import { printAbout } from '../answer.ts';
import { EXIT } from '../exit-codes.ts';
import { noteFindings } from '../notes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote, printText } from '../output.ts';
import { requireDraft, withState } from '../view.ts';

export function addPreview(program: Command): void {
  const command = viewCommand(program, 'preview', { formats: ['yaml', 'json'] })
    .description("Print what is generated from designs and Knative objects, by Signalbox and by Knative's controllers.")
    .action(async (options: ViewOptions) => {
      requireDraft(options);
      await withState(options, (state) => {
        const { objects, obstacles, assumptions, findings } = previewOf(state.snapshot, state.draft);
        // Documents, as kubectl takes them, rather than the JSON answer in YAML.
        if (options.output === 'yaml') printText(toYamlDocuments(objects));
        else printAbout(state, options, () => presentPreview(state));
        noteFindings(findings);
        for (const obstacle of obstacles) {
          const { owner, reason, hint = '' } = obstacle;
          const [gap] = gapsOfObstacle(obstacle);
          printNote(gap ? describeGap(gap) : `Nothing is generated for ${describeObject(owner)}: ${reason}.${hint}`);
        }
        for (const assumption of assumptions) printNote(`note: ${assumption}`);
        const hasFaults = findings.length > 0 || obstacles.some(({ type }) => type !== 'UNKNOWN');
        if (objects.length === 0 && findings.length + obstacles.length === 0)
          printNote('note: Nothing is generated from these objects.');
        process.exitCode = hasFaults ? EXIT.faults : EXIT.fine;
      });
    });
  withExamples(command, [
    ['signalbox preview -f design.yaml', 'The Knative Ingress and VirtualServices of a RouteDesign'],
    [
      'signalbox preview --context prod -f service.yaml -o json',
      "A Knative Service, under that cluster's configuration",
    ],
  ]);
}
