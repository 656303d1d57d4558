package client

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
)

// IsIssueURL reports whether s is a whole web address without credentials, which a lane would show to its readers.
func IsIssueURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" && u.User == nil
}

var nameWord = regexp.MustCompile(`[a-z0-9]+`)

// NamePrefix takes whole words from the first line, so that a lane and its branch are known by sight.
func NamePrefix(brief string) string {
	const limit = 32
	subject, _, _ := strings.Cut(strings.ToLower(brief), "\n")
	var prefix strings.Builder
	for _, word := range nameWord.FindAllString(subject, 4) {
		if prefix.Len()+len(word) >= limit {
			break
		}
		prefix.WriteString(word + "-")
	}
	return cmp.Or(prefix.String(), "lane-")
}
