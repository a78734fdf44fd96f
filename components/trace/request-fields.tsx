import { type ClipboardEvent, type ReactNode, useState } from 'react';
import { api, apiErrorOf } from '@/client/api';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { EndpointField } from '@/components/ui/endpoint-field';
import { Input, Labelled, Select, TextArea } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { formOf, isCurlLine, METHODS, type RequestForm } from './request';
import { TokenField } from './token-field';

const CurlQuery = graphql(`
  query CurlRequest($line: String!) { curlRequest(line: $line) { ...TraceRequestFields } }
`);

const EntryPointsQuery = graphql(`
  query RouteEntryPoints($view: ViewInput!) { state(view: $view) { routeEntryPoints { gateway label } } }
`);

interface Props {
  readonly form: RequestForm;
  readonly onChange: (form: RequestForm) => void;
  readonly suggestions?: readonly string[];
  /** Folds the fields that are seldom needed, so that the answer stays in sight in a small pane. */
  readonly compact?: boolean;
}

/** A curl line pasted or typed into the URL fills in all the fields. */
export function RequestFields({ form, onChange, suggestions, compact }: Props): ReactNode {
  const [curlFault, setCurlFault] = useState<string>();
  // The URL field shows what was typed until it is drawn anew.
  const [curlsRead, setCurlsRead] = useState(0);
  const entryPoints = useViewQuery(EntryPointsQuery, {}).data?.state.routeEntryPoints ?? [];
  const change = (changes: Partial<RequestForm>): void => {
    setCurlFault(undefined);
    onChange({ ...form, ...changes });
  };
  const readCurl = async (line: string): Promise<void> => {
    const { data, error } = await api.query(CurlQuery, { line });
    // A line that cannot be read takes the place of the last request, whose answer would be taken for its own.
    if (error || !data) change({ url: line.replace(/[\\^]?\r?\n/g, ' ') });
    else change({ ...formOf(data.curlRequest), gateway: form.gateway, from: form.from });
    setCurlFault(error && apiErrorOf(error).message);
    setCurlsRead(curlsRead + 1);
  };
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData('text');
    if (!isCurlLine(text)) return;
    // A text field would drop the line breaks that backslashes escape.
    event.preventDefault();
    void readCurl(text);
  };
  const isListed = !form.gateway || entryPoints.some(({ gateway }) => gateway === form.gateway);
  const origin = (
    <>
      <EndpointField
        label="Caller"
        placeholder="Anyone, or a pod, workload or address"
        value={form.from}
        onChange={(from) => change({ from })}
      />
      <Labelled label="Entry point">
        <Select
          value={form.gateway}
          onChange={(gateway) => change({ gateway })}
          choices={[
            { value: '', label: 'Whichever serves the host' },
            ...entryPoints.map(({ gateway, label }) => ({
              value: gateway,
              label: gateway === 'mesh' ? 'Inside the mesh' : label,
            })),
            ...(isListed ? [] : [form.gateway]),
          ]}
        />
      </Labelled>
    </>
  );
  const token = <TokenField form={form} onChange={(jwt) => change({ jwt })} />;
  return (
    <div className="@container flex flex-col gap-3">
      <div className="flex gap-2">
        <Labelled label="Method" className="w-24 shrink-0">
          <Select
            value={form.method}
            onChange={(method) => change({ method })}
            choices={[...new Set([...METHODS, form.method])]}
          />
        </Labelled>
        <Labelled label="URL or curl line" className="grow">
          <Input
            key={curlsRead}
            mono
            autoFocus={curlsRead > 0}
            placeholder="https://shop.example.com/search?q=tea"
            value={form.url}
            suggestions={suggestions}
            onChange={(url) => change({ url })}
            onPaste={onPaste}
            onKeyDown={({ key }) => key === 'Enter' && isCurlLine(form.url) && void readCurl(form.url)}
          />
        </Labelled>
      </div>
      <div className="grid @3xl:grid-cols-[minmax(0,1fr)_20rem_18rem] grid-cols-2 items-start gap-2">
        <Labelled label="Headers, one on each line" className="@3xl:col-span-1 col-span-2">
          <TextArea
            rows={Math.min(8, Math.max(2, form.headers.split('\n').length))}
            placeholder="x-beta: 1"
            value={form.headers}
            onChange={(headers) => change({ headers })}
          />
        </Labelled>
        {!compact && origin}
      </div>
      {compact ? (
        <details>
          <summary className="text-muted">{form.from ? `From ${form.from}` : 'Caller, entry point and token'}</summary>
          <div className="my-2 grid grid-cols-2 items-start gap-2">{origin}</div>
          {token}
        </details>
      ) : (
        token
      )}
      {curlFault && <Notice tone="error">{curlFault}</Notice>}
      {!curlFault && isCurlLine(form.url) && <Notice>Press Enter to read the curl line.</Notice>}
    </div>
  );
}
