export interface Failure {
  message: string;
  hint: string | null;
}

/** What to tell the user about anything that was thrown. */
export function describeFailure(error: unknown): Failure {
  const { message, hint } = Object(error) as Partial<Failure>;
  return { message: message ?? String(error), hint: hint ?? null };
}
