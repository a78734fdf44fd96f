import type { State } from '../changes/state.ts';
import type { View } from '../changes/view.ts';
import type { SourceOptions } from './options.ts';

/** Where an object named on the command line is looked for: `-n`, else the kubeconfig context's, as with kubectl. */
export function namespaceOf(state: State | View, { namespace }: SourceOptions): string {
  return namespace ?? ('store' in state ? state.store.identity.defaultNamespace : 'default');
}
