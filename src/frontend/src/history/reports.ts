// The usage of several computers as one report.

import type { Usage, UsageReport, UsageShare } from "@/generated/protocol";

const total = (all: Usage[]): Usage => {
  const sum = (kind: keyof Usage): number => all.reduce((sum, usage) => sum + usage[kind], 0);
  return {
    input: sum("input"),
    output: sum("output"),
    cacheRead: sum("cacheRead"),
    cacheWrite: sum("cacheWrite"),
    cost: sum("cost"),
  };
};

/** One share for each name, dearest first. */
const byName = (shares: UsageShare[]): UsageShare[] =>
  [...Map.groupBy(shares, ({ name }) => name)]
    .map(([name, same]) => ({ name, usage: total(same.map(({ usage }) => usage)) }))
    .sort((a, b) => b.usage.cost - a.usage.cost);

/** The reports are of the same periods. A path means another folder on each computer, so those are left out. */
export const combined = (reports: UsageReport[]): Omit<UsageReport, "projects"> => ({
  total: total(reports.map((report) => report.total)),
  periods: (reports[0]?.periods ?? []).map((_, index) =>
    byName(reports.flatMap(({ periods }) => periods[index] ?? [])),
  ),
  models: byName(reports.flatMap(({ models }) => models)),
  indexing: reports.find(({ indexing }) => indexing)?.indexing ?? null,
});
