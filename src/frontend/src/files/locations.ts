// Files and folders are addressed in the query, beside the chat that they were opened from.

import type { LocationQuery, RouteLocationRaw } from "vue-router";

export const absolute = (workspace: string, path: string): string =>
  /^(\/|~$|~\/)/.test(path) ? path : `${workspace}/${path}`;

export const parentOf = (path: string): string => path.replace(/\/[^/]*$/, "") || "/";

export const folderLocation = (query: LocationQuery, folder: string): RouteLocationRaw => ({
  query: { ...query, folder, file: undefined, line: undefined },
});

export const fileLocation = (query: LocationQuery, file: string): RouteLocationRaw => ({
  query: { ...query, file, line: undefined },
});
