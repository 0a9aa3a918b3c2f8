package policy

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/robotsmith/robotsmith/internal/engine/compose"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
	"github.com/robotsmith/robotsmith/schema"
)

type object = map[string]any

// schemaWalk tries each shape of value, and each key, wherever the parser or the schema takes one.
type schemaWalk struct {
	*testing.T
	schema *jsonschema.Schema
	keys   []string
}

// accepts reports whether either takes a policy, and fails unless both or neither do.
func (w schemaWalk) accepts(policy any) bool {
	source, _ := json.Marshal(policy)
	_, parseErr := Parse(source)
	schemaErr := w.schema.Validate(policy)
	if (parseErr == nil) != (schemaErr == nil) {
		w.Errorf("%s: the parser says %v, the schema %.60v", source, parseErr, schemaErr)
	}
	return parseErr == nil || schemaErr == nil
}

// examples holds a good value for the keys that do not take any word, and needs what an item cannot lack.
var (
	examples = object{
		"presets": "hugo", "sitemaps": "https://example.com/s.xml", "records": "Host: a", "crawl-delay": "2.5", "inherit": "false",
		"groups": object{"agents": "a"}, "expect": object{"allow": "/"}, "environments": object{},
	}
	needs = map[string]object{"groups": {"agents": "a"}, "expect": {"allow": "/"}}
)

func example(key string) any {
	if value, ok := examples[key]; ok {
		return value
	}
	return "word"
}

// mapping walks the mapping that place puts into a policy.
func (w schemaWalk) mapping(base object, place func(any) any) {
	for _, key := range w.keys {
		with := func(value any) any {
			fields := object{}
			maps.Copy(fields, base)
			fields[key] = value
			return place(fields)
		}
		if w.accepts(with(example(key))) {
			w.value(key, with)
		}
	}
}

func (w schemaWalk) value(key string, place func(any) any) {
	good := example(key)
	for _, value := range []any{good, nil, true, 8, object{}, []any{}} {
		w.accepts(place(value))
		w.accepts(place([]any{value}))
	}
	if key == "environments" {
		w.value("name", func(layer any) any { return place(object{"name": layer}) })
		return
	}
	w.mapping(needs[key], place)
	w.mapping(needs[key], func(item any) any { return place([]any{item, good}) })
}

func TestThePrintedSchemaTakesEveryVersion(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	document, _ := jsonschema.UnmarshalJSON(strings.NewReader(schema.Policy()))
	compiler.AddResource("printed.json", document)
	w := schemaWalk{T: t, schema: compiler.MustCompile("printed.json")}
	for v := range latestVersion + 2 {
		w.accepts(object{"version": int(v), "presets": "hugo"})
	}
}

func TestSchemaEqualsTheParser(t *testing.T) {
	if testing.Short() {
		t.Skip("trying every key in every place takes seconds")
	}
	for v := firstVersion; v <= latestVersion; v++ {
		path := filepath.Join(testenv.Root(), "schema", fmt.Sprintf("policy.v%d.json", v))
		w := schemaWalk{t, jsonschema.NewCompiler().MustCompile(path), slices.Clone(compose.Intents)}
		// Whatever is spelled like a key in the schema or in the parser's source may be one.
		sources := read(t, path) + read(t, "policy.go") + read(t, "comment.go") + read(t, "expect.go")
		for _, found := range regexp.MustCompile(`"([a-z-]+)"[:\]]`).FindAllStringSubmatch(sources, -1) {
			w.keys = append(w.keys, found[1])
		}
		w.keys = slices.DeleteFunc(compose.Unique(w.keys), func(key string) bool { return key == "version" })
		w.mapping(object{"version": int(v)}, func(policy any) any { return policy })
		w.mapping(object{"allow-urls": "a.csv"}, func(item any) any { return object{"version": int(v), "expect": item} })
		w.value("allow-urls", func(list any) any { return object{"version": int(v), "expect": object{"allow-urls": list}} })
		w.accepts(object{"version": int(latestVersion) + 1})
		for _, name := range append(PresetNames(), "none") {
			w.accepts(object{"presets": name})
		}
	}
}
