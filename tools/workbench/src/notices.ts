import { signal } from "@preact/signals";

export const notice = signal<{ text: string; isError: boolean } | undefined>(undefined);

/** Shows a success message, which disappears after four seconds. */
export function tell(text: string): void {
  const shown = (notice.value = { text, isError: false });
  setTimeout(() => notice.value === shown && (notice.value = undefined), 4000);
}

/** Runs what the user asked for, and shows whatever it throws. */
export async function attempt(work: () => unknown): Promise<void> {
  if (notice.peek()?.isError) notice.value = undefined;
  try {
    await work();
  } catch (error) {
    notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
  }
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}
