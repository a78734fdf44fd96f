/** Opens the subscription to changes. `events` grows as they arrive, and `isOpen` turns false when it ends. */
export async function subscribe(url: string, headers: Record<string, string> = {}, fields = 'phase') {
  const stopping = new AbortController();
  const response = await fetch(`${url}/graphql/stream`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'text/event-stream', ...headers },
    body: JSON.stringify({ query: `subscription { changes { ${fields} } }` }),
    signal: stopping.signal,
  });
  const stream = { status: response.status, events: [] as string[], isOpen: true, close: () => stopping.abort() };
  const read = async () => {
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      stream.events.push(...text.split('\n').filter((line) => line.startsWith('data: {')));
    }
  };
  const markEnded = () => {
    stream.isOpen = false;
  };
  read().then(markEnded, markEnded);
  return stream;
}
