// Package internal carries the product's source, so that an installed binary can
// build the engine as WebAssembly without the checkout.
package internal

import "embed"

// Source holds the layers that the engine is built from, and the faces that wrap it.
//
//go:embed engine editing input job face/handout face/share face/sheet face/wasm face/workbench
var Source embed.FS
