import type { KubeObject } from '../../../common/object.ts';
import { showsSignsOfSecrets } from '../../../common/secrets/masked-yaml.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { provenanceOf } from '../provenance.ts';
import { mayHoldSecrets } from '../secrets/places.ts';
import { manifestMasker } from '../secrets/text.ts';
import { readManifests } from './manifests.ts';

/**
 * A file as it may be shown, given the objects in it. Nothing says where the secrets are in a document that holds no
 * readable object, so that is left out.
 */
export function maskedFile(text: string, objects: readonly KubeObject[]): string {
  const mask = manifestMasker(objects);
  const ordinary = new Set(objects.filter((object) => !mayHoldSecrets(object)).map(sourceOf));
  for (const object of objects.filter(mayHoldSecrets)) ordinary.delete(sourceOf(object));
  return splitDocuments('', text)
    .map((document) => {
      // Spares parsing a long file again for each change to it.
      if (ordinary.has(document.text) && !showsSignsOfSecrets(document.text)) return document.text;
      const parsed = parseYaml(document);
      const read = readManifests('', document.text, () => parsed);
      const isEmpty = 'value' in parsed && (parsed.value ?? undefined) === undefined;
      if ('value' in parsed && read.problems.length === 0 && (isEmpty || read.objects.length > 0)) {
        return mask(document.text, parsed.value);
      }
      return `${document.text.startsWith('---') ? '---\n' : ''}# A document that cannot be read is not shown.\n`;
    })
    .join('');
}

/** The text of the document that is this object and nothing else. */
function sourceOf(object: KubeObject): string | undefined {
  const provenance = provenanceOf(object);
  return provenance?.type === 'text' && provenance.path.length === 0 ? provenance.document.text : undefined;
}
