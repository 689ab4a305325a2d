// The picture or sound that a `file` field names.
import { computed } from "@preact/signals";
import type { JSX } from "preact";

import { call } from "./compiler.js";
import { useLoaded } from "./loading.js";
import { review, stack } from "./state.js";

const pictureTypes: Record<string, string> = { png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", webp: "webp", avif: "avif", bmp: "bmp", svg: "svg+xml" };
const extensionOf = (path: string) => path.slice(path.lastIndexOf(".") + 1).toLowerCase();
const pictureTypeOf = (path: string) => (Object.hasOwn(pictureTypes, extensionOf(path)) ? `image/${pictureTypes[extensionOf(path)]}` : undefined);

/** It changes whenever another file may lie at some path. */
const sources = computed(() => {
  const { game, mods = [], folder, position } = review.value.of ?? {};
  return [position, folder, ...(game?.items ?? []), ...mods].map((item) => (typeof item === "object" ? item.key : item)).join();
});

let cache = { sources: "", addresses: new Map<string, string>() };

async function addressOf(path: string): Promise<string | undefined> {
  if (cache.sources !== sources.value) {
    for (const address of cache.addresses.values()) URL.revokeObjectURL(address);
    cache = { sources: sources.value, addresses: new Map() };
  }
  const { addresses } = cache;
  if (addresses.has(path)) return addresses.get(path);
  const result = await call<{ bytes?: Uint8Array }>("file", { ...stack(), path });
  if (!result.ok || !result.bytes) return undefined;
  const blob = new Blob([result.bytes as BlobPart], { type: pictureTypeOf(path) });
  // Opened in a tab of its own, an SVG at a blob address would run its scripts with this page's rights.
  const address = extensionOf(path) === "svg" ? await dataAddressOf(blob) : URL.createObjectURL(blob);
  addresses.set(path, address);
  return address;
}

function dataAddressOf(blob: Blob): Promise<string> {
  return new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }: ProgressEvent<FileReader>) => resolve(String(target?.result)) }).readAsDataURL(blob));
}

/** It shows nothing for a file of another kind, or for one that the page does not have. `label` makes it the large one. */
export function Picture({ path, label }: { path: string; label?: string }): JSX.Element | null {
  const isSound = !!label && ["ogg", "mp3", "wav"].includes(extensionOf(path));
  const { value } = useLoaded(async () => (isSound || pictureTypeOf(path) ? addressOf(path) : undefined), [path, sources.value]);
  if (!value) return null;
  return isSound ? <audio controls src={value} aria-label={label} /> : <img class={label ? "picture" : "thumbnail"} src={value} alt={label ?? ""} />;
}
