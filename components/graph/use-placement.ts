import { type RefObject, useLayoutEffect, useMemo, useState } from 'react';
import { layersOf, type Shape } from './layers';
import { type Placement, place } from './layout';
import { thicknessOf } from './parts';
import type { GraphCard, GraphLink } from './types';

/** A note wraps, so it has no width of its own. */
const WIDTH_WITH_NOTE = 224;

/** Measures the cards and labels that are drawn in `frame`, and places them. It follows their texts and the frame's width. */
export function usePlacement(
  frame: RefObject<HTMLElement | null>,
  cards: readonly GraphCard[],
  links: readonly GraphLink[],
): Placement | undefined {
  const indexes = new Map(cards.map(({ id }, index) => [id, index]));
  const shape = JSON.stringify({
    columns: cards.map(({ column }) => column),
    links: links.map(({ from, to }) => [indexes.get(from) ?? 0, indexes.get(to) ?? 0]),
  } satisfies Shape);
  const layers = useMemo(() => layersOf(JSON.parse(shape)), [shape]);
  const content = JSON.stringify([cards.map(({ icon, ...card }) => card), links]);
  const [placement, setPlacement] = useState<Placement>();

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const [ownCards, ownLinks]: [GraphCard[], GraphLink[]] = JSON.parse(content);
    const faces = [...element.querySelectorAll<HTMLElement>('[data-card]')];
    const sizesAt = (widthOf: (index: number) => string): DOMRect[] => {
      for (const [index, face] of faces.entries()) face.style.cssText = `width: ${widthOf(index)}; height: auto`;
      const sizes = faces.map((face) => face.getBoundingClientRect());
      for (const face of faces) face.style.cssText = '';
      return sizes;
    };
    const measure = (): void => {
      const widths = sizesAt(() => 'max-content').map(({ width }, index) =>
        Math.max(Math.ceil(width), ownCards[index]?.note ? WIDTH_WITH_NOTE : 0),
      );
      const measures = {
        widths,
        heightsAt: (given: readonly number[]) =>
          sizesAt((index) => `${given[index]}px`).map(({ height }) => Math.ceil(height)),
        links: ownLinks.map((link, index) => ({
          thickness: thicknessOf(link),
          label: element.querySelector(`[data-label="${index}"]`)?.getBoundingClientRect(),
        })),
      };
      setPlacement(place(layers, measures, element.clientWidth));
    };
    let width = element.clientWidth;
    const observer = new ResizeObserver(() => {
      if (width !== element.clientWidth) measure();
      width = element.clientWidth;
    });
    measure();
    observer.observe(element);
    document.fonts.addEventListener('loadingdone', measure);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener('loadingdone', measure);
    };
  }, [frame, layers, content]);
  return placement;
}
