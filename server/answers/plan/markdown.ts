import { describeProblem, type InputProblem } from '../../../common/errors.ts';
import { describeRef } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { diffOf, type ObjectChange } from '../../changes/change.ts';
import { foldFindings } from '../../changes/findings.ts';
import type { Report } from '../../changes/plan.ts';
import { abridged, summariesOf } from '../../changes/summaries.ts';
import type { Verdict } from '../../changes/verdict.ts';
import { picturesOf } from '../../features/pictures/change.ts';
import type { Picture } from '../../features/pictures/picture.ts';
import type { Finding } from '../../model/findings.ts';
import { locate } from '../../model/provenance.ts';
import { summarizeReport } from './lines.ts';
import { mermaidOf } from './mermaid.ts';

/** GitHub refuses a comment of more than 64 KiB. */
export const MAX_COMMENT_BYTES = 60_000;
const MAX_ITEMS = 25;

/** For a pull request's comment. What does not fit is left off from the end, where the diffs are. */
export function markdownOf(
  report: Report,
  verdict: Verdict,
  problems: readonly InputProblem[] = [],
  { limit = MAX_COMMENT_BYTES, lead = `**Signalbox · ${asText(verdict.summary)}**` } = {},
): string {
  const { changes, findings, warnings } = report;
  const refused = changes.filter(({ verdict }) => verdict === 'REJECTED');
  const blocks = [
    ...(lead ? [lead] : []),
    summarizeReport(report),
    ...section('Files that cannot be read', problems.map(describeProblem).map(asText)),
    ...section(
      'Writes that would be refused',
      refused.map(({ object, reason }) => asText(`${describeRef(object)}: ${reason}`)),
    ),
    // A picture must not crowd out the reasons that follow it.
    ...picturesOf(report)
      .map(pictureBlock)
      .filter((block) => Buffer.byteLength(block) <= limit / 4),
    ...summariesOf(report, verdict).flatMap(({ title, sentences }) => section(title, sentences.map(asText))),
    ...section('Findings introduced', foldFindings(findings.introduced).map(findingItem)),
    ...section(
      'Warnings',
      warnings.map(({ message }) => asText(message)),
    ),
    ...section('Findings fixed', foldFindings(findings.fixed).map(findingItem)),
    ...changes.filter(({ action }) => action !== 'NONE').map(changeBlock),
  ];
  let length = 0;
  const kept = blocks.filter((block) => {
    length += Buffer.byteLength(block) + 2;
    return length <= limit;
  });
  const note =
    kept.length < blocks.length ? [`${counted(blocks.length - kept.length, 'further part')} did not fit.`] : [];
  return `${[...kept, ...note].join('\n\n')}\n`;
}

function section(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  return [[`### ${title}\n`, ...abridged(items, MAX_ITEMS).map((item) => `- ${item}`)].join('\n')];
}

function pictureBlock(picture: Picture): string {
  return [mermaidOf(picture), ...(picture.omitted ? [picture.omitted] : [])].join('\n\n');
}

function findingItem({ severity, code, message, origin }: Finding): string {
  const location = locate(origin);
  return `**${severity}** \`${code}\`${location ? ` in ${asText(`${location.file}:${location.line}`)}` : ''}: ${asText(message)}`;
}

function changeBlock(change: ObjectChange): string {
  const title = withoutMentions(
    describeRef(change.object).replace(/[^\p{L}\p{N} ./-]/gu, (sign) => `&#${sign.codePointAt(0)};`),
  );
  return `<details><summary>${change.action} ${title}</summary>\n\n${fenced(diffOf(change), 'diff')}\n\n</details>`;
}

/** A block of code that no backticks in it can end. `text` ends with a line break. */
export function fenced(text: string, language: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}${fence}`;
}

/** Text from a pull request must not become a link, an image, HTML or a mention. Code spans stay, being inert. */
export function asText(text: string): string {
  const parts = text.replace(/[\s\p{Cc}]+/gu, ' ').split(/((?<!`)`[^`]+`(?!`))/);
  const escaped = (part: string): string =>
    withoutMentions(part.replace(/[\\`*_[\]<>&|~$!#]|^[-+=]|:(?=\/\/)|(?<=www)\./g, '\\$&'));
  return parts.map((part, index) => (index % 2 ? part : escaped(part))).join('');
}

/** GitHub finds @mentions even when they are escaped, so a word joiner is put in to break them. */
function withoutMentions(text: string): string {
  return text.replace(/@|&#64;/g, '@&#8288;');
}
