package forge

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// DefaultPatience sits out the minute that GitHub asks for after a secondary rate limit.
const DefaultPatience = 90 * time.Second

const (
	maxTries   = 5
	firstPause = 250 * time.Millisecond
)

// spent marks an error that retry has given up on, so that a retry around it does not start over.
type spent struct{ error }

func (e spent) Unwrap() error { return e.error }

// retry repeats try after a fault or a rate limit. It does not start a wait that it could not finish.
func retry[T any](ctx context.Context, patience time.Duration, try func() (T, error)) (T, error) {
	for tries, backoff := 1, firstPause; ; tries, backoff = tries+1, 2*backoff {
		value, err := try()
		if !passing(err) {
			return value, err
		}
		pause := backoff
		if limit, ok := errors.AsType[*RateLimited](err); ok {
			pause = max(pause, time.Until(limit.Until))
		}
		if deadline, ok := ctx.Deadline(); ok {
			patience = min(patience, time.Until(deadline))
		}
		if patience -= pause; patience < 0 || tries == maxTries {
			return value, spent{err}
		}
		select {
		case <-ctx.Done():
			return value, spent{fmt.Errorf("%w, after: %w", ctx.Err(), err)}
		case <-time.After(pause):
		}
	}
}

// passing reports whether another try may end better.
func passing(err error) bool {
	_, given := errors.AsType[spent](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return err != nil && !given && !untrusted && !errors.Is(err, ErrAccess) && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrRefused)
}

// rateLimit tells whether an answer is a rate limit, and when that ends. It goes by
// Retry-After, then by the reset of a quota that is used up, and else takes a minute.
// GitHub answers 403 or 429; GitLab answers 429, and has no X- before its headers.
func rateLimit(status int, header http.Header, message string, now time.Time) (until time.Time, limited bool) {
	quota := func(name string) string {
		return cmp.Or(header.Get("X-RateLimit-"+name), header.Get("RateLimit-"+name))
	}
	after, usedUp := header.Get("Retry-After"), quota("Remaining") == "0"
	if status != http.StatusTooManyRequests &&
		(status != http.StatusForbidden || after == "" && !usedUp && !strings.Contains(strings.ToLower(message), "rate limit")) {
		return time.Time{}, false
	}
	// The forge's times are by its own clock.
	theirs, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		theirs = now
	}
	if seconds, err := strconv.ParseUint(after, 10, 31); err == nil {
		return now.Add(time.Duration(seconds) * time.Second), true
	}
	if date, err := http.ParseTime(after); err == nil {
		return now.Add(date.Sub(theirs)), true
	}
	if reset, err := strconv.ParseInt(quota("Reset"), 10, 64); err == nil && usedUp {
		return now.Add(time.Unix(reset, 0).Sub(theirs)), true
	}
	return now.Add(time.Minute), true
}
