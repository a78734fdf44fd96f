// Keeps one comment on the pull request up to date. Plain JavaScript with no library, as it is run without a build.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const PAGE_SIZE = 100;
const MAX_PAGES = 30;

const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_EVENT_PATH, REPORT, FOLDER, TOKEN } = process.env;
const issues = `${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/issues`;
const number = JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8')).pull_request?.number;
// Each folder that is gated has a comment of its own.
const marker = `<!-- signalbox ${createHash('sha256').update(FOLDER).digest('hex').slice(0, 12)} -->`;

async function ask(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: {
      authorization: `Bearer ${TOKEN}`,
      accept: 'application/vnd.github+json',
      'content-type': 'application/json',
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status}`);
  return response.json();
}

/** Anybody can copy the marker, so only a comment by the token's own user, or else by a bot, counts. */
async function findComment() {
  const self = await ask('GET', `${GITHUB_API_URL}/user`).catch(() => undefined);
  const isOurs = ({ user, body }) =>
    (self ? user?.login === self.login : user?.type === 'Bot') && body?.startsWith(marker);
  for (let page = 1; page <= MAX_PAGES; page += 1) {
    const comments = await ask('GET', `${issues}/${number}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    if (comments.some(isOurs) || comments.length < PAGE_SIZE) return comments.find(isOurs);
  }
  return undefined;
}

if (number !== undefined) {
  const body = `${marker}\n${readFileSync(REPORT, 'utf8')}`;
  try {
    const comment = await findComment();
    if (!comment) await ask('POST', `${issues}/${number}/comments`, { body });
    else if (comment.body !== body) await ask('PATCH', `${issues}/comments/${comment.id}`, { body });
  } catch (error) {
    // A pull request from a fork has a token that cannot write. The verdict still decides the job.
    console.log(
      `::warning::Signalbox could not comment: ${error.message}. It needs "pull-requests: write". The report is in the job's summary.`,
    );
  }
}
