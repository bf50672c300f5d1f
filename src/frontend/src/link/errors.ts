import type { ErrorCode, ProtocolError } from "@/generated/protocol";

/**
 * The daemon's codes, `OFFLINE` for a link that was down or broke before the reply, and `RELAY_BARRED` for a
 * computer whose relay this app may not use.
 */
export type FailureCode = ErrorCode | "OFFLINE" | "RELAY_BARRED" | "APP_FAILED";

/** Something that went wrong, in words for the user. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    readonly hint: string | null = null,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  get withHint(): string {
    return this.hint ? `${this.message} ${this.hint}` : this.message;
  }

  static refused({ code, message, hint }: ProtocolError): Failure {
    return new Failure(code, message, hint);
  }

  static offline(cause?: unknown): Failure {
    const hint = "Check this device’s network, and that the computer is on and runs Regy.";
    return new Failure("OFFLINE", "The computer cannot be reached.", hint, { cause });
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    const message = error instanceof Error ? error.message : String(error);
    return new Failure("APP_FAILED", message, "Reload the page and try again.", { cause: error });
  }
}

/** For prompts and watches, where this refusal means that the daemon is stopping: it is a broken link. */
export function stoppingAsOffline(error: unknown): never {
  throw failedWith(error, "BACKEND_DISCONNECTED") ? Failure.offline(error) : error;
}

export function failedWith(error: unknown, ...codes: FailureCode[]): boolean {
  return error instanceof Failure && codes.includes(error.code);
}
