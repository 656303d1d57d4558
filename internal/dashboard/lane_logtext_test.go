package dashboard

import (
	"errors"
	"net/http"
	"testing"

	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOnlyTheStoresOwnAdviceIsShownAsAdvice(t *testing.T) {
	cause := errors.New("refused\nby a proxy")
	for advice, err := range map[string]error{"": cause, "Ask.": laneclient.AdvisedError{Err: cause, Advice: "Ask."}} {
		expect.Equal(t, "problem", storeProblem("Unread", err), &problem{http.StatusBadGateway, "Unread", cause.Error(), advice})
	}
}
