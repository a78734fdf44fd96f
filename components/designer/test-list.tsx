import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DesignPreviewQuery } from '@/client/generated/graphql';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { Sentence } from '@/components/ui/text';

interface Props {
  readonly results: DesignPreviewQuery['state']['designTests'];
  readonly onRemove: (index: number) => void;
}

export function TestList({ results, onRemove }: Props): ReactNode {
  if (results.length === 0) {
    return (
      <Empty title="No tests">Try a request and save it as a test. Every later plan for these hosts runs it.</Empty>
    );
  }
  return (
    <ul aria-label="Tests" className="divide-y">
      {results.map(({ index, name, passed, message }) => (
        <li key={index} className="flex items-start gap-3 py-2 pr-2 pl-4">
          <span className="w-16 shrink-0">
            {passed === true && <Badge tone="ok">Passes</Badge>}
            {passed === false && <Badge tone="error">Fails</Badge>}
            {typeof passed !== 'boolean' && <Badge>Unknown</Badge>}
          </span>
          <span className="wrap-anywhere min-w-0 grow">
            <span className="block font-medium">{name}</span>
            <span className="text-muted">
              <Sentence>{message}</Sentence>
            </span>
          </span>
          <IconButton label={`Remove test ${index + 1}`} icon={X} onClick={() => onRemove(index)} />
        </li>
      ))}
    </ul>
  );
}
