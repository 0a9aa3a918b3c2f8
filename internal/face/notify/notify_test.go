package notify

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/robotsmith/robotsmith/internal/job/watch"
	"github.com/robotsmith/robotsmith/internal/test/testenv"
)

func TestASitesTextIsNoMentionOrLink(t *testing.T) {
	pieces := []string{"<!channel>", "<@U1>", "@here", "@", "<", ">", "https:", "//", "/", "evil", ".", "com", "```", "`", "\n", "[a]", "(b)", "&lt;", "&", " "}
	live := regexp.MustCompile("[<>@`]|://|\\]\\(|\\.[a-z]|&lt")
	testenv.Check(t, 500, func(t *rapid.T) {
		hostile := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		parts := strings.Split(text([]*watch.Record{{Site: "https://a.test", Event: watch.Changed, Summary: hostile, Details: []string{hostile}}}), "```")
		if len(parts) != 3 || live.MatchString(parts[1]) {
			t.Fatalf("%q", parts)
		}
	})
}

func TestAMessageIsBoundedAndCountsTheRest(t *testing.T) {
	var records []*watch.Record
	for i := range 5000 {
		long := strings.Repeat("/path", 40)
		records = append(records, &watch.Record{Site: fmt.Sprintf("https://%d.test", i), Event: watch.Changed, Summary: long, Details: strings.Fields(strings.Repeat(long+" ", 60))})
	}
	m := newMessage(records)
	rest := fmt.Sprintf("And %d more records", len(records)-strings.Count(m.Text, "` changed"))
	if len(m.Text) > 16_000 || !strings.Contains(m.Text, rest) || len(m.Sites)+m.More != len(records) {
		t.Errorf("%d sites, %d more, and %d bytes that end %s", len(m.Sites), m.More, len(m.Text), m.Text[len(m.Text)-100:])
	}
}

func TestNoErrorHoldsTheAddress(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	for _, address := range []string{gone.URL + "/s3cret", "s3cret", "http://s3cret/%zz", "ftp://s3cret"} {
		hook, err := NewHook(address)
		if err == nil {
			err = hook.Post(t.Context(), &http.Client{Transport: &http.Transport{}}, "test", nil)
		}
		if err == nil || strings.Contains(err.Error(), "s3cret") || strings.Contains(err.Error(), "127.") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
