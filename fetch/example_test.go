package fetch_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/robotsmith/robotsmith/fetch"
)

func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "User-agent: ExampleBot\nDisallow: /drafts/\n")
	}))
	defer site.Close()

	robots := &fetch.Client{UserAgent: "ExampleBot/1.0 (+https://example.com/bot)"}
	for _, path := range []string{"/drafts/one", "/about"} {
		ok, err := robots.Allowed(context.Background(), site.URL+path)
		fmt.Println(path, ok, err)
	}
	// Output:
	// /drafts/one false <nil>
	// /about true <nil>
}
