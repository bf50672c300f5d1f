import { useEventListener, useMediaQuery } from "@vueuse/core";

/** The inbox stands beside the chat. The same width as the `desk:` variant. */
export const isDesk = useMediaQuery("(min-width: 56rem)");

/** Enter sends only where there is likely a real keyboard. */
export const isTouch = useMediaQuery("(pointer: coarse)");

/** iOS lays its keyboard over the page without resizing it, so the layout follows these variables. */
export function trackKeyboard(): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  useEventListener(viewport, ["resize", "scroll"], () => {
    if (viewport.scale > 1.01) return;
    const { style } = document.documentElement;
    const covered = window.innerHeight - viewport.height - viewport.offsetTop;
    style.setProperty("--visible-height", `${viewport.height}px`);
    style.setProperty("--visible-top", `${viewport.offsetTop}px`);
    style.setProperty("--keyboard-height", `${Math.max(0, covered)}px`);
  });
}
