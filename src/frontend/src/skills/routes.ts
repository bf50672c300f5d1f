import type { RouteRecordRaw } from "vue-router";

export const skillRoutes: RouteRecordRaw[] = [
  { path: "/h/:serverId/skills", component: () => import("./InstalledPage.vue"), props: true },
  { path: "/h/:serverId/skills/market", component: () => import("./MarketPage.vue"), props: true },
  {
    path: "/h/:serverId/skills/market/:provider/:skillId",
    component: () => import("./SkillPage.vue"),
    props: true,
  },
  {
    path: "/h/:serverId/skills/update/:installationId",
    component: () => import("./UpdatePage.vue"),
    props: true,
  },
];
