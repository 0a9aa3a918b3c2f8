package download

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"

	"github.com/robotsmith/robotsmith/internal/engine/weburl"
)

// Login holds the headers and passwords that let a user into the sites that they typed.
// Its zero value is empty. Once its headers are added, it is safe for concurrent use.
type Login struct {
	header  http.Header
	origins sync.Map // each admitted origin's Authorization header, or ""
}

// ownHeaders are those that a user's value would turn into a wrong result, or give to a proxy.
var ownHeaders = []string{"Accept-Encoding", "Host", "Proxy-Authorization", "User-Agent"}

// AddHeader adds a header that is typed as "NAME: VALUE". Its error never shows the value.
func (l *Login) AddHeader(flag string) error {
	name, value, hasColon := strings.Cut(flag, ":")
	name, value = http.CanonicalHeaderKey(weburl.Trim(name)), weburl.Trim(value)
	switch {
	case !hasColon || !httpguts.ValidHeaderFieldName(name):
		return errors.New("--header must be written as 'NAME: VALUE'")
	case value == "":
		return errors.New("--header has no value after its colon: is a variable empty?")
	case !httpguts.ValidHeaderFieldValue(value):
		return errors.New("--header has a line break or a control character in its value")
	case slices.Contains(ownHeaders, name):
		return fmt.Errorf("--header cannot set %s", name)
	}
	if l.header == nil {
		l.header = http.Header{}
	}
	l.header.Add(name, value)
	return nil
}

// Admit lets the headers go to a typed address's origin, with any user and password in that
// address. It returns the address without them, even if it is not valid. An address
// without a scheme admits https alone, so that no secret travels in the clear unasked.
func (l *Login) Admit(address string) (clean string) {
	clean, credentials := weburl.CutCredentials(address)
	origin, err := weburl.Site(clean)
	switch {
	case err != nil:
	case credentials == "":
		l.origins.LoadOrStore(origin, "")
	default:
		user, password, _ := strings.Cut(credentials, ":")
		l.origins.Store(origin, "Basic "+base64.StdEncoding.EncodeToString([]byte(unescape(user)+":"+unescape(password))))
	}
	return clean
}

// unescape takes text that is not percent-encoded, such as "100%", as it is.
func unescape(text string) string {
	plain, _ := url.PathUnescape(text)
	return cmp.Or(plain, text)
}

// headerFor returns what is added to a request for the address.
func (l *Login) headerFor(address string) http.Header {
	origin, _ := weburl.Origin(address)
	authorization, isAdmitted := l.origins.Load(origin)
	if !isAdmitted {
		return nil
	}
	header := http.Header{}
	maps.Copy(header, l.header)
	if authorization != "" {
		header.Set("Authorization", authorization.(string))
	}
	return header
}

// Covers reports whether requests for an address carry any of the user's headers or passwords.
func (l *Login) Covers(address string) bool { return len(l.headerFor(address)) > 0 }

// Client returns a client that logs in to the admitted origins, now or later, and to no other.
func (l *Login) Client(client *http.Client) *http.Client {
	loggedIn, next := *client, cmp.Or(client.Transport, http.DefaultTransport)
	loggedIn.Transport = TransportFunc(func(r *http.Request) (*http.Response, error) { return next.RoundTrip(l.signIn(r)) })
	return &loggedIn
}

// loginUse is what became of the user's credentials in a chain of requests.
type loginUse uint8

const (
	noLogin       loginUse = iota
	loginSent              // with the last request
	loginWithheld          // from the last request, which went to another origin than the typed one
)

// loginUseKey holds a *loginUse in the context of a request for a robots.txt.
type loginUseKey struct{}

// signIn returns the request with its origin's credentials. It works below the client,
// which would copy a request's headers to its redirects.
func (l *Login) signIn(request *http.Request) *http.Request {
	header := l.headerFor(request.URL.String())
	if use, ok := request.Context().Value(loginUseKey{}).(*loginUse); ok {
		if len(header) > 0 {
			*use = loginSent
		} else if *use == loginSent || len(l.headerFor("https://"+request.URL.Host)) > 0 {
			*use = loginWithheld
		}
	}
	if len(header) > 0 {
		request = request.Clone(request.Context())
		maps.Copy(request.Header, header)
	}
	return request
}

// ErrLogin is a 401 or 403 for a user who gave credentials.
var ErrLogin = errors.New("the login failed")

// Unanswered returns an error if nothing is known of the site's file: there was no answer,
// a CDN answered with a challenge, or the user's credentials did not let the request in.
func (r *Response) Unanswered() error {
	switch {
	case r.Err != nil:
		return fmt.Errorf("%s gives no answer (%w), so its rules are not known", r.URL, Explain(r.Err))
	case IsChallenge(r.Header):
		return fmt.Errorf("%s: %w, so its rules are not known", r.URL, ErrChallenged)
	case r.login == noLogin, r.Status != http.StatusUnauthorized && r.Status != http.StatusForbidden:
		return nil
	case r.login == loginWithheld:
		origin, _ := weburl.Origin(r.FinalURL())
		return fmt.Errorf("%s: %w (status %d), as credentials go only to the address that was typed, and not to %s, so its rules are not known", r.URL, ErrLogin, r.Status, origin)
	}
	return fmt.Errorf("%s: %w (status %d), so its rules are not known", r.URL, ErrLogin, r.Status)
}
