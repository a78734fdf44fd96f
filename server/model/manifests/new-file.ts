import { withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { toYaml } from '../../../common/yaml/read.ts';
import { hasStandInName } from '../kube/generate-name.ts';
import { provenanceOf } from '../provenance.ts';

const MAX_STEM_LENGTH = 60;

/** The text of a new file: the author's own, with its comments, where the object came from a YAML document. */
export function textOfNew(named: KubeObject): string {
  const provenance = provenanceOf(named);
  const object = hasStandInName(named) ? withValueAt(named, ['metadata', 'name'], undefined) : named;
  if (provenance?.type !== 'text' || provenance.path.length > 0 || /^\s*\{/.test(provenance.document.text)) {
    return toYaml(object);
  }
  const own = provenance.document.text.replace(/^---[ \t]*(\r?\n|(?=#))\uFEFF?/, '').replace(/^(\r?\n)+/, '');
  return patchYaml(own.endsWith('\n') ? own : `${own}\n`, object);
}

export function fileStemFor({ kind, metadata }: KubeObject): string {
  return `${safeName(metadata.name)}-${safeName(kind)}`;
}

function safeName(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.-]+|^[.-]+/gu, '_')
    .slice(0, MAX_STEM_LENGTH);
}
