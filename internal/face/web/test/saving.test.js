import assert from "node:assert/strict";
import { test } from "node:test";
import { closing, longList, Profile } from "./profile.js";

/** Opens a tab on a stored draft named Shop. */
async function openShop(values = {}) {
  const profile = new Profile();
  const tab = await profile.open();
  const id = await tab.add("Shop", { text: closing("/a/"), ...values });
  return { profile, tab, id };
}

test("the example is stored only once it is changed", async () => {
  const profile = new Profile();
  const tab = await (await profile.open()).reload();
  assert.equal(profile.local.size, 0);
  await tab.edit({ url: "/mine" });
  assert.equal((await profile.open()).values.url, "/mine");
});

test("a change made as the tab closes is kept", async () => {
  const { tab } = await openShop();
  tab.store.commit({ text: closing("/last/") });
  assert.equal((await tab.reload()).values.text, closing("/last/"));
});

test("a long value goes to IndexedDB, and is freed when nothing names it", async () => {
  const { profile, tab, id } = await openShop({ urls: longList("/one") });
  await tab.edit({ urls: longList("/two") });
  assert.deepEqual([...profile.large.values()], [longList("/two")]);
  assert.doesNotMatch([...profile.local.values()].join(), /\/one|\/two/);

  const later = await tab.reload();
  assert.equal(later.values.urls, longList("/two"));
  await later.draft.deleteDraft(id);
  later.deleted.erase(later.deleted.allDeleted()[0].key);
  await profile.settle();
  assert.equal(profile.large.size, 0);
});

test("a long value that never arrives gives way to the one before it, with a warning", async () => {
  const { profile, tab } = await openShop({ urls: longList("/one") });
  assert.equal(tab.asksBeforeClosing(), false);
  profile.largeWrites = "never";
  await tab.edit({ urls: longList("/two") });
  await tab.edit({ urls: longList("/three") });
  assert.equal(tab.asksBeforeClosing(), true);

  const later = await tab.reload();
  assert.equal(later.values.urls, longList("/one"));
  assert.match(later.message, /did not keep the latest list of URLs of “Shop”/);
});

test("a refused list does not hold up the file, and is stored when there is room", async () => {
  const { profile, tab } = await openShop();
  profile.largeWrites = "abort";
  await tab.edit({ urls: longList("/one"), text: closing("/kept/") });
  assert.equal(tab.draft.refused.value, "list");
  const other = await profile.open();
  assert.equal(other.values.text, closing("/kept/"));
  assert.match(other.message, /did not keep the latest list/);
  other.close();

  profile.largeWrites = "complete";
  await profile.settle();
  assert.equal(tab.draft.refused.value, "");
  assert.equal((await tab.reload()).values.urls, longList("/one"));
});

test("a nearly full local storage sends even the file to IndexedDB", async () => {
  const { profile, tab } = await openShop();
  const text = closing("/long/").repeat(100);
  profile.leaveRoom(200);
  await tab.edit({ text });
  assert.equal(tab.draft.refused.value, "");
  assert.deepEqual([...profile.large.values()], [text]);
  assert.equal((await tab.reload()).values.text, text);
});

test("a full storage is named, and what it refused outlasts a switch and is stored later", async () => {
  const { profile, tab, id } = await openShop();
  profile.leaveRoom(0);
  await tab.edit({ text: closing("/much/longer/") });
  assert.equal(tab.draft.refused.value, "draft");
  assert.equal(tab.asksBeforeClosing(), true);
  await tab.add("Blog", { text: closing("/b/") });
  await tab.draft.switchDraft(id);
  assert.equal(tab.values.text, closing("/much/longer/"));

  profile.leaveRoom(10_000);
  await profile.settle();
  assert.equal(tab.draft.refused.value, "");
  const later = await tab.reload();
  assert.equal(later.values.text, closing("/much/longer/"));
  assert.deepEqual(later.names, ["Blog", "Shop"]);
});

test("with storage off, drafts last as long as the tab", async () => {
  const tab = await Object.assign(new Profile(), { isOff: true }).open();
  const id = await tab.add("Shop", { text: closing("/a/") });
  await tab.add("Blog", { text: closing("/b/") });
  await tab.draft.switchDraft(id);
  assert.equal(tab.values.text, closing("/a/"));
  assert.equal(tab.draft.refused.value, "draft");
});

test("a deleted draft comes back whole, after a reload", async () => {
  const { profile, tab, id } = await openShop({ urls: longList("/one") });
  const { values } = tab;
  profile.leaveRoom(0);
  await tab.draft.deleteDraft(id);
  const later = await tab.reload();
  assert.deepEqual(later.names, ["Untitled"]);
  const [deleted] = later.deleted.allDeleted();
  assert.equal(Math.round((deleted.until - Date.now()) / 86_400_000), 30);
  profile.leaveRoom(1000);
  await later.draft.restoreDraft(deleted);
  await profile.settle();
  assert.equal(later.deleted.allDeleted().length, 0);
  assert.deepEqual((await later.reload()).values, values);
});

