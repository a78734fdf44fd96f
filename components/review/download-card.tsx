import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, apiErrorOf } from '@/client/api';
import { graphql } from '@/client/generated';
import type { DownloadFormat, ViewInput } from '@/client/generated/graphql';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { download } from '@/components/ui/take-away';

const DownloadQuery = graphql(`
  query DownloadDraft($view: ViewInput!, $format: DownloadFormat!) {
    plan(view: $view) { download(format: $format) { fileName text notes } }
  }
`);

export function DownloadCard({ view }: { view: ViewInput }): ReactNode {
  const [outcome, setOutcome] = useState<{ readonly isError: boolean; readonly text: string }>();

  async function take(format: DownloadFormat): Promise<void> {
    const { data, error } = await api.query(DownloadQuery, { view, format });
    if (error) setOutcome({ isError: true, text: apiErrorOf(error).message });
    if (error || !data) return;
    const { fileName, text, notes } = data.plan.download;
    download(fileName, text);
    setOutcome({ isError: false, text: notes.join('\n') });
  }

  return (
    <Card title="Or take it to Git">
      <div className="flex flex-col gap-3">
        <div className="grid grid-cols-2 gap-2">
          <Button icon={Download} onClick={() => take('MANIFESTS')}>
            Manifests
          </Button>
          <Button icon={Download} onClick={() => take('PATCH')}>
            Patch
          </Button>
        </div>
        {outcome?.text && <Notice tone={outcome.isError ? 'error' : 'neutral'}>{outcome.text}</Notice>}
      </div>
    </Card>
  );
}
