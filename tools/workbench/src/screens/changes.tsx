import type { JSX } from "preact";

import { DigestView } from "../digest.js";
import { Button } from "../parts.js";
import { Plot } from "../plot.js";
import { errors, review, screen } from "../state.js";

export function ChangesScreen(): JSX.Element {
  const { digest } = review.value;
  return (
    <div class="page wide">
      <h2>What the mod does</h2>
      {errors.value.length > 0 && <p class="soft">The mod has errors, so this shows only its sound parts.</p>}
      <div class="split">
        <Plot />
        <div>
          {digest?.groups.length ? (
            <DigestView digest={digest} isOfDraft />
          ) : (
            <p class="row">
              It changes nothing yet. <Button act={() => (screen.value = "Rules")}>Change a rule</Button>
            </p>
          )}
        </div>
      </div>
    </div>
  );
}
