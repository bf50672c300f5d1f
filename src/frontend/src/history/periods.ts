// The days and months of the viewer's own calendar.

export interface Span {
  id: string;
  label: string;
  unit: "day" | "month";
  count: number;
}

export const DEFAULT_SPAN: Span = { id: "30d", label: "30 days", unit: "day", count: 30 };

export const SPANS: Span[] = [
  { id: "7d", label: "7 days", unit: "day", count: 7 },
  DEFAULT_SPAN,
  { id: "90d", label: "90 days", unit: "day", count: 90 },
  { id: "12m", label: "Year", unit: "month", count: 12 },
];

/** Local midnights, up to the one that ends the present period. Not every day has 24 hours. */
export function boundsOf({ unit, count }: Span, now: Date): number[] {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  return Array.from({ length: count + 1 }, (_, index) => {
    const ahead = index + 1 - count;
    return (unit === "day" ? new Date(year, month, day + ahead) : new Date(year, month + ahead, 1)).getTime();
  });
}

export function periodName({ unit }: Span, start: number, length: "short" | "long"): string {
  const options: Record<string, Intl.DateTimeFormatOptions> = {
    "day short": { month: "short", day: "numeric" },
    "day long": { weekday: "short", month: "short", day: "numeric" },
    "month short": { month: "short" },
    "month long": { month: "long", year: "numeric" },
  };
  return new Date(start).toLocaleDateString(undefined, options[`${unit} ${length}`]);
}
