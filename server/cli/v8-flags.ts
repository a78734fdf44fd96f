// Set these once the command's code is loaded: V8 refuses saved bytecode, Node's own included, after a flag has changed.
import { setFlagsFromString } from 'node:v8';

/** By itself V8 lets the heap grow to four times what is in use before it collects, which a container pays for. */
export function collectEarly(): void {
  setFlagsFromString('--heap-growing-percent=40');
}

/**
 * Node 20 spends a third of a short run's CPU on optimising code that is about to end. Its quick compiler costs next to
 * nothing, and spares the interpreter meanwhile. Later releases lack the first flag.
 */
export function tuneForOneAnswer(): void {
  collectEarly();
  if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=500000 --always-sparkplug');
}
