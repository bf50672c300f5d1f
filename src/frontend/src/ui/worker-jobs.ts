// Calls a function that lives in a worker.
type Outcome<Result> = { id: number; result: Result | null };

/** The worker starts with the first job. A job that fails gives null: these are all embellishments. */
export function jobsOf<Job, Result>(start: () => Worker): (job: Job) => Promise<Result | null> {
  const waiting = new Map<number, (result: Result | null) => void>();
  let worker: Worker | undefined;
  let lastId = 0;

  function connect(): Worker {
    const started = start();
    started.onmessage = ({ data }: MessageEvent<Outcome<Result>>) => {
      waiting.get(data.id)?.(data.result);
      waiting.delete(data.id);
    };
    started.onerror = () => {
      for (const resolve of waiting.values()) resolve(null);
      waiting.clear();
      started.terminate();
      worker = undefined;
    };
    return started;
  }

  return (job) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      (worker ??= connect()).postMessage({ id: lastId, job });
    });
}

export function serveJobs(run: (job: never) => Promise<unknown>): void {
  self.onmessage = async ({ data }: MessageEvent<{ id: number; job: never }>) => {
    self.postMessage({ id: data.id, result: await run(data.job).catch(() => null) });
  };
}
