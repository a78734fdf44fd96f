import type { Field } from '../../../common/field.ts';
import { listed } from '../../../common/text.ts';
import { splitDocuments } from '../../../common/yaml/read.ts';
import { digestOf } from '../../model/digest.ts';
import { type Manifests, readManifests } from '../../model/manifests/manifests.ts';
import { dataOf, describeReference, holderOf, isEncrypted } from './flux-data.ts';
import { type Layer, layerAt } from './origins.ts';
import { manifestsInOutput } from './output.ts';
import type { Output } from './programs.ts';
import type { Scene } from './scene.ts';
import { substitute, type Variables } from './substitute.ts';

const OPT_OUT = /^ {4}kustomize\.toolkit\.fluxcd\.io\/substitute: disabled$/m;

/** Of a Secret's keys, those whose values would be shown to all once they stood in another object. */
const CREDENTIAL = /passw|passphrase|token|credential|(^|_)(key|secret|pass|pwd)$/i;

export interface PostBuild {
  readonly read: (output: Output) => Manifests;
  readonly layers: readonly Layer[];
}

export function postBuildOf(postBuild: Field, scene: Scene): PostBuild {
  const { ledger } = scene;
  const known = new Map<string, string>();
  /** By name: a digest of the value that is not shown. */
  const hidden = new Map<string, string>();
  const missing: string[] = [];
  const layers = [layerAt(postBuild.object, ...postBuild.path)];
  for (const reference of postBuild.at('substituteFrom').items()) {
    const holder = holderOf(reference, scene);
    if (!holder && reference.at('optional').value !== true) missing.push(describeReference(reference));
    if (!holder) continue;
    ledger.use(holder, dataOf(holder));
    layers.splice(1, 0, layerAt(holder, 'data'));
    for (const [name, value] of Object.entries(dataOf(holder))) {
      for (const earlier of [known, hidden]) earlier.delete(name);
      if (isEncrypted(value) || (holder.kind === 'Secret' && CREDENTIAL.test(name))) hidden.set(name, digestOf(value));
      else known.set(name, value);
    }
  }
  for (const [name, { value }] of postBuild.at('substitute').entries()) known.set(name, `${value ?? ''}`);
  const isAlways = postBuild.at('substituteStrategy').text() === 'Always';
  if (known.size + hidden.size + missing.length === 0 && !isAlways) return { read: manifestsInOutput, layers };

  const isHidden = (name: string): boolean => hidden.has(name) || missing.length > 0;
  const why = (name: string): string => {
    if (hidden.has(name)) return 'is secret';
    return missing.length > 0
      ? `may be in ${listed(missing, 'or')}, which the repository does not hold`
      : 'is not defined';
  };
  const variables: Variables = {
    valueOf: (name) =>
      (Object.hasOwn(scene.variables, name) ? scene.variables[name] : known.get(name))?.replaceAll('\n', ''),
    isHidden,
    onUnknown: (name) =>
      ledger.doubt({
        id: name,
        reason: `uses the variable ${name}, whose value ${why(name)}`,
        remedy: `Give it with --var ${name}=VALUE.`,
        digest: hidden.get(name) ?? digestOf(missing),
        mattersWhenNew: !isHidden(name),
      }),
  };
  const inDocument = (text: string): string => {
    if (OPT_OUT.test(text)) return text;
    // What a Secret holds has no bearing on traffic, so an unknown in it is no gap.
    return substitute(text, /^kind: Secret$/m.test(text) ? { ...variables, onUnknown: () => {} } : variables);
  };
  const read = (output: Output): Manifests => {
    if (!/\$[${]/.test(output.text)) return manifestsInOutput(output);
    return readManifests(
      '',
      splitDocuments('', output.text)
        .map(({ text }) => inDocument(text))
        .join(''),
    );
  };
  return { read, layers };
}
