// The fields of a form. The compiler describes each value, and these give it a control.
import type { JSX } from "preact";

import { lineAt, sheetOf } from "./cells.js";
import { act, commit, refusedAt, typedAt, withFile } from "./editing.js";
import { openForm } from "./form.js";
import { Input, Reason, Select, asChoices, idOf } from "./inputs.js";
import type { Action, Control, Item, Part } from "./model.js";
import { attempt, counted } from "./notices.js";
import { Button, Chooser, Some } from "./parts.js";
import { Picture } from "./pictures.js";
import { Problems } from "./problems.js";
import { isWithin, keyOf, language, problemsWithin } from "./state.js";
import { work } from "./work.js";

/** Past this many entries, a reference is typed with suggestions rather than picked from a menu. */
const longestMenu = 400;

const hasParts = (control: Control) => ["list", "table", "union", "collection", "flags"].includes(control);

function Picker({ part, action, label }: { part: Part; action: Action; label: string }): JSX.Element {
  const { path } = part;
  const text = action === "set" ? part.text : "";
  const lines = sheetOf(part.ref)?.lines.filter(({ now }) => now) ?? [];
  const props = { path, text, label, action };
  if (lines.length <= longestMenu) {
    const choices = lines.map(({ id, name }) => [id, name.toLowerCase() === id.toLowerCase() ? name : `${name} (${id})`] as const);
    return <Select {...props} choices={choices} none={action === "add" ? "Add…" : undefined} />;
  }
  const word = (typedAt(path, action)?.text ?? text).toLowerCase();
  const likely = lines.filter(({ id, name }) => `${id}\n${name}`.toLowerCase().includes(word)).slice(0, 30);
  return (
    <>
      <Input {...props} list={idOf("ids", path, action)} placeholder="Type to search" />
      <datalist id={idOf("ids", path, action)}>
        {likely.map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </datalist>
    </>
  );
}

/** The file goes into the mod's folder, under a name that no other file has, in place of any that was chosen here before. */
async function addFile({ path, text, extensions }: Part, action: Action, [item]: Item[]): Promise<void> {
  const bytes = item?.files[item.name];
  if (!item || !bytes) return;
  if (extensions.length > 0 && !extensions.some((extension) => item.name.toLowerCase().endsWith(extension)))
    throw new Error(`${item.name} cannot stand here. Choose a file that ends in ${extensions.join(" or ")}.`);
  const own = work.value.folder?.files ?? {};
  let name = `files/${item.name}`;
  for (let number = 2; own[name] && String(own[name]) !== String(bytes); ++number) name = `files/${number}-${item.name}`;
  const isSpent = (edited: string) => text.startsWith("files/") && !edited.includes(text);
  await act(action, path, name, (edited) => withFile(name, bytes, isSpent(edited) ? withFile(text) : work.value));
}

/** The control for a single value, or for the next item of a list. */
function Single({ part, action = "set" }: { part: Part; action?: Action }): JSX.Element {
  const isNext = action === "add";
  const { control, choices } = isNext ? (part.item ?? { control: "text", choices: [] }) : part;
  const label = isNext ? `Add to ${part.label}` : part.label;
  const props = { path: part.path, text: isNext ? "" : part.text, label, action };
  if (part.isLocked) return <p class="soft locked">{asChoices([part.text])[0]?.[1] || "not set"}</p>;
  if (part.ref && (control === "text" || control === "number")) return <Picker part={part} action={action} label={label} />;
  if (control === "choice" || control === "union") return <Select {...props} choices={asChoices(choices)} none={isNext ? "Add…" : undefined} />;
  const placeholder = !isNext ? (part.isSet ? "" : "not set") : part.control === "collection" ? "Add by its id…" : "Add…";
  return (
    <>
      <Input {...props} isLong={control === "text" || control === "json"} placeholder={placeholder} />
      {control === "file" && (
        <Chooser take={(items) => addFile(part, action, items)} only={part.extensions} label={`Choose a file for ${part.label}`}>
          Choose…
        </Chooser>
      )}
    </>
  );
}

function Flags({ part }: { part: Part }): JSX.Element {
  return (
    <div class="row">
      {part.choices.map((flag) => {
        const item = part.parts.find(({ text }) => text === flag);
        const toggle = () => attempt(() => (item ? act("remove", item.path) : act("add", part.path, flag)));
        return (
          <label class="flag">
            <input type="checkbox" checked={!!item} disabled={part.isLocked} onClick={(event) => (event.preventDefault(), toggle())} /> {flag}
          </label>
        );
      })}
    </div>
  );
}

function Buttons({ part }: { part: Part }): JSX.Element {
  const { path, label, text } = part;
  const isItem = typeof path.at(-1) === "number";
  const isOwn = path.every((step) => typeof step === "string") && part.control !== "table" && part.control !== "collection";
  const isFaulty = !part.isLocked && refusedAt(path) !== undefined;
  return (
    <>
      {part.ref && !hasParts(part.control) && lineAt([part.ref, text]) && <Button kind="quiet" icon="open" label={`Open ${text}`} act={() => openForm([part.ref, text])} />}
      {isOwn && ((part.was !== undefined && !part.isLocked) || isFaulty) && <Button kind="quiet" icon="undo" label={`Reset ${label}`} act={() => act("reset", path)} />}
      {isItem && path.at(-1) !== 0 && !part.isLocked && <Button kind="quiet" icon="up" label={`Move ${label} up`} act={() => act("raise", path)} />}
      {part.canRemove && <Button kind="quiet" icon="remove" label={`Remove ${label}`} act={() => act("remove", path)} />}
    </>
  );
}

/** The faults of a value, but for those that one of its parts shows. */
export function OwnProblems({ part }: { part: Part }): JSX.Element {
  const shownParts = part.control === "flags" ? [] : part.parts;
  return <Problems problems={problemsWithin(part.path).filter(({ steps = [] }) => !shownParts.some(({ path }) => isWithin(steps, path)))} />;
}

function Notes({ part }: { part: Part }): JSX.Element {
  const hasLimits = !hasParts(part.control) && typeof part.path.at(-1) !== "number" && (/\d/.test(part.expects) || ["file", "json"].includes(part.control));
  const notes = [part.help, hasLimits && `It takes ${part.expects}.`, part.was !== undefined && !hasParts(part.control) && `It was ${part.was || "not set"}.`];
  return (
    <>
      {part.translation && <p class="translation" lang={language.value}>{part.translation}</p>}
      {notes.some(Boolean) && <small>{notes.filter(Boolean).join(" ")}</small>}
      <Reason path={part.path} />
      <OwnProblems part={part} />
    </>
  );
}

export function Fields({ parts }: { parts: Part[] }): JSX.Element {
  return (
    <ul class="parts">
      <Some of={parts} each={(part) => <Field key={keyOf(part.path)} part={part} />} />
    </ul>
  );
}

function Group({ part }: { part: Part }): JSX.Element {
  const { control, path, label, parts } = part;
  const isTyped = control === "collection" || (control === "list" && !hasParts(part.item?.control ?? "table"));
  const [member] = parts;
  return (
    <>
      {control === "flags" && <Flags part={part} />}
      {control === "union" && member && (member.control === "table" ? [<OwnProblems part={member} />, <Fields parts={member.parts} />] : <Fields parts={parts} />)}
      {["list", "table", "collection"].includes(control) && parts.length > 0 && <Fields parts={parts} />}
      {part.unshown > 0 && <small>{counted(part.unshown, "more item")} can be changed under Text.</small>}
      {part.canAdd && isTyped && (
        <>
          <div class="row control">
            <Single part={part} action="add" />
            {typedAt(path, "add") && <Button icon="add" label={`Add it to ${label}`} act={() => commit(path, "add")} />}
          </div>
          <Reason path={path} action="add" />
        </>
      )}
    </>
  );
}

export function Field({ part }: { part: Part }): JSX.Element {
  const { control, path, label } = part;
  const isGroup = hasParts(control);
  const isShort = ["number", "choice", "union"].includes(control) && !part.ref;
  const isBareItem = typeof path.at(-1) === "number" && !isGroup;
  const canAddPlain = part.canAdd && (control === "table" || (control === "list" && hasParts(part.item?.control ?? "text")));
  const classes = ["part", isGroup && "group", part.was !== undefined && control !== "table" && "changed"];
  return (
    <li class={classes.filter(Boolean).join(" ")} id={idOf("part", path)}>
      <div class={isShort ? "row control short" : "row control"}>
        {!isBareItem && <strong>{label}</strong>}
        {(isBareItem || isShort) && <Single part={part} />}
        {canAddPlain && <Button kind="quiet" icon="add" label={control === "list" ? `Add to ${label}` : `Add ${label}`} act={() => act("add", path)} />}
        <Buttons part={part} />
      </div>
      {!isGroup && !isBareItem && !isShort && (
        <div class="row control">
          <Single part={part} />
        </div>
      )}
      {control === "file" && part.text && <Picture path={part.text} label={label} />}
      <Notes part={part} />
      {isGroup && <Group part={part} />}
    </li>
  );
}
