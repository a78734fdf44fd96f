import clsx from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly actions: ReactNode;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is drawn. The browser holds the focus in it, and closes it on Escape. */
export function Dialog({ title, wide, actions, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      className={clsx(
        'm-auto rounded-lg border bg-surface p-5 text-ink shadow-lg backdrop:bg-black/40',
        wide ? 'w-4xl' : 'w-md',
      )}
    >
      <div className="flex flex-col gap-3">
        <h2 className="font-semibold text-base">{title}</h2>
        {children}
        <div className="flex items-center justify-end gap-2">{actions}</div>
      </div>
    </dialog>
  );
}
