import { CommanderError } from 'commander';
import { UserError } from '../../common/errors.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import { printNote } from './output.ts';
import { createProgram } from './program.ts';
import { tuneForOneAnswer } from './v8-flags.ts';

// `signalbox check | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

createProgram()
  .hook('preAction', (_, command) => {
    if (command.name() !== 'serve') tuneForOneAnswer();
  })
  .parseAsync()
  .catch(reportFailure);

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.unusable;
  } else if (error instanceof UserError) {
    printNote(`error: ${error.message}`);
    process.exitCode = exitCodeOf(error);
  } else {
    console.error(error);
    process.exitCode = EXIT.unusable;
  }
}
