import { Failure } from "@/link/errors";

export async function pastedText(): Promise<string> {
  if (!isSecureContext)
    throw new Failure(
      "APP_FAILED",
      "Browsers let a page paste only over HTTPS or on localhost.",
      "Paste with your keyboard.",
    );
  return navigator.clipboard.readText();
}

export async function copyText(text: string): Promise<void> {
  if (!isSecureContext)
    throw new Failure(
      "APP_FAILED",
      "Browsers let a page copy only over HTTPS or on localhost.",
      "Select the text to copy it.",
    );
  await navigator.clipboard.writeText(text);
}
