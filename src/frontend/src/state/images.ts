import { uint8ArrayToBase64 } from "uint8array-extras";
import type { Image } from "@/generated/protocol";
import { Failure } from "@/link/errors";

/** Formats that models take, and that cannot hold a script. */
export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/** Providers shrink anything larger, so more would only slow the upload. */
const LONGEST_SIDE = 2000;
/** A smaller file is sent as it is, which keeps a screenshot's text sharp. */
const UNTOUCHED_BYTES = 512 * 1024;
const JPEG_QUALITY = 0.85;

export async function readImage(file: File): Promise<Image> {
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    const message = `${file.name} is not a picture that this browser can read.`;
    throw new Failure(
      "INVALID_MESSAGE",
      message,
      "Attach a PNG, JPEG, GIF or WebP file. Upload others in Files.",
      { cause },
    );
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const fits = scale === 1 && file.size <= UNTOUCHED_BYTES && IMAGE_TYPES.includes(file.type);
  const blob = fits ? file : await shrink(bitmap, scale);
  bitmap.close();
  return { mimeType: blob.type, data: uint8ArrayToBase64(new Uint8Array(await blob.arrayBuffer())) };
}

function shrink(bitmap: ImageBitmap, scale: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = canvas.getContext("2d")!;
  // JPEG would turn transparent areas black.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
}

/** The `src` of an attached image. */
export function imageSource({ mimeType, data }: Image): string {
  return `data:${mimeType};base64,${data}`;
}
