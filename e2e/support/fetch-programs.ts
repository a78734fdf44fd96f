// Fetches every program beforehand, as test files that run side by side would otherwise race to install the same one.
import { PROGRAMS, program } from './programs.ts';

for (const name of PROGRAMS) {
  try {
    console.log(`${name}: ${program(name)}`);
  } catch (error) {
    // The suites that need it are skipped or fail, each by name.
    console.log((error as Error).message);
  }
}
