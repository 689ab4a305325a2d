import { useEffect, useState } from "preact/hooks";

/** The result of some work, which is done again when what it depends on changes. */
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
