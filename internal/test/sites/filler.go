package sites

import (
	"bytes"
	"hash/fnv"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
)

var vocabulary = strings.Fields(`autumn barn basket beech bench border branch bread bridge brook candle canvas cellar
	chalk clay cloth copper cottage craft dawn evening feather fence field flint forest frost garden gate grain harbour
	harvest hearth hedge hill honey island kettle kitchen ladder lantern leather linen market meadow mill morning moss
	orchard path pebble pine pond rain river roof rope saddle season shore slate spring stone summer thread timber
	valley village weather willow window winter wool workshop brings carries covers follows holds keeps makes needs
	shapes shelters warms bright careful dry early fine gentle heavy light narrow old plain quiet rough smooth sturdy`)

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// prose returns sentences that are always the same for one subject, and unlike those for any other.
func prose(subject string, sentences int) string {
	random := rand.New(rand.NewPCG(hashOf(subject), 0))
	var all []string
	for range sentences {
		words := make([]string, 8+random.IntN(8))
		for i := range words {
			words[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		all = append(all, capital(strings.Join(words, " "))+".")
	}
	return strings.Join(all, " ")
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// picture returns a black PNG.
func picture(width, height int) []byte {
	var file bytes.Buffer
	png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.Bytes()
}
