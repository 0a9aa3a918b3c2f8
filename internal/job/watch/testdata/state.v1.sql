-- A state of version 1, as the sqlite3 shell dumps it. It must never be changed.
PRAGMA application_id = 1381190999;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE files (
  sha256 BLOB PRIMARY KEY,
  body   BLOB NOT NULL
);
INSERT INTO files VALUES(X'f26c1148a87f1114697fc794684d6aac2201aa146b8661249c3709ddf01253ef',X'557365722d6167656e743a202a0a446973616c6c6f773a202f610a');
INSERT INTO files VALUES(X'331ea9090db0c9f6f597bd9840fd5b171830f6e0b3ba1cb24dfa91f0c95aedc1',X'557365722d6167656e743a202a0a446973616c6c6f773a202f0a');
CREATE TABLE versions (
  site    TEXT    NOT NULL,
  version INTEGER NOT NULL,
  time    INTEGER NOT NULL,
  status  INTEGER NOT NULL,
  event   TEXT    NOT NULL,
  summary TEXT    NOT NULL,
  sha256  BLOB REFERENCES files,
  PRIMARY KEY (site, version)
) WITHOUT ROWID;
INSERT INTO versions VALUES('http://127.0.0.1:18309',1,1798289535,200,'new','',X'f26c1148a87f1114697fc794684d6aac2201aa146b8661249c3709ddf01253ef');
INSERT INTO versions VALUES('http://127.0.0.1:18309',2,1798289535,200,'changed','Googlebot and all crawlers without a group of their own (*) are now blocked entirely. The home page is closed to Googlebot and bingbot.',X'331ea9090db0c9f6f597bd9840fd5b171830f6e0b3ba1cb24dfa91f0c95aedc1');
CREATE TABLE sites (
  site          TEXT PRIMARY KEY,
  latest        INTEGER NOT NULL,
  good          INTEGER NOT NULL,
  earlier       INTEGER NOT NULL,
  turns         INTEGER NOT NULL,
  steady        INTEGER NOT NULL,
  fault         TEXT    NOT NULL,
  failing       TEXT    NOT NULL,
  changed       INTEGER NOT NULL,
  downloaded    INTEGER NOT NULL,
  final_url     TEXT    NOT NULL,
  etag          TEXT    NOT NULL,
  last_modified TEXT    NOT NULL
) WITHOUT ROWID;
INSERT INTO sites VALUES('http://127.0.0.1:18309',2,2,1,0,0,'','',1798289535,0,'','','');
CREATE TABLE outbox (
  id      INTEGER PRIMARY KEY,
  channel TEXT NOT NULL,
  record  TEXT NOT NULL
);
INSERT INTO outbox VALUES(2,'notify','{"site":"http://127.0.0.1:18309","event":"changed","status":200,"closed":["Googlebot","Google-Extended","bingbot","Applebot","YandexBot","Baiduspider","DuckDuckBot","GPTBot","OAI-SearchBot","ChatGPT-User","ClaudeBot","Claude-SearchBot","PerplexityBot","meta-externalagent","CCBot","AhrefsBot","SemrushBot","MJ12bot"],"state":"ok","news":true,"version":2,"time":"2026-12-26T12:52:15Z","last_change":"2026-12-26T12:52:15Z","summary":"Googlebot and all crawlers without a group of their own (*) are now blocked entirely. The home page is closed to Googlebot and bingbot.","details":["Googlebot and all crawlers without a group of their own (*) are now blocked entirely","  /… (line 2), such as /","New warning on line 2 [blocks-everything]: This closes the whole site to Googlebot, bingbot and every crawler without a group of its own, so its pages drop out of their search results. Unless that is meant, as on a staging site, remove the rule or narrow it."],"compared_with":1,"loses":true,"warnings":[{"check":"blocks-everything","severity":"warning","line":2,"message":"This closes the whole site to Googlebot, bingbot and every crawler without a group of its own, so its pages drop out of their search results. Unless that is meant, as on a staging site, remove the rule or narrow it."}]}');
COMMIT;
