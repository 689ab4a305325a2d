import { signal } from "@preact/signals";

export const notice = signal<{ text: string; isError?: boolean; undo?: () => unknown } | undefined>(undefined);

/** Shows a success message, which disappears after a few seconds. */
export function tell(text: string): void {
  const shown = (notice.value = { text });
  setTimeout(() => notice.value === shown && (notice.value = undefined), 3000 + 40 * text.length);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs what the user asked for, and shows whatever it throws. */
export async function attempt(work: () => unknown): Promise<void> {
  if (notice.peek()?.isError) notice.value = undefined;
  try {
    await work();
  } catch (error) {
    notice.value = { text: messageOf(error), isError: true };
  }
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}
