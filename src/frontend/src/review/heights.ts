import type { ChangedFile } from "@/generated/protocol";

/** A longer diff, such as a lock file's, is fetched only when asked for. */
const OPEN_LINES = 2000;
const HEADER_PIXELS = 44;
const LINE_PIXELS = 20;
const CONTEXT_LINES = 6;

export const startsOpen = ({ added, removed }: ChangedFile): boolean => added + removed <= OPEN_LINES;

export const estimateDiffHeight = ({ added, removed, kind }: ChangedFile): number =>
  LINE_PIXELS * Math.max(2, added + removed + (kind === "modified" ? CONTEXT_LINES : 0));

export const estimateHeight = (file: ChangedFile, isOpen: boolean): number =>
  HEADER_PIXELS + (isOpen ? estimateDiffHeight(file) : 0);
