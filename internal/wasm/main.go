//go:build js && wasm

// The engine for the static site: it gives the page's worker one function, robotsmithCall.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/robotsmith/robotsmith/internal/workbench"
)

func main() {
	// The heap is small and there is one thread, so each collection is a pause in typing.
	debug.SetGCPercent(400)
	js.Global().Set("robotsmithCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(workbench.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
