package audit

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/robotsmith/robotsmith/internal/download"
	"github.com/robotsmith/robotsmith/internal/guard"
	"github.com/robotsmith/robotsmith/internal/syntax"
	"github.com/robotsmith/robotsmith/internal/urllist"
)

// RobotsURL returns the address of the robots.txt of a site, which may be typed without its scheme.
func RobotsURL(site string) (string, error) {
	site = strings.TrimSpace(site)
	if u, err := urllist.Parse(site); err == nil && u.Host != "" && !strings.Contains(site, "://") {
		site = "https://" + u.Host
	}
	origin, err := download.Origin(site)
	return origin + "/robots.txt", err
}

// robotsTimeout bounds the request for the file itself.
const robotsTimeout = 30 * time.Second

// Robots gets a robots.txt. It fails only for what says nothing about the site: a
// refused address, a file past the size limit, or the end of ctx.
func Robots(ctx context.Context, client *http.Client, userAgent, address string) (*download.Response, error) {
	limited, cancel := context.WithTimeout(ctx, robotsTimeout)
	defer cancel()
	response := download.Get(limited, client, userAgent, address, syntax.MaxSize)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(response.Err, guard.ErrPrivate):
		return nil, fmt.Errorf("%s: %w", address, response.Err)
	case len(response.Body) > syntax.MaxSize:
		return nil, fmt.Errorf("%s: %w", address, syntax.ErrTooLarge)
	}
	return response, nil
}
