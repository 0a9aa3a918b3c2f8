package download

import (
	"cmp"
	"net/http"
)

// Validators identify one version of a file (RFC 9110 §8.8). The zero value identifies none.
type Validators struct {
	URL                string // that gave the file, after any redirects
	ETag, LastModified string
}

// Validators returns those of a served file. It has none in the second of its last change:
// servers make both from that time, and so could give the same for a second change (RFC 9110 §8.8.2.2).
func (r *Response) Validators() Validators {
	v := Validators{r.FinalURL(), r.Header.Get("ETag"), r.Header.Get("Last-Modified")}
	modified, _ := http.ParseTime(v.LastModified)
	date, err := http.ParseTime(r.Header.Get("Date"))
	if r.File() == nil || v.ETag+v.LastModified == "" || err == nil && !modified.Before(date) {
		return Validators{}
	}
	return v
}

// Conditional returns a client that asks for the file only if it is no longer this version.
// No other address is sent the validators, as they may happen to fit another file.
func (v Validators) Conditional(client *http.Client) *http.Client {
	conditional, next := *client, cmp.Or(client.Transport, http.DefaultTransport)
	conditional.Transport = TransportFunc(func(request *http.Request) (*http.Response, error) {
		if request.URL.String() != v.URL {
			return next.RoundTrip(request)
		}
		request = request.Clone(request.Context())
		// A date alone would miss a rollback to an older file, so the tag is preferred.
		if v.ETag != "" {
			request.Header.Set("If-None-Match", v.ETag)
		} else {
			request.Header.Set("If-Modified-Since", v.LastModified)
		}
		return next.RoundTrip(request)
	})
	return &conditional
}

// Confirm reports whether the answer to a conditional request says that the file is still this version.
func (v Validators) Confirm(r *Response) bool {
	return r.Status == http.StatusNotModified && r.FinalURL() == v.URL
}
