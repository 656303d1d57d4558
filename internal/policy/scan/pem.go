package scan

import (
	"regexp"
	"strings"
)

var (
	keyHeader   = regexp.MustCompile(`-----BEGIN[ A-Z0-9_-]{0,100}PRIVATE KEY(?: BLOCK)?-----`)
	keyLine     = regexp.MustCompile(`[A-Za-z0-9+/]{40}[A-Za-z0-9+/]*=*`)
	keyLastLine = regexp.MustCompile(`(?:[A-Za-z0-9+/]{8,}=*|[A-Za-z0-9+/]+=+)\W*$`)
)

// findKeyMaterial finds the body of a private key, which gitleaks does only once
// it has seen the footer. Output is often cut short, and a stream cannot wait.
func findKeyMaterial(text string) (found []match) {
	headers := keyHeader.FindAllStringIndex(text, -1)
	for i, header := range headers {
		end := len(text)
		if i+1 < len(headers) {
			end = headers[i+1][0]
		}
		if body := keyBody(text[:min(end, header[1]+reach)], header[1]); body.end > 0 {
			found = append(found, match{body, rulePrivateKey})
		}
	}
	return found
}

// keyBody lets a line have a prefix, such as a line number or an opening quote.
func keyBody(text string, offset int) (body span) {
	// The rest of the header's line, two fields of an encrypted key, and a blank line may come first.
	preamble := 4
	rest, _, _ := strings.Cut(text[offset:], "-----END")
	for line := range strings.Lines(rest) {
		switch run := keyLine.FindStringIndex(line); {
		case run != nil:
			if body.end == 0 {
				body.start = offset + run[0]
			}
			body.end = offset + len(strings.TrimRight(line, "\r\n"))
		case body.end > 0:
			if keyLastLine.MatchString(line) {
				body.end = offset + len(strings.TrimRight(line, "\r\n"))
			}
			return body
		case preamble == 0:
			return body
		default:
			preamble--
		}
		offset += len(line)
	}
	return body
}
