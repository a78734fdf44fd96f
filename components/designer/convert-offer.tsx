import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { Design } from './design';

interface Props {
  readonly design: Design;
  readonly targets: readonly { readonly name: string; readonly label: string }[];
  readonly onChange: (design: Design) => void;
}

/** Where Convert on the Routes page leads. The form's Target does the same. */
export function ConvertOffer({ design, targets, onChange }: Props): ReactNode {
  const buttons = targets
    .filter(({ name }) => name !== design.spec.target)
    .map(({ name, label }) => (
      <Button key={name} small onClick={() => onChange({ ...design, spec: { ...design.spec, target: name } })}>
        {label}
      </Button>
    ));
  return <Notice tone="accent" title="Convert this route to" action={buttons} />;
}
