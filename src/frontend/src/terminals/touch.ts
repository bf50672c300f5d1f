import { useEventListener } from "@vueuse/core";
import type { Terminal } from "@xterm/xterm";
import type { Ref } from "vue";

/** What is left of a flick's speed after each millisecond. */
const GLIDE = 0.997;
/** In pixels per millisecond. */
const SLOWEST_GLIDE = 0.05;
/** A finger that rested this long before lifting did not flick. */
const REST_MS = 80;

/** xterm.js scrolls by wheel only. A finger moves the scrollback, or turns the wheel for a program. */
export function useTouchScroll(element: Ref<HTMLElement | null>, terminal: () => Terminal | undefined): void {
  let last = { x: 0, y: 0, at: 0 };
  let [speed, carried, frame] = [0, 0, 0];

  function scrollBy(pixels: number): void {
    const shown = terminal();
    const screen = shown?.element?.querySelector(".xterm-screen");
    if (!shown || !screen) return;
    const lineHeight = screen.clientHeight / shown.rows;
    carried += pixels;
    const lines = Math.trunc(carried / lineHeight);
    carried -= lines * lineHeight;
    if (shown.buffer.active.type === "normal") return shown.scrollLines(lines);
    const turn = { deltaY: Math.sign(lines), deltaMode: WheelEvent.DOM_DELTA_LINE, bubbles: true };
    for (let count = Math.abs(lines); count > 0; count--)
      screen.dispatchEvent(new WheelEvent("wheel", { ...turn, clientX: last.x, clientY: last.y }));
  }

  function glide(since: number): void {
    frame = requestAnimationFrame((now) => {
      scrollBy(speed * (now - since));
      speed *= GLIDE ** (now - since);
      if (Math.abs(speed) > SLOWEST_GLIDE) glide(now);
    });
  }

  useEventListener(element, "pointerdown", (event) => {
    cancelAnimationFrame(frame);
    [speed, last] = [0, { x: event.clientX, y: event.clientY, at: event.timeStamp }];
  });
  useEventListener(element, "pointermove", (event) => {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    // The row under the finger is replaced as it scrolls, and would take the touch with it.
    element.value?.setPointerCapture(event.pointerId);
    const pixels = last.y - event.clientY;
    speed = pixels / Math.max(event.timeStamp - last.at, 1);
    last = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    scrollBy(pixels);
  });
  useEventListener(element, "pointerup", (event) => {
    if (speed !== 0 && event.timeStamp - last.at < REST_MS) glide(event.timeStamp);
  });
}
