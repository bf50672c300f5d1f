import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/basket.mjs";

test("takes off a discount", () => {
  assert.equal(total([{ cents: 1000, quantity: 1 }], 25), 750);
});

test("counts each item by its quantity", () => {
  assert.equal(total([{ cents: 250, quantity: 4 }]), 1000);
});
