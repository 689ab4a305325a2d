import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { breakdown, isWorking } from "./compiler.js";
import { isKept, openId, resume } from "./drafts.js";
import { droppedItems } from "./files.js";
import { attempt, counted, notice } from "./notices.js";
import { addMods, openItems, openPasted, openSave } from "./opening.js";
import { Button, Icon } from "./parts.js";
import { ChangesScreen } from "./screens/changes.js";
import { RulesScreen } from "./screens/rules.js";
import { SavesScreen } from "./screens/saves.js";
import { ShareScreen } from "./screens/share.js";
import { StackScreen } from "./screens/stack.js";
import { StartScreen } from "./screens/start.js";
import { TextScreen } from "./screens/text.js";
import { type ScreenName, errors, review, screen } from "./state.js";
import { history as steps, step } from "./text.js";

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
  const problems = review.value.diagnostics.length;
  const state = errors.value.length > 0 ? "error" : problems > 0 ? "warning" : "valid";
  return (
    <header class="row">
      <h1>{review.value.title?.name || "Untitled"}</h1>
      <Button kind="quiet" icon={state} act={() => (screen.value = "Text")}>
        <span role="status">{state === "valid" ? "No faults" : counted(errors.value.length || problems, state)}</span>
      </Button>
      <Button kind="quiet" icon="undo" label="Undo" disabled={!steps.value.canUndo} act={() => step("undo")} />
      <Button kind="quiet" icon="redo" label="Redo" disabled={!steps.value.canRedo} act={() => step("redo")} />
    </header>
  );
}

function Screen(): JSX.Element {
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (breakdown.value) return <p class="empty">The compiler cannot run in this browser: {breakdown.value}</p>;
  if (error) return <p class="empty">This screen could not be drawn ({String(error)}). Your draft is safe.</p>;
  const Chosen = screens[screen.value];
  return openId.value ? <Chosen /> : <p class="empty">Starting…</p>;
}

function Progress(): JSX.Element | null {
  return isWorking.value ? <div class="progress" /> : null;
}

function App(): JSX.Element {
  return (
    <>
      <Header />
      <nav aria-label="Screens">
        {(Object.keys(screens) as ScreenName[]).map((name) => (
          <button type="button" aria-current={name === screen.value && "page"} onClick={() => (screen.value = name)}>
            <Icon name={name} />
            {name}
          </button>
        ))}
      </nav>
      <main key={screen.value} tabIndex={screen.value === "Changes" ? 0 : -1}>
        <Progress />
        {!isKept.value && <p class="banner">This browser is not keeping your work. Download it under Share before you leave.</p>}
        <Screen />
      </main>
      <aside class="notices" aria-label="Messages" aria-live="polite">
        {notice.value && (
          <div class="row">
            <Icon name={notice.value.isError ? "error" : "valid"} />
            <span>{notice.value.text}</span>
            <Button kind="quiet" icon="close" label="Dismiss" act={() => (notice.value = undefined)} />
          </div>
        )}
      </aside>
    </>
  );
}

/** Opens the mod in the page's URL, and removes it from the URL so that a reload returns to the draft. */
async function openAddress(): Promise<void> {
  const link = location.href;
  if (!/[#&]mod=/.test(location.hash)) return;
  history.replaceState(screen.value, "", link.split("#")[0]);
  await openPasted(link);
}

addEventListener("hashchange", () => attempt(openAddress));
addEventListener("dragover", (event) => event.preventDefault());
// Capture a drop before the editor does, since the editor would paste the file's text into the draft.
addEventListener(
  "drop",
  (event) => {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.files.length || (target as Element).closest(".drop")) return;
    event.preventDefault();
    event.stopPropagation();
    const take = screen.value === "Stack" ? addMods : screen.value === "Saves" ? openSave : openItems;
    void attempt(async () => take(await droppedItems(dataTransfer)));
  },
  true,
);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTyping = (event.target as Element).closest("input:not([type=checkbox]), textarea, .cm-editor");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

const lastScreen = history.state as ScreenName | null;
if (lastScreen && lastScreen in screens) screen.value = lastScreen;
// Each screen is a history entry, so that a phone's Back gesture goes to the previous screen and stays on the page.
effect(() => {
  if (history.state !== screen.value) history[history.state ? "pushState" : "replaceState"](screen.value, "");
});
addEventListener("popstate", ({ state }: PopStateEvent) => state && (screen.value = state as ScreenName));

const app = document.getElementById("app") as HTMLElement;
app.replaceChildren();
render(<App />, app);
void attempt(() => resume().then(openAddress));
