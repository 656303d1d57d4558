// Package inert is all of the escaping for forges. It keeps what users and agents wrote from having
// any effect there: it pings nobody, closes no issue, runs no quick action, skips no build and is not markup.
package inert

import (
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// gap is a zero-width space: readers do not see it, and the forges' patterns do not cross it.
const gap = "\u200b"

// skipMarker asks a CI system to pass over a commit, as [skip ci], [actions skip] and [no ci] do.
var skipMarker = regexp.MustCompile(`(?i)(\[)(?: *skip|[\w -]*skip *\]|no.?ci\])`)

// triggers are what a forge acts on. A gap goes where each one's group ends.
var triggers = []*regexp.Regexp{
	skipMarker,
	// A mention. After a letter or a digit, it is a mail address.
	regexp.MustCompile(`(?:^|[^A-Za-z0-9])(@+)[^\s\x{200b}@]`),
	// An issue or a pull request, by number or by address.
	regexp.MustCompile(`(?i)([#!]|(?:\b|_)G[HL]-|\[(?:issue|work_item):|/(?:issues|incident|work_items|pulls?|merge_requests)/)\d`),
	// GitLab also closes another tracker's issues. Their keys stay whole, as push rules may ask for one.
	regexp.MustCompile(`(?i:(clo|fi|resol|imple)(?:s|x|v|ment)[a-z]*:? +(?:issues? +)?)(?:[A-Z][A-Z0-9_]+-\d|\[(?:issue|work_item):|https?://)`),
	// An entity, which could spell any of these.
	regexp.MustCompile(`(&)(?:#|commat;|num;|excl;)`),
	// A GitLab quick action, or a command to a bot.
	regexp.MustCompile(`(?m)^([ \t]*/)[A-Za-z]`),
}

// Text is for a title or a commit message, which forges search but do not render.
// It looks the same afterwards.
func Text(s string) string {
	s = text.Printable(s)
	for _, trigger := range triggers {
		// The end of one match may be what the next has to start with, so once is not enough.
		s = disarm(trigger, disarm(trigger, s))
	}
	return s
}

// Unskippable does only that part of Text which keeps a commit message from switching CI off.
func Unskippable(s string) string { return disarm(skipMarker, s) }

func disarm(trigger *regexp.Regexp, s string) string {
	var b strings.Builder
	done := 0
	for _, match := range trigger.FindAllStringSubmatchIndex(s, -1) {
		b.WriteString(s[done:match[3]] + gap)
		done = match[3]
	}
	return b.String() + s[done:]
}

// Span is one line of Markdown that shows at most limit bytes of s. It also fits a table's cell.
func Span(s string, limit int) string {
	// A backslash cannot escape a backtick here, and forges differ on what it does to a bar.
	s = strings.NewReplacer("`", "'", "|", "¦").Replace(text.Line(s, limit))
	if s == "" {
		return ""
	}
	return "`" + text.Head(Text(s), limit) + "`"
}

// A forge finds mentions, issues and links after it has undone escapes, so those
// are broken with a zero-width space instead.
var escaper = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;", "&", "&amp;",
	"@", "@"+gap, "#", "#"+gap, "://", ":"+gap+"//",
)

// Words is Span for what should not look like code.
func Words(s string, limit int) string { return escaper.Replace(text.Line(s, limit)) }

// quickAction is the start of a line that GitLab would run as a command, with the token's rights.
var quickAction = regexp.MustCompile(`(?m)^\r*/`)

// Description is for a merge request's finished Markdown. It indents such lines by a space, which does not show outside code.
func Description(markdown string) string { return quickAction.ReplaceAllString(markdown, " /") }

// Block is Markdown that shows at most limit bytes of s as they are. It must start a
// line, and ends one. A fence alone would not do: GitLab closes issues from inside it.
func Block(s string, limit int) string {
	s = strings.Trim(Text(text.Head(s, limit)), "\n")
	for strings.Contains(s, "```") {
		s = strings.ReplaceAll(s, "```", "``"+gap+"`")
	}
	return "```text\n" + text.Head(s, limit) + "\n```\n"
}

// Link makes a link only of an address that cannot end it early.
func Link(address string, limit int) string {
	unsafe := func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' }
	if !strings.HasPrefix(address, "https://") || strings.ContainsFunc(address, unsafe) {
		return Span(address, limit)
	}
	return "<" + address + ">"
}
