// Package workbench answers the calls that the page makes: JSON in, JSON out. The
// local server and the WebAssembly build both call it, so they cannot disagree.
// The calls ship with the page and change with it; calls.js there describes them.
package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/robotsmith/robotsmith/internal/editing/edit"
	"github.com/robotsmith/robotsmith/internal/editing/policy"
	"github.com/robotsmith/robotsmith/internal/engine/crawler"
	"github.com/robotsmith/robotsmith/internal/engine/prove"
	"github.com/robotsmith/robotsmith/internal/face/share"
)

// Calls is some of the calls, by name. The static site has an engine for each set, as
// the linker leaves out what a set does not use.
type Calls map[string]call

// Call runs the named call, and returns {"result": …} or {"error": "…"}.
func (calls Calls) Call(ctx context.Context, name string, params []byte) []byte {
	c, ok := calls[name]
	if !ok {
		return Reply(nil, fmt.Errorf("unknown call %q", name))
	}
	if err := ctx.Err(); err != nil {
		return Reply(nil, err)
	}
	return Reply(c.run(ctx, params))
}

// errNotHeld makes the page send its files again.
var errNotHeld = errors.New("the engine does not hold this data")

// Reply encodes the outcome of a call.
func Reply(result any, err error) []byte {
	reply := map[string]any{"result": result}
	if err != nil {
		reply = map[string]any{"error": err.Error(), "isNotHeld": errors.Is(err, errNotHeld)}
	}
	data, err := json.Marshal(reply)
	if err != nil {
		return Reply(nil, err)
	}
	return data
}

// call is one thing that the page can ask.
type call struct {
	run    func(ctx context.Context, params []byte) (any, error)
	result reflect.Type
}

// Everyday returns the calls of the page's first load.
func Everyday() Calls {
	return Calls{
		"start":      typed(start),
		"crawlers":   typed(findCrawlers),
		"complete":   typed(complete),
		"analyse":    stoppable(analyse),
		"verdict":    stoppable(testURL),
		"review":     stoppable(review),
		"summary":    stoppable(sumUp),
		"testList":   stoppable(testList),
		"exportList": stoppable(exportList),
		"grid":       stoppable(grid),
		"changes":    stoppable(changes),
		"openFile":   typed(openFile),
		"saveFile":   typed(saveFile),
		"openList":   typed(openList),
		"pack":       typed(share.Pack),
		"unpack":     typed(unpack),
		"expect":     stoppable(newExpectations),
		"verify":     stoppable(verify),
	}
}

// Policies returns the calls that need a YAML parser.
func Policies() Calls {
	return Calls{"openPolicy": typed(openPolicy), "savePolicy": stoppable(savePolicy)}
}

// typed makes a call of a function that is soon done.
func typed[Params, Result any](run func(Params) (Result, error)) call {
	return stoppable(func(_ context.Context, params Params) (Result, error) { return run(params) })
}

// stoppable makes a call of a function that gives up once the page has abandoned it.
func stoppable[Params, Result any](run func(context.Context, Params) (Result, error)) call {
	return call{result: reflect.TypeFor[Result](), run: func(ctx context.Context, data []byte) (any, error) {
		var params Params
		if err := json.Unmarshal(data, &params); err != nil {
			return nil, err
		}
		result, err := run(ctx, params)
		return result, cmp.Or(ctx.Err(), err)
	}}
}

// newBudget gives proofs less than a command does, as someone is typing meanwhile.
func newBudget(ctx context.Context) *prove.Budget {
	return prove.NewBudget(pageSteps).Until(ctx)
}

const pageSteps = prove.DefaultSteps / 5

type startResult struct {
	Presets []*edit.Preset `json:"presets"`
}

func start(struct{}) (startResult, error) {
	return startResult{policy.Presets()}, nil
}

type crawlerRow struct {
	Token    string   `json:"token"`
	Operator string   `json:"operator"`
	Purpose  string   `json:"purpose"`
	Notes    []string `json:"notes"`
}

// findCrawlers lists the main crawlers first, unless the query names one exactly. After "@" it lists purposes.
func findCrawlers(query string) ([]crawlerRow, error) {
	var first, rest []crawlerRow
	for _, purpose := range crawler.Purposes() {
		if crawler.IsPurpose(query) && strings.HasPrefix(purpose, strings.ToLower(query)) {
			first = append(first, crawlerRow{purpose, fmt.Sprintf("All %d crawlers", len(crawler.Members(purpose))), purpose[1:], []string{}})
		}
	}
	exact := crawler.Lookup(query)
	for _, c := range crawler.Find(query) {
		row := crawlerRow{c.Token, c.Operator, c.Purpose, append([]string{}, c.Notes()...)}
		if c.Main || c == exact {
			first = append(first, row)
		} else {
			rest = append(rest, row)
		}
	}
	return append(append([]crawlerRow{}, first...), rest...), nil
}
