import type { SkillStatus } from "@/generated/protocol";
import { shortPath } from "./context";

/** Why Pi does not load a skill. A lack of trust has a notice of its own, with the way out. */
export function whySkipped(serverId: string, status: SkillStatus): string | null {
  switch (status.state) {
    case "active":
    case "untrusted":
      return null;
    case "shadowed":
      return `Pi uses \`${shortPath(serverId, status.by)}\` instead, which has the same name.`;
    case "invalid":
      return status.reason;
    case "disabled":
      return "Pi’s settings leave it out. Run `pi config` on the computer to turn it on.";
  }
}
