import fc from "fast-check";

// The same cases on every run; `REGY_SEED=n` explores others.
fc.configureGlobal({ seed: Number(process.env.REGY_SEED ?? 1) });
