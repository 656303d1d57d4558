// Package authors is the record of who changed a contract. The webhook writes
// it, from the stored contract and the authenticated user alone.
package authors

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Version of the stored format.
const Version = 1

const (
	maxAuthors = 32
	maxUser    = 1024
)

// List holds the latest distinct authors of a contract. The last one wrote the current spec.
type List struct {
	Version int      `json:"version"`
	Authors []Author `json:"authors"`
	// Truncated is set once an earlier author has had to make room.
	Truncated bool `json:"truncated,omitempty"`
}

// Author is a user's last change to the spec.
type Author struct {
	User       string    `json:"user"`
	Generation int64     `json:"generation"`
	Time       time.Time `json:"time"`
}

// Of reads the list in a contract's annotations. It is empty if there is none that can be read.
func Of(annotations map[string]string) List {
	var l List
	if json.Unmarshal([]byte(annotations[v1alpha1.AnnotationAuthors]), &l) != nil || l.Version != Version {
		return List{Version: Version}
	}
	return l
}

// With adds a change. Each user appears once, so a busy GitOps tool crowds nobody out.
func (l List) With(user string, generation int64, now time.Time) List {
	author := Author{User: text.Line(user, maxUser), Generation: generation, Time: now.UTC().Truncate(time.Second)}
	others := slices.DeleteFunc(slices.Clone(l.Authors), func(a Author) bool { return a.User == author.User })
	if len(others) >= maxAuthors {
		others, l.Truncated = others[len(others)-maxAuthors+1:], true
	}
	l.Authors = slices.Concat(others, []Author{author})
	return l
}

// Users returns the authors' names, in order.
func (l List) Users() []string {
	var users []string
	for _, a := range l.Authors {
		users = append(users, a.User)
	}
	return users
}

// String returns the list as it is stored.
func (l List) String() string {
	data, err := json.Marshal(l)
	if err != nil {
		panic(err) // only a time beyond the year 9999 fails
	}
	return string(data)
}
