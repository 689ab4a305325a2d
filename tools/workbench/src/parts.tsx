// Small things that several screens use.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import { chosenItems, encode } from "./files.js";
import type { Item } from "./model.js";
import { attempt, counted, tell } from "./notices.js";

const icons = {
  Start: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  Rules: "M4 5h16v14H4zM4 10h16M4 14.500h16M10 5v14",
  Text: "M5 6h14M8 10h11M8 14h8M5 18h10",
  Changes: "M4 4v16h16M8 15l4-5 3 3 5-6",
  Stack: "M12 4l9 4.500-9 4.500-9-4.500zM3 12.500l9 4.500 9-4.500M3 16.500l9 4.500 9-4.500",
  Share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  Saves: "M5 4h11l3 3v13H5zM8 4v5h7V4M8 20v-7h8v7",
  undo: "M9 14L4 9l5-5M4 9h10a5.500 5.500 0 010 11h-3",
  redo: "M15 14l5-5-5-5M20 9H10a5.500 5.500 0 000 11h3",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  open: "M5 12h14M13 6l6 6-6 6",
  add: "M12 5v14M5 12h14",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6L6 18",
  valid: "M5 13l4 4L19 7",
  error: "M12 3a9 9 0 100 18 9 9 0 000-18M9 9l6 6M15 9l-6 6",
  warning: "M12 4l9.500 16h-19zM12 10v4M12 17v.1",
};
type IconName = keyof typeof icons;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

let lastRemoval: MouseEvent | undefined;

/** After a removal the next row slides under the pointer, where the second half of a double tap would remove it too. */
function isSecondTap(event: MouseEvent): boolean {
  const last = lastRemoval;
  lastRemoval = event;
  return !!last && event.detail > 0 && event.timeStamp - last.timeStamp < 500 && Math.hypot(event.x - last.x, event.y - last.y) < 30;
}

interface ButtonProps {
  /** An error that this throws is shown to the user. */
  act: () => unknown;
  children?: ComponentChildren;
  kind?: "primary" | "quiet" | "link" | "card" | "card primary";
  icon?: IconName;
  label?: string;
  disabled?: boolean;
}

export function Button({ act, children, kind, icon, label, disabled }: ButtonProps): JSX.Element {
  const onClick = (event: MouseEvent) => (icon === "remove" && isSecondTap(event)) || attempt(act);
  return (
    <button type="button" class={`button ${kind ?? ""}`} aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** The text may still be in the making. Safari lets a page copy only during the click, so it gets the promise. */
export async function copy(content: Promise<string>, what: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("This browser lets a page copy only over https. Select the text, and copy it by hand.");
  const blob = content.then((text) => new Blob([encode(text) as BlobPart], { type: "text/plain" }));
  const copied =
    typeof ClipboardItem === "undefined" ? navigator.clipboard.writeText(await content) : navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  await Promise.all([blob, copied]);
  tell(`${what} is copied.`);
}

interface ChooserProps {
  take: (items: Item[]) => unknown;
  children: ComponentChildren;
  label?: string;
  /** The extensions of the one file to choose. */
  only?: string[];
  isFolder?: boolean;
}

export function Chooser({ take, children, label, only, isFolder }: ChooserProps): JSX.Element {
  const choose = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    await attempt(async () => input.files?.length && take(await chosenItems(input.files)));
    input.value = ""; // So that the same file can be chosen again.
  };
  const asFolder = (input: HTMLInputElement | null) => void (isFolder && input?.setAttribute("webkitdirectory", ""));
  return (
    <label class="button">
      {children}
      <input class="hidden" type="file" aria-label={label} multiple={!only} accept={only?.join()} ref={asFolder} onChange={choose} />
    </label>
  );
}

/** The whole page takes a drop, so this only shows that, and offers the same for those who cannot drag. */
export function DropZone({ take, children }: Pick<ChooserProps, "take" | "children">): JSX.Element {
  return (
    <div class="drop">
      <span>{children}</span>
      <div class="row">
        <Chooser take={take}>Choose files</Chooser>
        <Chooser take={take} isFolder>
          Choose a folder
        </Chooser>
      </div>
    </div>
  );
}

/** A list that may be very long is shown a part at a time. */
export function Some<Thing>({ of, each }: { of: Thing[]; each: (thing: Thing) => JSX.Element }): JSX.Element {
  const count = useSignal(60);
  const rest = of.length - count.value;
  return (
    <>
      {of.slice(0, count.value).map(each)}
      {rest > 0 && (
        <li>
          <Button act={() => (count.value *= 3)}>Show more of the other {counted(rest, "item")}</Button>
        </li>
      )}
    </>
  );
}
