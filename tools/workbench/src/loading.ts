import { useEffect, useState } from "preact/hooks";

/** Runs asynchronous work and returns its result. The work runs again when a dependency changes. */
export function useLoaded<Value>(work: () => Promise<Value>, dependsOn: unknown[]): { value?: Value; problem?: string } {
  const [state, setState] = useState<{ value?: Value; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    setState({});
    work().then(
      (value) => isCurrent && setState({ value }),
      (error: Error) => isCurrent && setState({ problem: error.message }),
    );
    return () => void (isCurrent = false);
  }, dependsOn);
  return state;
}
