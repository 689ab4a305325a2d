/** Makes a queue. Each task that is given to it starts once the one before has ended, whether that one failed or not. */
export function takingTurns(): <Result>(task: () => Result | Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const turn = last.then(task);
    last = turn.catch(() => {});
    return turn;
  };
}
