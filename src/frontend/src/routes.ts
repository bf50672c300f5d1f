import { createRouter, createWebHistory, type RouteLocationGeneric, type RouteRecordRaw } from "vue-router";
import NewChatPage from "./chat/NewChatPage.vue";
import HomePage from "./shell/HomePage.vue";
import { skillRoutes } from "./skills/routes";
import { findComputer } from "./state/computers";
import { closeLayersOnBack } from "./ui/layers";
import { reportUnloaded } from "./ui/lazy";

/**
 * A page gets its parameters as props and fills the centre of the shell, or all of a phone.
 * Of a computer's pages, a read-only device gets those marked `watches`.
 */
const routes: RouteRecordRaw[] = [
  { path: "/", component: HomePage },
  { path: "/pair", component: () => import("./pairing/PairAnotherPage.vue") },
  { path: "/computers", component: () => import("./computers/ComputersPage.vue") },
  { path: "/h/:serverId/new", component: NewChatPage, props: true },
  {
    path: "/h/:serverId/c/:chatId",
    component: () => import("./chat/ChatPage.vue"),
    props: true,
    meta: { watches: true },
  },
  {
    path: "/h/:serverId/:panelId(files|terminal)",
    component: () => import("./shell/PanelPage.vue"),
    props: true,
  },
  {
    path: "/h/:serverId/settings",
    component: () => import("./settings/SettingsPage.vue"),
    meta: { watches: true },
  },
  { path: "/h/:serverId/settings/audit", component: () => import("./settings/AuditPage.vue") },
  ...skillRoutes,
  { path: "/usage", component: () => import("./history/UsagePage.vue") },
  { path: "/h/:serverId/usage", component: () => import("./history/UsagePage.vue"), props: true },
  { path: "/h/:serverId/deleted", component: () => import("./history/DeletedPage.vue") },
  { path: "/search", component: () => import("./history/SearchPage.vue") },
  { path: "/:rest(.*)", component: () => import("./shell/NotFound.vue") },
];

export const router = createRouter({ history: createWebHistory(), routes });

/** A chat's rows are on their way while its page is fetched and drawn. */
export function prefetchChat({ params: { serverId, chatId } }: RouteLocationGeneric): void {
  if (chatId) findComputer(String(serverId))?.chats.prefetch(String(chatId));
}

closeLayersOnBack(router);
router.beforeEach((to, from) => {
  if (to.path !== from.path) prefetchChat(to);
});
router.onError((_error, to) => void reportUnloaded(to.fullPath));
