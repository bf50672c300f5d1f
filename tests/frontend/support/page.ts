// The little of a page that the state layer uses. Import it first.

import { setMaxListeners } from "node:events";
import "fake-indexeddb/auto";
// Vue must load while there is no document, or it would look for a whole DOM.
import "vue";

/** As in a browser, the items are its only keys. */
class Items {
  getItem(name: string) {
    return this[name] ?? null;
  }
  removeItem(name: string) {
    Reflect.deleteProperty(this, name);
  }
}

export const page = new EventTarget();
Object.assign(globalThis, {
  document: Object.assign(new EventTarget(), { hidden: false }),
  localStorage: new Items(),
  addEventListener: page.addEventListener.bind(page),
  removeEventListener: page.removeEventListener.bind(page),
});
setMaxListeners(Infinity, document, page);
