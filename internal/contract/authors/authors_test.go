package authors

import (
	"strconv"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestTheListIsBoundedAndSaysSo(t *testing.T) {
	list := Of(nil)
	for i := range maxAuthors + 5 {
		list = Of(map[string]string{v1alpha1.AnnotationAuthors: list.With(strconv.Itoa(i), int64(i), time.Now()).String()})
		users := list.Users()
		if len(users) != min(i+1, maxAuthors) || users[len(users)-1] != strconv.Itoa(i) || list.Truncated != (i >= maxAuthors) {
			t.Fatalf("after author %d: %v", i, list)
		}
	}
}
