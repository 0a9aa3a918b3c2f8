package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// suggestions times suggest on a faceted shop, of which the carts and the sorted pages are unwanted.
func (b *bench) suggestions() {
	locales, sections := strings.Fields("en de fr"), strings.Fields("c p cart help")
	queries := []string{"", "?sort=price", "?colour=red", "?size=9&sort=name", "?brand=x&page=2"}
	header("`suggest`", "Measured", "Target")
	for _, count := range []int{100_000, 1_000_000} {
		list := func(name string) string {
			return b.write(name, func(w io.Writer) {
				for i := range count {
					url := fmt.Sprintf("/%s/%s/item-%d%s\n", locales[i%3], sections[i%4], i, queries[i%5])
					isUnwanted := strings.Contains(url, "/cart/") || strings.Contains(url, "sort=")
					if isUnwanted == (name == "block.txt") {
						io.WriteString(w, site+url)
					}
				}
			})
		}
		took, peak := b.run(1, 0, "suggest", "--keep", list("keep.txt"), "--block", list("block.txt"))
		row(fmt.Sprintf("%d URLs", count), fmt.Sprintf("%s, %.0f MB", duration(took), peak), fmt.Sprintf("%d s", count/50_000))
	}
	b.suggestionsFromLogs()
}

// suggestionsFromLogs times suggest on logs in which next to no URL comes twice.
func (b *bench) suggestionsFromLogs() {
	const line = `192.0.2.1 - - [02/Dec/2026:09:00:00 +0000] "GET %s HTTP/1.1" 200 5120 "-" "Googlebot/2.1"` + "\n"
	facets := strings.Fields("colour size brand price material rating style sort view stock")
	keep := b.writeText("keep.txt", "/\n/c/1/\n")
	for _, hasOwn := range []bool{false, true} {
		for _, count := range []int{1_000_000, 10_000_000} {
			name, target := "faceted lines", "10 s, 300 MB"
			if count > 1_000_000 {
				target = "twice the memory of a million"
			}
			if hasOwn {
				name = "lines that each have their own parameter"
			}
			log := b.write("access.log", func(w io.Writer) {
				random := rand.New(rand.NewPCG(1, 2))
				for i := range count {
					url := fmt.Appendf(nil, "/c/%d/", random.IntN(500))
					for j, f := range random.Perm(len(facets))[:1+random.IntN(4)] {
						url = fmt.Appendf(url, "%c%s=%d", "?&"[min(j, 1)], facets[f], random.IntN(50))
					}
					if hasOwn {
						url = fmt.Appendf(url, "&p%d=1", i)
					}
					fmt.Fprintf(w, line, url)
				}
			})
			took, peak := b.run(1, 0, "suggest", "--keep", keep, "--logs", log)
			row(fmt.Sprintf("`--logs`, %d %s", count, name), fmt.Sprintf("%s, %.0f MB", duration(took), peak), target)
		}
	}
}
