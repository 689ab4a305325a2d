import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Problems } from "../problems.js";
import { Button, Icon, copy } from "../parts.js";
import { review } from "../state.js";
import { editor } from "../text.js";

export function TextScreen(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.append(editor.dom), []);
  const { diagnostics, prompt = "" } = review.value;
  return (
    <div class="fill beside">
      <h2 class="hidden">Text</h2>
      <div class="editor" ref={box} />
      <section class="findings" aria-label="Faults" tabIndex={0}>
        {diagnostics.length === 0 ? (
          <p class="soft">
            <Icon name="valid" /> No faults. Start typing a word to see what may stand there, and point at one to learn what it is.
          </p>
        ) : (
          <>
            <div class="row">
              <h3>Faults</h3>
              <Button act={() => copy(prompt, "A message for your assistant")}>Copy for my assistant</Button>
            </div>
            <Problems problems={diagnostics} />
          </>
        )}
      </section>
    </div>
  );
}
