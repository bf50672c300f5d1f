import type { Row } from "@/generated/protocol";
import { counted } from "@/ui/counted";
import { formatCost, formatDuration } from "@/ui/format";

export type RowOf<Kind extends Row["kind"]> = Extract<Row, { kind: Kind }>;
export type Tool = RowOf<"tool">;

/** Typed after `!` in Pi's terminal. No model called it, so it has no call id but its row's. */
export const isUserCommand = (row: Row): boolean => row.kind === "tool" && row.callId === row.id;

const KINDS = new Map([
  ["read", "read"],
  ["ls", "searched"],
  ["grep", "searched"],
  ["find", "searched"],
  ["edit", "edited"],
  ["write", "edited"],
  ["bash", "ran"],
  ["capture", "captured"],
  ["capture_claim", "claimed"],
]);

/** Such a call may never have begun, so it is not counted as work. */
const UNDONE = ["denied", "interrupted"];

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const fileCount = (tools: Tool[]): number => new Set(tools.map(({ path, subject }) => path ?? subject)).size;

function clause(verb: string, tools: Tool[]): string {
  const done = tools.filter(({ status }) => status === "succeeded");
  const failures = tools.filter(({ status }) => status === "failed").length;
  const failed = failures ? `, ${failures} failed` : "";
  if (failures > 0 && done.length === 0 && (verb === "read" || verb === "edited"))
    return `${counted(failures, verb === "read" ? "read" : "edit")} failed`;
  if (verb === "read") return `read ${fileCount(done)}${failed}`;
  if (verb === "used") return `used ${counted(tools.length, "tool")}${failed}`;
  if (verb !== "edited") return `${verb} ${tools.length}${failed}`;
  const lines = `+${sum(done.map(({ added }) => added))} −${sum(done.map(({ removed }) => removed))}`;
  return `edited ${fileCount(done)}${done.length ? ` (${lines})` : ""}${failed}`;
}

/** "9 s · $0.03", for the rows that followed a prompt sent at `since`. */
export function timeAndCost(rows: Row[], since: number | undefined, until?: number): string {
  const steps = rows.filter((row) => row.kind === "step");
  const tools = rows.filter((row) => row.kind === "tool");
  const busy = sum([...steps, ...tools].map(({ durationMs }) => durationMs ?? 0));
  const end = until ?? rows.findLast(({ kind }) => kind !== "notice")?.at;
  const elapsed = since === undefined ? busy : (end ?? since) - since;
  const cost = sum(steps.map(({ usage }) => usage.cost));
  return [formatDuration(elapsed > 0 ? elapsed : busy), ...(cost > 0 ? [formatCost(cost)] : [])].join(" · ");
}

/** "Read 3 · edited 2 (+4 −1) · ran 2, 1 failed" */
export function describeWork(rows: Row[]): string {
  const calls = rows.filter((row) => row.kind === "tool");
  const tools = calls.filter(({ status }) => !UNDONE.includes(status));
  const clauses = ["read", "searched", "edited", "ran", "captured", "claimed", "used"].flatMap((verb) => {
    const ofKind = tools.filter(({ name }) => (KINDS.get(name) ?? "used") === verb);
    return ofKind.length ? [clause(verb, ofKind)] : [];
  });
  for (const status of UNDONE) {
    const count = calls.filter((call) => call.status === status).length;
    if (count) clauses.push(`${count} ${status}`);
  }
  if (clauses.length === 0 && rows.some(({ kind }) => kind === "thinking")) clauses.push("thought");
  const retries = rows.filter((row) => row.kind === "step" && row.outcome === "retried").length;
  if (retries) clauses.push(retries === 1 ? "retried once" : `retried ${retries} times`);
  return clauses.join(" · ").replace(/^./, (first) => first.toUpperCase());
}
