import { Argument, type Command } from 'commander';
import { suggest } from '../completion.ts';
import { withExamples } from '../options.ts';
import { printLines, printText } from '../output.ts';
import { SHELLS } from '../shells.ts';
import { contextNames } from '../stores.ts';

export function addCompletion(program: Command): void {
  const command = program
    .command('completion')
    .description('Print the script with which a shell completes commands, options and their values.')
    .addArgument(new Argument('<shell>', 'bash, zsh or fish').choices(Object.keys(SHELLS)))
    .argument('[words...]', 'for the script itself: after --, a command line whose last word is to be completed')
    .action(async (shell: keyof typeof SHELLS, words: string[]) => {
      const { script, line } = SHELLS[shell];
      if (words.length === 0) printText(script);
      else printLines((await suggest(program, words, contextNames)).map(line));
    });
  withExamples(command, [
    ['eval "$(signalbox completion bash)"', 'In ~/.bashrc'],
    ['eval "$(signalbox completion zsh)"', 'In ~/.zshrc, after compinit'],
    ['signalbox completion fish | source', 'In ~/.config/fish/config.fish'],
  ]);
}
