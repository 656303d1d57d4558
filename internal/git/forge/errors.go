package forge

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// These are the errors that a retry would only repeat. Any other may pass.
var (
	// ErrAccess is for credentials that are malformed, wrong, expired or short of a permission.
	ErrAccess = errors.New("the forge denies access")
	// ErrNotFound is for what is missing, has moved, or is hidden from these credentials.
	ErrNotFound = errors.New("not found on the forge")
	// ErrRefused is for a request or a configuration that is wrong in itself.
	ErrRefused = errors.New("the forge refuses the request")
	// ErrForeignIssue is for a URL that is not that of an issue of the client's repository.
	ErrForeignIssue = errors.New("not an issue of this repository")
)

// RateLimited is the error when the forge asks for a longer wait than the client
// has patience or its context has time for. Find it as a *RateLimited.
type RateLimited struct {
	// Until is when to come back.
	Until time.Time
}

func (e *RateLimited) Error() string {
	return "the forge's rate limit is used up until " + e.Until.UTC().Format(time.RFC3339)
}

// lasting is one of the sentinel errors, in words of its own.
type lasting struct {
	kind    error
	message string
}

func (e *lasting) Error() string { return e.message }
func (e *lasting) Unwrap() error { return e.kind }

// answerError is an answer other than success.
type answerError struct {
	request string
	status  int
	// message is the forge's, as one printable line.
	message string
}

func (e *answerError) Error() string {
	s := fmt.Sprintf("%s: %d %s", e.request, e.status, http.StatusText(e.status))
	if e.message != "" {
		s += ": " + e.message
	}
	switch {
	case e.moved():
		s += "; redirects are not followed, so if the repository has moved, use its new URL"
	case e.status == http.StatusUnauthorized:
		s += "; check that the credentials are right and have not expired"
	case e.status == http.StatusForbidden:
		s += "; check the credentials' permissions"
	case e.status == http.StatusNotFound:
		s += "; check that it exists, that the credentials may see it, and that it takes pull requests"
	}
	return s
}

func (e *answerError) moved() bool { return e.status/100 == 3 }

func (e *answerError) Unwrap() error {
	switch {
	case e.status == http.StatusUnauthorized, e.status == http.StatusForbidden:
		return ErrAccess
	case e.status == http.StatusNotFound, e.status == http.StatusGone, e.moved():
		return ErrNotFound
	case e.status/100 == 4 && e.status != http.StatusRequestTimeout:
		return ErrRefused
	}
	return nil
}

// answered finds the forge's answer in err. It is the zero value if there is none.
func answered(err error) answerError {
	if answer, ok := errors.AsType[*answerError](err); ok {
		return *answer
	}
	return answerError{}
}

// explanation gathers what an error's body says. GitLab's message may be a list or
// a map, and GitHub has the particulars in a list of its own.
func explanation(body []byte) string {
	var fields struct {
		Message, Errors, Error json.RawMessage
		Description            json.RawMessage `json:"error_description"`
	}
	if json.Unmarshal(body, &fields) != nil {
		return "" // a proxy's page
	}
	var parts []string
	for _, raw := range []json.RawMessage{fields.Message, fields.Errors, fields.Error, fields.Description} {
		var part string
		if json.Unmarshal(raw, &part) != nil {
			part = string(raw)
		}
		parts = append(parts, part)
	}
	return text.Line(strings.Join(parts, " "), 400)
}