test("a deleted draft that the browser cannot store is marked, and lasts as long as the tab", async () => {
  const { profile, tab, id } = await openShop();
  profile.largeWrites = "abort";
  await tab.draft.deleteDraft(id);
  const [deleted] = tab.deleted.allDeleted();
  assert.equal(deleted.isStored, false);
  await tab.draft.restoreDraft(deleted);
  assert.equal(tab.values.text, closing("/a/"));
});

test("a deleted draft stays restorable while there is no room to restore it", async () => {
  const { profile, tab, id } = await openShop();
  await tab.draft.deleteDraft(id);
  profile.leaveRoom(0);
  await tab.draft.restoreDraft(tab.deleted.allDeleted()[0]);
  assert.equal(tab.values.text, closing("/a/"));
  assert.equal((await tab.reload()).deleted.allDeleted().length, 1);
});

test("a deleted record that cannot be read comes back as it was", async () => {
  const [key, text] = ["robotsmith.drafts.later", '{"version": 3}'];
  const profile = new Profile({ [key]: text });
  const tab = await profile.open();
  await tab.draft.deleteUnreadable(key);
  assert.equal(profile.local.has(key), false);
  const later = await tab.reload();
  await later.draft.restoreDraft(later.deleted.allDeleted()[0]);
  assert.equal(profile.local.get(key), text);
});

for (const origin of ["own", "link"]) {
  test(`two drafts of origin ${origin} with the same file stay apart`, async () => {
    const tab = await new Profile().open();
    const first = await tab.add("First", { text: closing("/stock/") }, origin);
    await tab.add("Second", { text: closing("/stock/") }, origin);
    await tab.edit({ text: closing("/second/") });
    await tab.draft.switchDraft(first);
    assert.equal(tab.values.text, closing("/stock/"));
    assert.deepEqual(tab.names, ["First", "Second"]);
  });
}

test("only New takes the place of an unchanged draft from New, and only of the one on show", async () => {
  const tab = await new Profile().open();
  const start = (path) => tab.draft.startDraft(tab.store.valuesOf({ text: closing(path) }));
  await start("/tried/");
  await start("/chosen/");
  await tab.add("Shared file", { text: closing("/shared/") }, "link");
  await start("/next/");
  assert.deepEqual(tab.names, ["Shared file", "Untitled", "Untitled 2"]);
});

test("a new tab never opens on a shared draft", async () => {
  const { profile, tab } = await openShop();
  await tab.add("Shared file", { text: closing("/shared/") }, "link");
  assert.equal((await profile.open()).values.text, closing("/a/"));
  assert.equal((await tab.reload()).values.text, closing("/shared/"));
});

test("two tabs that change different values keep both in one draft", async () => {
  const { profile, tab } = await openShop();
  const other = await profile.open();
  tab.store.commit({ text: closing("/from-a/") });
  await other.edit({ urls: longList("/from-b") });
  for (const each of [tab, other, await profile.open()]) {
    assert.equal(each.values.text, closing("/from-a/"));
    assert.equal(each.values.urls, longList("/from-b"));
    assert.deepEqual(each.names, ["Shop"]);
  }
});

test("a tab that has missed another's change to the same value makes a copy", async () => {
  const { profile, tab } = await openShop();
  const frozen = Object.assign(await profile.open(), { isFrozen: true });
  await tab.edit({ text: closing("/one/") });
  await frozen.edit({ text: closing("/two/") });
  assert.match(frozen.message, /Both are kept/);
  assert.equal((await frozen.reload()).values.text, closing("/two/"));
  const later = await tab.reload();
  assert.equal(later.values.text, closing("/one/"));
  assert.deepEqual(later.names, ["Shop", "Shop (copy)"]);
});

test("a draft that a later release has rewritten is not written over", async () => {
  const { profile, tab, id } = await openShop();
  const [key, rewritten] = [tab.records.keyOf(id), '{"version": 3}'];
  profile.local.set(key, rewritten);
  await tab.edit({ text: closing("/mine/") });
  assert.equal(profile.local.get(key), rewritten);
  assert.equal((await tab.reload()).values.text, closing("/mine/"));
});

test("after any run of edits in two tabs, both show what a reload shows", async () => {
  let seed = 9309;
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const { profile, tab } = await openShop();
  const tabs = [tab, await profile.open()];
  const want = tab.values;
  for (let step = 0; step < 60; step++) {
    const patch = { [pick(["baseline", "url", "urls"])]: pick([closing, longList])(`/${step}`) };
    await pick(tabs).edit(patch);
    Object.assign(want, patch);
    if (pick([true, false, false, false])) tabs.push(await tabs.shift().reload());
    for (const each of tabs) assert.deepEqual(each.values, want, `step ${step}`);
    assert.equal(profile.large.size, Object.values(want).filter((value) => value.length > 1000).length);
  }
});
