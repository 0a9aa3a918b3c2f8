import assert from "node:assert/strict";
import { test } from "node:test";
import { closing, fixture, longList, Profile } from "./profile.js";

const RELEASED = "robotsmith.draft";

test("a draft of version 1 opens with every value, and is copied once", async () => {
  const profile = new Profile({ [RELEASED]: fixture("draft.v1.json") });
  const { version: _, ...want } = JSON.parse(fixture("draft.v1.json"));
  const tab = await (await profile.open()).reload();
  assert.deepEqual(tab.values, { ...tab.values, ...want });
  assert.deepEqual(tab.names, ["My draft"]);
  assert.equal(profile.local.has(RELEASED), false);
});

for (const [store, fill] of Object.entries({
  "local storage": (profile) => profile.leaveRoom(0),
  IndexedDB: (profile) => Object.assign(profile, { largeWrites: "abort" }),
})) {
  test(`a draft of version 1 stays while ${store} has no room for its copy`, async () => {
    const profile = new Profile({ [RELEASED]: { version: 1, text: closing("/old/"), urls: longList("/page") } });
    fill(profile);
    const full = await profile.open();
    assert.equal(full.values.text, closing("/old/"));
    assert.notEqual(full.draft.refused.value, "");
    full.close();
    await profile.settle();
    assert.equal(profile.local.has(RELEASED), true);

    profile.leaveRoom(10_000);
    profile.largeWrites = "complete";
    const later = await (await profile.open()).reload();
    assert.equal(later.values.urls, longList("/page"));
    assert.deepEqual(later.names, ["My draft"]);
    assert.equal(profile.local.has(RELEASED), false);
  });
}

test("drafts of version 2 open with every value", async () => {
  const { local, large } = JSON.parse(fixture("drafts.v2.json"));
  const tab = await Object.assign(new Profile(local), { large: new Map(Object.entries(large)) }).open();
  assert.deepEqual(tab.names, ["Café", "Shared file"]);
  assert.deepEqual(tab.values, {
    text: "User-agent: *\r\nDisallow: /drafts/\r\n",
    baseline: closing("/old/"),
    example: "",
    leftovers: "",
    platform: "wordpress",
    url: "/drafts/one",
    urls: "From,To\n/a,/drafts/b\n",
    column: "To",
    agent: "bingbot",
    dialect: "rfc9309",
    expect: "",
    policy: "",
    site: "",
  });
});

test("a deleted draft of version 1 is restored, and one whose time is up is erased", async () => {
  const { local, large } = JSON.parse(fixture("deleted.v1.json"));
  const later = { "robotsmith.deleted.later": '{"version": 2, "name": "Later", "until": 1}' };
  const profile = Object.assign(new Profile({ ...local, ...later }), { large: new Map(Object.entries(large)) });
  const tab = await profile.open();
  const [kept, ...others] = tab.deleted.allDeleted();
  assert.deepEqual([kept.name, others.length], ["Café", 0]);
  await tab.draft.restoreDraft(kept);
  await profile.settle();
  assert.equal(tab.values.text, "User-agent: *\r\nDisallow: /drafts/\r\n");
  assert.equal(tab.values.site, "https://example.com/robots.txt example.com www.example.com");
  assert.equal(profile.large.size, 0);
  assert.equal(profile.local.has("robotsmith.deleted.later"), true);
});

test("drafts that cannot be read are named, and left as they are", async () => {
  const unreadable = {
    [RELEASED]: '{"version": 1, "text": "cut sh',
    "robotsmith.draft.unread": "set aside",
    "robotsmith.drafts.later": '{"version": 3, "name": "a", "values": {"text": "precious"}}',
    "robotsmith.drafts.nameless": '{"version": 2, "values": {"text": ""}}',
    "robotsmith.drafts.textless": '{"version": 2, "name": "a", "values": {}}',
    "robotsmith.drafts.number": '{"version": 2, "name": "a", "values": {"text": "", "url": 1}}',
    "robotsmith.drafts.null": "null",
  };
  const profile = new Profile(unreadable);
  const tab = await profile.open();
  const { message } = tab;
  await tab.add("Shop", { text: closing("/a/") });
  assert.deepEqual(tab.names, ["Shop"]);
  assert.ok(message.includes(Object.keys(unreadable).join(", ")), message);
  for (const [key, text] of Object.entries(unreadable)) assert.equal(profile.local.get(key), text);
});
