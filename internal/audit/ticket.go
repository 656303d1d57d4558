package audit

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// TicketPath starts the path of a query that the webhook has let in.
	TicketPath = "/v1/tickets/"
	// ticketLife allows for two nodes' clocks to differ. The request itself arrives at once.
	ticketLife = time.Minute
)

// ErrTicket means that a query was not let in, or too long ago.
var ErrTicket = errors.New("the request has no valid ticket: ask through the API server, " +
	"and see that the webhook audit.lanekeeper.dev is installed and that the nodes' clocks agree")

// Ticket returns a URL path that gets the gateway to answer this query, and no other, for a short time.
func Ticket(q protocol.AuditQuery, master []byte, now time.Time) string {
	return ticket(q.Path(), master, now.Add(ticketLife).Unix())
}

func ticket(query string, master []byte, expiry int64) string {
	mac := hmac.New(sha256.New, master)
	mac.Write(fmt.Appendf(nil, "lanekeeper.dev/audit-ticket/v1 %d %s", expiry, query))
	return fmt.Sprintf("%s%d.%x%s", TicketPath, expiry, mac.Sum(nil), query)
}

// Redeem returns the query in a path that Ticket made.
func Redeem(path string, master []byte, now time.Time) (protocol.AuditQuery, error) {
	stamp, query, _ := strings.Cut(strings.TrimPrefix(path, TicketPath), "/")
	seconds, _, _ := strings.Cut(stamp, ".")
	expiry, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil || now.Unix() > expiry || !hmac.Equal([]byte(path), []byte(ticket("/"+query, master, expiry))) {
		return protocol.AuditQuery{}, ErrTicket
	}
	return protocol.ParseAuditQuery("/" + query)
}
