package workbench

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOpeningASitemap(t *testing.T) {
	const entry = `<url><loc>https://e.example/en</loc><x:link rel="alternate" hreflang="de" href="https://e.example/de"/></url>`
	list, err := openList(upload{Data: []byte("<urlset>" + entry + "</urlset>")})
	if err != nil || list.URLs != "https://e.example/en\nhttps://e.example/de\n" {
		t.Errorf("got %+v, %v", list, err)
	}
	list, err = openList(upload{Data: []byte("<urlset>" + entry + "</url>" + entry + "</urlset>")})
	if err != nil || list.URLs != "" || !strings.Contains(list.Problem, "not well formed") {
		t.Errorf("a stray end tag gives %+v, %v", list, err)
	}
}

func TestGzipChangesNoList(t *testing.T) {
	for _, text := range []string{
		"https://e.example/a\n/b\n",
		"Page,Clicks\nhttps://e.example/a,3\n",
		"<urlset><url><loc>https://e.example/a</loc></url></urlset>",
	} {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		w.Write([]byte(text))
		w.Close()
		want, _ := openList(upload{Data: []byte(text)})
		if got, err := openList(upload{Data: packed.Bytes()}); err != nil || got != want || !got.IsList {
			t.Errorf("%q gives %+v, %v, want %+v", text, got, err, want)
		}
		cut, err := openList(upload{Data: packed.Bytes()[:packed.Len()-4]})
		if err != nil || cut.URLs != "" || cut.Problem == "" || !cut.IsList {
			t.Errorf("%q, cut short, gives %+v, %v", text, cut, err)
		}
	}
}

func TestNoPictureOpensAsAList(t *testing.T) {
	for _, seed := range []byte{0, 15} { // the second PNG has a line that looks like a path
		picture := image.NewGray(image.Rect(0, 0, 10+15*int(seed), 200))
		rand.NewChaCha8([32]byte{seed}).Read(picture.Pix)
		var asPNG, asJPEG, asGIF bytes.Buffer
		if err := errors.Join(png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil), gif.Encode(&asGIF, picture.SubImage(image.Rect(0, 0, 40, 40)), nil)); err != nil {
			t.Fatal(err)
		}
		for name, data := range map[string][]byte{"PNG": asPNG.Bytes(), "JPEG": asJPEG.Bytes(), "GIF": asGIF.Bytes(), "SVG": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)} {
			if list, err := openList(upload{Data: data}); err != nil || list.Problem == "" || list.URLs != "" {
				t.Errorf("%s %d opens as %.20q, %v", name, seed, list.URLs, err)
			}
		}
	}
}
