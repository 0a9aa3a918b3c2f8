package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Made-up inputs come from fixed seeds.

func words(count int) []string {
	random := rand.New(rand.NewPCG(93, 9))
	all := make([]string, count)
	for i := range all {
		word := make([]byte, 5+random.IntN(6))
		for j := range word {
			word[j] = byte('a' + random.IntN(26))
		}
		all[i] = string(word)
	}
	return all
}

var vocabulary = words(40_000)

// rules writes a * group that takes each shape in turn, until it has count rules or size bytes.
func rules(count, size int, shapes ...string) string {
	var text strings.Builder
	text.WriteString("User-agent: *\n")
	for i := 0; i < count && text.Len() < size-40; i++ {
		fmt.Fprintf(&text, shapes[i%len(shapes)]+"\n", vocabulary[i])
	}
	return text.String()
}

func wildcardRules() string {
	return rules(len(vocabulary), 500<<10, "Disallow: /*%s=", "Disallow: /*/%s/*.pdf$")
}

func mixedRules(count int) string {
	return rules(count, 1<<30, "Disallow: /%s/", "Disallow: /*%s=", "Allow: /%s/public", "Disallow: /*/%s/*.pdf$", "Disallow: /%s/*/edit")
}

// paths returns a source of paths made of the first words of the vocabulary, as the rules are.
func paths(words int) func() string {
	random := rand.New(rand.NewPCG(20, 26))
	word := func() string { return vocabulary[random.IntN(words)] }
	return func() string {
		switch path := "/" + word() + "/" + word() + "/" + word(); random.IntN(4) {
		case 0:
			return path + "?" + word() + "=1"
		case 1:
			return path + ".pdf"
		default:
			return path
		}
	}
}

// write makes an input file, and returns its path.
func (b *bench) write(name string, fill func(io.Writer)) string {
	path := filepath.Join(b.dir, name)
	file := must(os.Create(path))
	defer file.Close()
	w := bufio.NewWriter(file)
	fill(w)
	must(0, w.Flush())
	return path
}

func (b *bench) writeText(name, text string) string {
	return b.write(name, func(w io.Writer) { io.WriteString(w, text) })
}
