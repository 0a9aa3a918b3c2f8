// Package input opens the lists, sitemaps and logs that users bring. It unpacks and recognises
// each once, and writes into a ledger what became of every record.
package input
