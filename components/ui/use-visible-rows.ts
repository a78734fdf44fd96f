import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useState } from 'react';

/** Shorter lists are drawn whole, so that the browser's own search finds every row. */
const MAX_PLAIN_ROWS = 100;
const USUAL_ROW_PX = 37;

export interface VisibleRows {
  readonly indexes: readonly number[];
  /** The heights of the rows that are not drawn. */
  readonly above: number;
  readonly below: number;
  readonly listRef: (list: HTMLElement | null) => void;
  /** For each row, which must also have `data-index`. */
  readonly rowRef: ((row: HTMLElement | null) => void) | undefined;
}

/** Which rows of a long list are near the window. The page's `main` is what scrolls. */
export function useVisibleRows(count: number): VisibleRows {
  const [list, listRef] = useState<HTMLElement | null>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  const isLong = count > MAX_PLAIN_ROWS;
  const main = list?.closest('main') ?? null;
  const virtualizer = useVirtualizer({
    count,
    enabled: isLong,
    getScrollElement: () => main,
    estimateSize: () => USUAL_ROW_PX,
    overscan: 20,
    scrollMargin,
  });
  // After every render, as whatever stands above the list may have grown.
  useLayoutEffect(() => {
    if (isLong && list && main) setScrollMargin(Math.round(topOf(list) - topOf(main) + main.scrollTop));
  });
  if (!isLong) return { indexes: [...Array(count).keys()], above: 0, below: 0, listRef, rowRef: undefined };

  const items = virtualizer.getVirtualItems();
  const [start = scrollMargin, end = scrollMargin] = [items[0]?.start, items.at(-1)?.end];
  return {
    indexes: items.map(({ index }) => index),
    above: start - scrollMargin,
    below: virtualizer.getTotalSize() - (end - scrollMargin),
    listRef,
    rowRef: virtualizer.measureElement,
  };
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}
