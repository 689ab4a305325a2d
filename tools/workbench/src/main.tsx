// This import comes first, since it keeps a copy of the page as it was loaded.
import "./published.js";

import { batch, effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { breakdown, isWorking } from "./compiler.js";
import { isStorageBlocked, lostDrafts, openId, resume } from "./drafts.js";
import { commitAll, step } from "./editing.js";
import { droppedItems } from "./files.js";
import { openForm, openSection } from "./form.js";
import { attempt, counted, notice } from "./notices.js";
import { openItems, openPageGame, openPasted } from "./opening.js";
import { Button, Icon } from "./parts.js";
import { ChangesScreen } from "./screens/changes.js";
import { RulesScreen } from "./screens/rules.js";
import { SavesScreen } from "./screens/saves.js";
import { ShareScreen } from "./screens/share.js";
import { StackScreen } from "./screens/stack.js";
import { StartScreen } from "./screens/start.js";
import { TextScreen } from "./screens/text.js";
import { type ScreenName, entry, errors, review, screen } from "./state.js";
import { future, past, visit, work } from "./work.js";

const screens: Record<ScreenName, () => JSX.Element> = {
  Start: StartScreen,
  Rules: RulesScreen,
  Text: TextScreen,
  Changes: ChangesScreen,
  Stack: StackScreen,
  Share: ShareScreen,
  Saves: SavesScreen,
};

function Header(): JSX.Element {
  const untaken = Object.values(work.value.typed).filter(({ problem }) => problem).length;
  const problems = review.value.diagnostics.length;
  const state = errors.value.length > 0 ? "error" : problems + untaken > 0 ? "warning" : "valid";
  const words = state === "valid" ? "No faults" : state === "warning" && untaken > 0 ? `${counted(untaken, "value")} refused` : counted(errors.value.length || problems, state);
  return (
    <header class="row">
      <h1>{review.value.title?.name || "Untitled"}</h1>
      <Button kind="quiet" icon={state} act={() => (screen.value = "Text")}>
        <span role="status">{words}</span>
      </Button>
      <Button kind="quiet" icon="undo" label="Undo" disabled={past.value.length === 0} act={() => step("undo")} />
      <Button kind="quiet" icon="redo" label="Redo" disabled={future.value.length === 0} act={() => step("redo")} />
    </header>
  );
}

function Screen(): JSX.Element {
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (breakdown.value) return <p class="empty">The compiler cannot run in this browser: {breakdown.value}</p>;
  if (error) return <p class="empty">This screen could not be drawn ({String(error)}). Your draft is safe.</p>;
  const Chosen = screens[screen.value];
  return openId.value ? <Chosen key={visit.value} /> : <p class="empty">Starting…</p>;
}

function Progress(): JSX.Element | null {
  return isWorking.value ? <div class="progress" /> : null;
}

function StorageWarning(): JSX.Element | null {
  const titles = lostDrafts.value.map(({ title }) => title).join(", ");
  if (!titles && !isStorageBlocked.value) return null;
  return <p class="banner" role="alert">This browser is not keeping {isStorageBlocked.value ? "your work" : titles}. Download it under Share before you leave.</p>;
}

function Notice(): JSX.Element {
  const shown = notice.value;
  const dismiss = () => (notice.value = undefined);
  return (
    <aside class="notices" aria-label="Messages" aria-live="polite">
      {shown && (
        <div class="row">
          {shown.isError && <Icon name="error" />}
          <span>{shown.text}</span>
          {shown.undo && <Button act={() => (dismiss(), shown.undo?.())}>Bring it back</Button>}
          <Button kind="quiet" icon="close" label="Dismiss" act={dismiss} />
        </div>
      )}
    </aside>
  );
}

function turnTo(name: ScreenName): void {
  if (notice.value?.isError) notice.value = undefined;
  screen.value = name;
}

function App(): JSX.Element {
  return (
    <>
      <Header />
      <nav aria-label="Screens">
        {(Object.keys(screens) as ScreenName[]).map((name) => (
          <button type="button" title={name} aria-current={name === screen.value && "page"} onClick={() => turnTo(name)}>
            <Icon name={name} />
            <span>{name}</span>
          </button>
        ))}
      </nav>
      <main key={screen.value} tabIndex={screen.value === "Changes" ? 0 : -1}>
        <Progress />
        <StorageWarning />
        <Screen />
      </main>
      <Notice />
    </>
  );
}

interface Visited {
  screen: ScreenName;
  entry?: string[];
}

/** Opens the mod or entry in the page's URL, and removes it from the URL so that a reload returns to the draft. */
async function openAddress(): Promise<void> {
  const { href, hash } = location;
  const path = /^#entry=([^/]+)\/([^/]+)$/.exec(hash)?.slice(1);
  if (!path && !/[#&]mod=/.test(hash)) return;
  history.replaceState({ screen: screen.value }, "", href.split("#")[0]);
  await (path ? openForm(path.map(decodeURIComponent)) : openPasted(href));
}

function revisit(visited: Visited | null): void {
  if (!visited || !Object.hasOwn(screens, visited.screen)) return;
  batch(() => {
    screen.value = visited.screen;
    entry.value = visited.entry;
    if (visited.entry?.length) openSection.value = visited.entry[0];
  });
}

async function start(): Promise<void> {
  const last = history.state as Visited | null;
  revisit(last);
  await attempt(openPageGame);
  await resume();
  // Opening the draft has closed the form. The user may have gone to another screen meanwhile.
  if (screen.value === last?.screen) revisit(last);
  // Each screen and each form is a history entry, so that a phone's Back gesture stays on the page.
  effect(() => {
    const now: Visited = { screen: screen.value, entry: entry.value };
    if (JSON.stringify(history.state) !== JSON.stringify(now)) history[history.state ? "pushState" : "replaceState"](now, "");
    // Whoever leaves a field by Back has not cancelled it.
    queueMicrotask(() => void commitAll().catch(() => {}));
  });
  await openAddress();
}

addEventListener("popstate", ({ state }: PopStateEvent) => revisit(state as Visited | null));
addEventListener("hashchange", () => attempt(openAddress));
addEventListener("dragover", (event) => event.preventDefault());
// Capture a drop before the editor does, since the editor would paste the file's text into the draft.
addEventListener(
  "drop",
  (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void attempt(async () => openItems(await droppedItems(dataTransfer)));
  },
  true,
);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // The fields of the mod share its history. Any other, such as the search, has the browser's own.
  const hasOwnHistory = (event.target as Element).closest(":is(input:not([type=checkbox]), textarea):not([id^=input-]), .cm-editor");
  if (!(event.ctrlKey || event.metaKey) || hasOwnHistory || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  void step(key === "y" || event.shiftKey ? "redo" : "undo");
});

const app = document.getElementById("app") as HTMLElement;
app.replaceChildren();
render(<App />, app);
void attempt(start);
