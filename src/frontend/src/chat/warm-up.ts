// The chat's script is fetched ahead of the first chat, so what is slow only the first time is done then too.

import remend from "remend";
import { parser } from "@/markdown/parser";

/** Has the common patterns compiled. */
const SAMPLE = "# A\n\nSome **words**, `code` and https://example.com.\n\n- one\n1. two\n\n```sh\nls\n```\n";

export function warmUp(): void {
  parser.parse(remend(SAMPLE), {});
}
