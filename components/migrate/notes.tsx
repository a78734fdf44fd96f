import type { ReactNode } from 'react';
import { Sentence } from '@/components/ui/text';

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h3 className="font-medium text-muted text-xs">{title}</h3>
        {actions && <div className="flex items-center gap-1">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Notes({
  title,
  notes,
}: {
  title: string;
  notes: readonly { subject: string; text: string }[];
}): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="flex flex-col gap-2">
        {notes.map(({ subject, text }) => (
          <li key={`${subject} ${text}`} className="wrap-anywhere">
            <span className="font-medium">{`${subject}: `}</span>
            <Sentence>{text}</Sentence>
          </li>
        ))}
      </ul>
    </Section>
  );
}
