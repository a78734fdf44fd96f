import type { SourceDocument } from '../../common/yaml/documents.ts';
import { type ParsedDocument, parseYaml, splitDocuments } from '../../common/yaml/read.ts';
import { Pacer } from '../model/pacer.ts';
import { type Draft, type DraftText, readDraft } from '../model/snapshot/draft.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';

/** `readDraft`, but other requests are served between documents: a draft at the size limit takes seconds to parse. */
export async function readDraftPaced(base: Snapshot, draft: DraftText): Promise<Draft> {
  const pacer = new Pacer();
  const parsed: ParsedDocument[] = [];
  for (const document of draft.files.flatMap(({ name, text }) => splitDocuments(name, text))) {
    parsed.push(parseYaml(await pacer.turn(document)));
  }
  // `readDraft` asks for the same documents in the same order.
  const inOrder = parsed.values();
  return readDraft(base, draft, (document: SourceDocument) => inOrder.next().value ?? parseYaml(document));
}
