package share

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"os"
	"strings"
	"testing"
)

var version1 = State{
	Text: "# Café\r\nUser-agent: *\r\nDisallow: /shared/\r\n", URL: "/shared/page", URLs: "From,To\n/shared/a,/b\n",
	Column: "From", Agent: "GPTBot", Dialect: "google",
}

func TestVersion1LinkStillOpens(t *testing.T) {
	fragment, err := os.ReadFile("testdata/v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Unpack(strings.TrimSpace(string(fragment))); got != version1 || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	whole, _ := Pack(version1)
	var bomb bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	w.Write(make([]byte, 64<<20))
	w.Close()
	for fragment, want := range map[string]error{
		whole:                                 nil,
		whole[:len(whole)-10]:                 errDamaged,
		"v2." + whole[3:]:                     errVersion,
		prefix + strings.Repeat("A", maxLink): errTooLarge,
		prefix + base64.RawURLEncoding.EncodeToString(bomb.Bytes()): errTooLarge,
	} {
		if _, err := Unpack(fragment); err != want {
			t.Errorf("%.20s gives %v, want %v", fragment, err, want)
		}
	}
	if _, err := Pack(State{URLs: strings.Repeat("a", 17<<20)}); err != errTooLarge {
		t.Errorf("packing too much gives %v", err)
	}
}
