import assert from "node:assert/strict";
import { test } from "node:test";
import { closing, fixture, Profile } from "./profile.js";

const USUAL = { form: { size: 33, folded: false }, results: { size: 36, folded: false } };

const panesOf = (tab) => structuredClone(tab.layout.panes.value);

const openWith = (layout) => new Profile({ "robotsmith.layout": layout }).open();

test("a layout of version 1 opens", async () => {
  assert.deepEqual(panesOf(await openWith(fixture("layout-v1.json"))), { ...USUAL, form: { size: 30, folded: false } });
});

for (const layout of [
  '{"version":2,"panes":{"stacked.form":{"size":30}}}',
  '{"version":1,"panes":{"stacked.form":{"size":900,"folded":"no"},"stacked.results":null}}',
  '{"vers',
  "null",
]) {
  test(`the layout ${layout} gives the usual panes`, async () => {
    assert.deepEqual(panesOf(await openWith(layout)), USUAL);
  });
}

test("sizes, within their bounds, and folds outlast a reload", async () => {
  const tab = await new Profile().open();
  tab.layout.resize("form", 99);
  tab.layout.resize("results", 1);
  tab.layout.fold("results");
  assert.deepEqual(panesOf(await tab.reload()), {
    form: { size: 70, folded: false },
    results: { size: 15, folded: true },
  });
});

test("each arrangement keeps its own sizes", async () => {
  const tab = await new Profile().open();
  tab.layout.resize("form", 50);
  const text = closing("/a/").repeat(20);
  await tab.add("Long", { text, baseline: text });
  assert.deepEqual(panesOf(tab).form, { size: 27, folded: true });
  await tab.add("Short", { text: closing("/a/") });
  assert.deepEqual(panesOf(tab).form, { size: 50, folded: false });
});

test("with storage off, a size lasts as long as the tab", async () => {
  const tab = await Object.assign(new Profile(), { isOff: true }).open();
  tab.layout.resize("form", 50);
  assert.equal(panesOf(tab).form.size, 50);
});
