// The page's own types. Those of the engine's calls are generated, in calls.js.

/** @import * as Engine from "./calls.js" */

/**
 * The page gives each row of the form the id of its line.
 * @typedef {Engine.FormField & {id: number}} Field
 * @typedef {Engine.EditIntent & {id: number}} Intent
 * @typedef {Omit<Engine.FormGroup, "agents" | "rules" | "intents"> & {id: number, agents: Field[], rules: Field[], intents: Intent[]}} Group
 * @typedef {Omit<Engine.FormView, "groups" | "sitemaps"> & {groups: Group[], sitemaps: Field[]}} Form
 * @typedef {Omit<Engine.Analysis, "form"> & {form: Form}} Analysis
 */

/** @typedef {{text: string, ids: number[]}} Doc a text, and the id of each of its lines */

/**
 * @typedef {object} Action
 * @property {string} do
 * @property {number} [id] of the target, which becomes a line number when the action is sent
 * @property {Action} [orElse] writes the value as a new line, if the file has none with that id
 * @property {number} [newRow] the id for the line that is written
 * @property {number} [newGroup] the id for that line's group
 * @property {string | Promise<string>} [value]
 * @property {string} [kind]
 * @property {boolean} [on]
 * @property {boolean} [confirmed]
 * @property {(doc: Doc) => object} [proposal] gives it with the numbers that its lines have when the action is sent
 */

/** @typedef {import("preact").ComponentChildren} View */

export {};
