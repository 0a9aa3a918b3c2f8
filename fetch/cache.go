package fetch

import (
	"container/list"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	longestLife   = 24 * time.Hour      // RFC 9309 §2.4
	longestOutage = 30 * 24 * time.Hour // RFC 9309 §2.3.1.4
	retryAfter    = time.Minute         // how long an unreachable site is left alone
)

// entry is the latest result for one origin. It is immutable.
type entry struct {
	origin      string
	result      *Result
	expires     time.Time
	usableUntil time.Time // as the last good copy; zero if it is none
}

func (e *entry) isFresh() bool { return e != nil && time.Now().Before(e.expires) }

// size estimates the memory that the entry keeps: the text, its lines and the matcher.
func (e *entry) size() int {
	const overhead = 1 << 10
	if e.result.Robots == nil {
		return overhead
	}
	return overhead + 4*len(e.result.Robots.String())
}

// cache holds entries up to a size, and drops the least recently used.
type cache struct {
	mu       sync.Mutex
	byOrigin map[string]*list.Element
	recent   list.List // of *entry, the latest first
	size     int
}

func (c *cache) get(origin string) *entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.byOrigin[origin]
	if element == nil {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(*entry)
}

func (c *cache) put(e *entry, maxSize int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byOrigin == nil {
		c.byOrigin = map[string]*list.Element{}
	}
	if old := c.byOrigin[e.origin]; old != nil {
		c.remove(old)
	}
	c.byOrigin[e.origin] = c.recent.PushFront(e)
	c.size += e.size()
	for c.size > maxSize && c.recent.Len() > 1 {
		c.remove(c.recent.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	e := c.recent.Remove(element).(*entry)
	delete(c.byOrigin, e.origin)
	c.size -= e.size()
}

// lifetime returns how long an answer stays fresh (RFC 9111 §4.2).
func lifetime(header http.Header) time.Duration {
	_, noStore := directive(header, "no-store")
	if _, noCache := directive(header, "no-cache"); noStore || noCache {
		return 0
	}
	value, _ := directive(header, "max-age")
	maxAge, err := strconv.ParseUint(value, 10, 32)
	if err != nil {
		return longestLife
	}
	age, _ := strconv.ParseUint(header.Get("Age"), 10, 32)
	return min(longestLife, time.Duration(maxAge-min(age, maxAge))*time.Second)
}

// directive looks up one Cache-Control directive.
func directive(header http.Header, name string) (value string, found bool) {
	for part := range strings.SplitSeq(strings.Join(header.Values("Cache-Control"), ","), ",") {
		if key, value, _ := strings.Cut(strings.TrimSpace(part), "="); strings.EqualFold(key, name) {
			return strings.Trim(value, `"`), true
		}
	}
	return "", false
}
