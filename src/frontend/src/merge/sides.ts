/** What the two sides of a merge are called, such as "Yours" and "New version". */
export interface SideNames {
  ours: string;
  theirs: string;
  /** What both came from. */
  base?: string;
}
