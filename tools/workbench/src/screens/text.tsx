import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { shownPaths } from "../compiler.js";
import { fixAll, hasSafeFix, isEditable, withFile } from "../editing.js";
import { counted } from "../notices.js";
import { Button, Icon, Some, copy } from "../parts.js";
import { Problems, Untaken } from "../problems.js";
import { review } from "../state.js";
import { editor, mainFile, openFile } from "../text.js";
import { change, work } from "../work.js";

function OwnFiles({ paths }: { paths: string[] }): JSX.Element {
  const line = (path: string) => (
    <li class="row">
      <span>{path}</span>
      <Button kind="quiet" icon="remove" label={`Remove ${path}`} act={() => change(withFile(path))} />
    </li>
  );
  return (
    <details class="own-files">
      <summary>The mod has {counted(paths.length, "other file")}</summary>
      <ul>
        <Some of={paths} each={line} />
      </ul>
    </details>
  );
}

export function TextScreen(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.append(editor.dom), []);
  const { diagnostics, prompt = "" } = review.value;
  const paths = Object.keys(work.value.folder?.files ?? {}).sort();
  const texts = paths.filter((path) => isEditable(`draft/${path}`));
  const message = () => Promise.resolve(`${shownPaths(prompt)}\nThis is the mod:\n\n\`\`\`\n${work.value.text.trimEnd()}\n\`\`\`\n`);
  return (
    <div class="fill beside">
      <h2 class="hidden">Text</h2>
      <div class="fill">
        {texts.length > 0 && (
          <select class="file" aria-label="File" value={openFile.value} onChange={({ currentTarget }) => (openFile.value = currentTarget.value)}>
            <option value={mainFile}>The mod's first file</option>
            {texts.map((path) => (
              <option value={`draft/${path}`}>{path}</option>
            ))}
          </select>
        )}
        <div class="editor" ref={box} />
      </div>
      <section class="findings" aria-label="Faults" tabIndex={0}>
        <Untaken />
        {diagnostics.length === 0 ? (
          <p class="soft">
            <Icon name="valid" /> No faults. Start typing a word to see what may stand there, and point at one to learn what it is.
          </p>
        ) : (
          <>
            <div class="row">
              <h3>Faults</h3>
              {diagnostics.some(hasSafeFix) && (
                <Button kind="primary" act={fixAll}>
                  Fix all
                </Button>
              )}
              <Button act={() => copy(message(), "A message for your assistant")}>Copy for my assistant</Button>
            </div>
            <Problems problems={diagnostics} />
          </>
        )}
        {paths.length > 0 && <OwnFiles paths={paths} />}
      </section>
    </div>
  );
}
