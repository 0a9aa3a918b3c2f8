package workbench

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

// BenchmarkKeystroke times the engine's share of a keystroke in the form, on a real file of some 600 rules.
func BenchmarkKeystroke(b *testing.B) {
	text := longRealFile(b)
	action := map[string]any{"do": "set-rule", "line": strings.Count(text[:strings.Index(text, "Disallow: /")], "\n") + 1, "value": "/typed"}
	for name, params := range map[string]any{"analyse": map[string]any{"text": text, "url": "/a", "action": action}, "review": text} {
		encoded, _ := json.Marshal(params)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if reply := Call(b.Context(), name, encoded); !strings.HasPrefix(string(reply[:9]), `{"result"`) {
					b.Fatalf("%s", reply)
				}
			}
		})
	}
}

// BenchmarkFix times a click on a fix, with its gate, on the same file.
func BenchmarkFix(b *testing.B) {
	text := longRealFile(b)
	at := strings.Index(text, "Disallow: /")
	action := map[string]any{"do": "fix", "line": strings.Count(text[:at], "\n") + 1, "kind": "misspelled-directive", "value": "Write Disallow: /typed/"}
	encoded, _ := json.Marshal(map[string]any{"text": text[:at] + "Disalow: /typed/\n" + text[at:], "url": "/a", "action": action})
	for b.Loop() {
		if reply := Call(b.Context(), "analyse", encoded); !strings.HasPrefix(string(reply[:9]), `{"result"`) {
			b.Fatalf("%s", reply)
		}
	}
}

func longRealFile(b *testing.B) (text string) {
	for _, file := range testenv.Must(b, testenv.Corpus) {
		if rules := strings.Count(strings.ToLower(file.Text), "allow:"); rules >= 600 && rules <= 650 && text == "" && strings.Contains(file.Text, "Disallow: /") {
			text = file.Text
		}
	}
	return text
}
