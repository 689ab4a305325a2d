// One entry as a form, with the entries that name it.
import { batch, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { lineAt, sheetOf } from "./cells.js";
import { act } from "./editing.js";
import { Field, Fields, OwnProblems } from "./fields.js";
import { idOf } from "./inputs.js";
import type { Form, Path } from "./model.js";
import { messageOf } from "./notices.js";
import { Button, Icon, Some, copy } from "./parts.js";
import { Problems } from "./problems.js";
import { pageGame } from "./published.js";
import { draftSignal, entry, form, keyOf, problemsWithin, screen } from "./state.js";
import { work } from "./work.js";

/** The section whose table is shown. */
export const openSection = draftSignal<string | undefined>(undefined);
/** What takes the focus once the form is drawn. */
const focusDue = draftSignal<Path | undefined>(undefined);

export function openForm(path: string[], field: Path = path): void {
  batch(() => {
    if (!entry.value || keyOf(entry.value) !== keyOf(path)) entry.value = path;
    if (path.length > 0) openSection.value = path[0];
    focusDue.value = field;
    screen.value = "Rules";
  });
}

interface NewEntryProps {
  collection: string;
  /** The entry to copy. */
  parent?: string;
  onEnd: () => void;
}

export function NewEntry({ collection, parent, onEnd }: NewEntryProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  useLayoutEffect(() => input.current?.focus(), []);
  const add = async (event: Event) => {
    event.preventDefault();
    const id = input.current?.value.trim() ?? "";
    try {
      await (parent === undefined ? act("add", [collection], id) : act("copy", [collection, parent], id));
      onEnd();
      openForm([collection, id]);
    } catch (error) {
      problem.value = messageOf(error);
    }
  };
  return (
    <form class="asking" onSubmit={add} onKeyDown={(event) => event.key === "Escape" && !event.isComposing && (event.stopPropagation(), onEnd())}>
      <div class="row control">
        <input ref={input} aria-label="The new entry's id" placeholder="The new entry's id" required autocomplete="off" autocapitalize="off" />
        <button class="button primary">{parent === undefined ? "Add it" : "Copy it"}</button>
        <Button kind="quiet" icon="close" label="Cancel" act={onEnd} />
      </div>
      {problem.value && (
        <div class="reason" role="alert">
          <Icon name="error" />
          <span>{problem.value}</span>
        </div>
      )}
    </form>
  );
}

function Mentions({ mentions }: Pick<Form, "mentions">): JSX.Element | null {
  if (mentions.length === 0) return null;
  const link = ({ path, label }: Form["mentions"][number]) => (
    <li>
      <Button kind="link" act={() => openForm(path)}>
        {lineAt(path)?.name ?? "General"} <small>{[sheetOf(path[0])?.label, label].filter(Boolean).join(": ")}</small>
      </Button>
    </li>
  );
  return (
    <section class="mentions">
      <h4>Named by</h4>
      <ul>
        <Some of={mentions} each={link} />
      </ul>
    </section>
  );
}

function EntryButtons({ path, canRemove }: { path: string[]; canRemove: boolean }): JSX.Element {
  const [collection = "", id = ""] = path;
  const isCopying = useSignal(false);
  const line = lineAt(path);
  const isTouched = line?.old && (line.old !== line.now || problemsWithin(path).length > 0);
  const address = `${location.href.split("#")[0]}#entry=${path.map(encodeURIComponent).join("/")}`;
  const remove = async () => {
    await act("remove", path);
    if (!line?.old) entry.value = undefined;
  };
  if (isCopying.value) return <NewEntry collection={collection} parent={id} onEnd={() => (isCopying.value = false)} />;
  return (
    <div class="row">
      {canRemove && sheetOf(collection)?.columns[0]?.path.length !== 0 && <Button act={() => (isCopying.value = true)}>Make a copy</Button>}
      {canRemove && <Button act={remove}>Remove</Button>}
      {isTouched && <Button act={() => act("reset", path)}>{line.now ? "Reset all" : "Bring it back"}</Button>}
      {work.value.game === pageGame.value && line?.old && <Button act={() => copy(Promise.resolve(address), "The link")}>Copy a link</Button>}
    </div>
  );
}

export function FormPanel({ path }: { path: string[] }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const filled = form.value && keyOf(form.value.form.path) === keyOf(path) ? form.value : undefined;
  const due = focusDue.value;
  useLayoutEffect(() => {
    if (!filled || !due) return;
    const part = due.length > path.length ? document.getElementById(idOf("part", due)) : null;
    part?.scrollIntoView({ block: "center" });
    (part?.querySelector<HTMLElement>("input, textarea, select") ?? part?.querySelector("button") ?? box.current)?.focus({ preventScroll: true });
    focusDue.value = undefined;
  });
  const close = () => {
    entry.value = undefined;
    requestAnimationFrame(() => document.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus({ preventScroll: true }));
  };
  const top = filled?.form;
  const isEntry = path.length > 0;
  return (
    <section class={isEntry ? "form" : "form general"} aria-label="The open entry" tabIndex={-1} ref={box} onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && isEntry && close()}>
      {isEntry && (
        <div class="row heading">
          <h3>
            {lineAt(path)?.name ?? path[1]} <small>{`${sheetOf(path[0])?.label ?? path[0]}: ${path[1]}`}</small>
          </h3>
          <Button kind="quiet" icon="close" label="Close the entry" act={close} />
        </div>
      )}
      {top && isEntry && <EntryButtons path={path} canRemove={top.canRemove} />}
      {top && !top.isSet && (
        <>
          <p class="soft">{lineAt(path) ? "Your mod removes this entry." : "There is no such entry."}</p>
          <Problems problems={problemsWithin(path)} />
        </>
      )}
      {top?.isSet && top.control === "table" && isEntry && <OwnProblems part={top} />}
      {top?.isSet && top.control === "table" && <Fields parts={top.parts} />}
      {top?.isSet && top.control !== "table" && (
        <ul class="parts">
          <Field part={{ ...top, label: "Value", canRemove: false }} />
        </ul>
      )}
      {filled && <Mentions mentions={filled.mentions} />}
    </section>
  );
}
