// Package ticket is how the manager tells the gateway that one request is allowed: its
// own, or that of a reader whom it has just authorised. A ticket travels in the request's
// path, which is all that a webhook can change in the API server's service proxy.
package ticket

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Prefix starts the path of a request that has a ticket.
const Prefix = "/v1/tickets/"

// A request arrives at once, so a ticket's life is only for two nodes' clocks to differ.
const (
	ReaderLife = time.Minute
	// ManagerLife is longer, so that clocks cannot stop lanes. Only the gateway sees these tickets.
	ManagerLife = time.Hour
)

// ErrInvalid means that a request was not let in, or too long ago.
var ErrInvalid = errors.New("the request has no valid ticket: ask through the API server, " +
	"and see that the webhook audit.lanekeeper.dev is installed and that the nodes' clocks agree")

// Ticket opens one request.
type Ticket struct {
	Method, Path string
	// NamespaceUID is that of the namespace in which the reader was authorised.
	// It is empty if there was none, or if the path has a lane's UID.
	NamespaceUID string
	Expiry       time.Time
}

// Sign returns the URL path to send in place of t.Path.
func (t Ticket) Sign(secret []byte) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write(fmt.Appendf(nil, "lanekeeper.dev/ticket/v1 %d %q %q %q", t.Expiry.Unix(), t.NamespaceUID, t.Method, t.Path))
	return fmt.Sprintf("%s%d.%x.%s%s", Prefix, t.Expiry.Unix(), mac.Sum(nil), t.NamespaceUID, t.Path)
}

// Redeem returns the ticket in a path that Sign made for this method.
func Redeem(method, path string, secret []byte, now time.Time) (Ticket, error) {
	stamp, rest := split(path)
	fields := strings.SplitN(stamp, ".", 3)
	expiry, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil || len(fields) != 3 || now.Unix() > expiry {
		return Ticket{}, ErrInvalid
	}
	t := Ticket{Method: method, Path: rest, NamespaceUID: fields[2], Expiry: time.Unix(expiry, 0)}
	if !hmac.Equal([]byte(path), []byte(t.Sign(secret))) {
		return Ticket{}, ErrInvalid
	}
	return t, nil
}

// Strip returns a path without its ticket, for a log.
func Strip(path string) string {
	_, rest := split(path)
	return rest
}

func split(path string) (stamp, rest string) {
	ticketed, ok := strings.CutPrefix(path, Prefix)
	if !ok {
		return "", path
	}
	stamp, rest, _ = strings.Cut(ticketed, "/")
	return stamp, "/" + rest
}
