import clsx from 'clsx';
import { Tabs as RadixTabs, ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Choice } from './fields';

interface Props<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

interface TabsProps<Value extends string> extends Props<Value> {
  readonly tabs: readonly { readonly value: Value; readonly label: ReactNode }[];
  readonly actions?: ReactNode;
  readonly className?: string;
  /** The chosen tab's content. */
  readonly children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  value,
  onChange,
  tabs,
  actions,
  className,
  children,
}: TabsProps<Value>): ReactNode {
  return (
    <RadixTabs.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx('flex min-h-0 min-w-0 flex-col', className)}
    >
      <div className="flex shrink-0 items-center justify-between gap-2 border-b px-2">
        <RadixTabs.List aria-label={label} className="flex min-w-0 overflow-x-auto">
          {tabs.map((tab) => (
            <RadixTabs.Trigger
              key={tab.value}
              value={tab.value}
              className="flex h-10 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-2.5 font-medium text-muted hover:text-ink focus-visible:-outline-offset-2 data-[state=active]:border-accent data-[state=active]:text-ink"
            >
              {tab.label}
            </RadixTabs.Trigger>
          ))}
        </RadixTabs.List>
        {actions && <div className="flex shrink-0 items-center gap-1">{actions}</div>}
      </div>
      <RadixTabs.Content value={value} className="min-h-0 grow focus-visible:-outline-offset-2">
        {children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

/** A choice among a few, all in sight. */
export function Segmented<Value extends string>({
  label,
  value,
  onChange,
  choices,
}: Props<Value> & { choices: readonly Choice<Value>[] }): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
      className="inline-flex shrink-0 rounded-md bg-sunken p-0.5"
    >
      {choices.map((choice) => (
        <ToggleGroup.Item
          key={choice.value}
          value={choice.value}
          disabled={choice.disabled}
          className="h-7 whitespace-nowrap rounded px-2.5 font-medium text-muted text-xs hover:text-ink disabled:opacity-50 data-[state=on]:bg-surface data-[state=on]:text-ink data-[state=on]:shadow-sm"
        >
          {choice.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
