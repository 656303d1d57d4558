package testenv

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var shellExample = regexp.MustCompile("(?s)```sh\n(.*?)```")

// Example returns the first shell example of a Markdown page that contains part.
func Example(t testing.TB, page, part string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range shellExample.FindAllStringSubmatch(string(text), -1) {
		if strings.Contains(example[1], part) {
			return example[1]
		}
	}
	t.Fatalf("%s has no shell example with %q", page, part)
	return ""
}
