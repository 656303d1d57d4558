package forge

import "net/http"

// cache keeps the answers that have an ETag, by their URL. A nil one keeps nothing.
type cache struct{ recent, older map[string]*cached }

type cached struct {
	header http.Header
	body   []byte
}

// conditional returns an api whose GETs ask only for what has changed. Callers see no difference,
// but it is not safe for concurrent use, and its owner must call cache.sweep between rounds.
func (a *api) conditional() *api {
	c := *a
	c.cache = &cache{recent: map[string]*cached{}}
	return &c
}

// sweep forgets what was not asked for since the sweep before.
func (c *cache) sweep() { c.recent, c.older = map[string]*cached{}, c.recent }

// condition makes a request conditional if its last answer is known, and returns that.
func (c *cache) condition(request *http.Request) *cached {
	if c == nil || request.Method != http.MethodGet {
		return nil
	}
	key := request.URL.String()
	if c.recent[key] == nil {
		c.recent[key] = c.older[key]
	}
	known := c.recent[key]
	if known != nil {
		request.Header.Set("If-None-Match", known.header.Get("ETag"))
	}
	return known
}

func (c *cache) keep(request *http.Request, answer *cached) {
	if c != nil && request.Method == http.MethodGet && answer.header.Get("ETag") != "" {
		c.recent[request.URL.String()] = answer
	}
}
