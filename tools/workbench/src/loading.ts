import { useEffect, useState } from "preact/hooks";

import { messageOf } from "./notices.js";

/**
 * Runs asynchronous work and returns its result. The work runs again when a dependency changes. The last result
 * stays meanwhile, so that nothing vanishes from under a click.
 */
export function useLoaded<Value>(work: () => Promise<Value>, dependsOn: unknown[]): { value?: Value; problem?: string } {
  const [state, setState] = useState<{ value?: Value; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    work().then(
      (value) => isCurrent && setState({ value }),
      (error: unknown) => isCurrent && setState({ problem: messageOf(error) }),
    );
    return () => void (isCurrent = false);
  }, dependsOn);
  return state;
}
