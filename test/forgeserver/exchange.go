package forgeserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// exchange is one request to one repository.
type exchange struct {
	*http.Request
	*Repository
	name, dir string
	fields    map[string]json.RawMessage
	header    http.Header
}

// object is JSON that is spelled out, so that it shares no type, and no mistake, with the client.
type object map[string]any

type reply struct {
	status int
	body   any
}

var notFound = refuse(http.StatusNotFound, "Not Found")

func refuse(status int, message string) reply { return reply{status, object{"message": message}} }

func (x *exchange) token() string {
	if token, ok := strings.CutPrefix(x.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	return ""
}

func (x *exchange) field(name string) (value string) {
	_ = json.Unmarshal(x.fields[name], &value)
	return value
}

func (x *exchange) longer(field string, limit int) bool {
	return utf8.RuneCountInString(x.field(field)) > limit
}

// edit changes the title and the body, if the request has them.
func (x *exchange) edit(p *Pull, body string) {
	p.Title = cmp.Or(x.field("title"), p.Title)
	if x.fields[body] != nil {
		p.Body = x.field(body)
	}
}

func (x *exchange) git(args ...string) string {
	out, _ := exec.CommandContext(x.Context(), "git", append([]string{"--git-dir", x.dir}, args...)...).Output()
	return strings.TrimSpace(string(out))
}

// commit resolves a revision, and is empty if there is none.
func (x *exchange) commit(revision string) string {
	return x.git("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

func (x *exchange) branch(name string) string { return x.commit("refs/heads/" + name) }

// tip is the commit that a pull request proposes. Like the forges, it keeps that in a ref, which outlives the branch.
func (x *exchange) tip(number int) string {
	ref := fmt.Sprintf("refs/pull/%d/head", number)
	if p := x.Pulls[number-1]; !p.Closed {
		x.git("update-ref", ref, "refs/heads/"+p.Head)
	}
	return x.commit(ref)
}

// page is the address of one of the repository's pages for people.
func (x *exchange) page(kind string, number int) string {
	return fmt.Sprintf("https://%s/%s/%s/%d", x.Host, x.name, kind, number)
}

func (x *exchange) duplicate(p Pull) bool {
	return slices.ContainsFunc(x.Pulls, func(q Pull) bool { return !q.Closed && !q.Fork && q.Head == p.Head && q.Base == p.Base })
}

func getRepository(x *exchange) reply {
	return reply{http.StatusOK, object{"id": 1, "default_branch": x.git("symbolic-ref", "--short", "HEAD")}}
}

// headRepository is the ID of the repository that the head is in.
func (p Pull) headRepository() int {
	if p.Fork {
		return 2
	}
	return 1
}

// numbered finds the item that the path names, or nil.
func numbered[T any](x *exchange, items []T) (int, *T) {
	n, _ := strconv.Atoi(x.PathValue("number"))
	if n < 1 || n > len(items) {
		return 0, nil
	}
	return n, &items[n-1]
}

// listPulls renders those that are wanted, newest first.
func (x *exchange) listPulls(render func(*exchange, int) object, wanted func(Pull) bool) []object {
	items := []object{}
	for i, p := range slices.Backward(x.Pulls) {
		if wanted(p) {
			items = append(items, render(x, i+1))
		}
	}
	return items
}

// paginate answers with the page that was asked for, and links to its neighbours.
func (x *exchange) paginate(items []object, parameter string, usual, most int) reply {
	query := x.URL.Query()
	size, _ := strconv.Atoi(query.Get(parameter))
	size = min(cmp.Or(max(size, 0), usual), cmp.Or(x.PageSize, most))
	page, _ := strconv.Atoi(query.Get("page"))
	page = max(page, 1)
	var links []string
	link := func(rel string, page int) {
		query.Set("page", strconv.Itoa(page))
		links = append(links, fmt.Sprintf(`<https://%s%s?%s>; rel="%s"`, x.Host, x.URL.EscapedPath(), query.Encode(), rel))
	}
	if page > 1 {
		link("prev", page-1)
	}
	if page*size < len(items) {
		link("next", page+1)
		link("last", (len(items)+size-1)/size)
	}
	if links != nil {
		x.header.Set("Link", strings.Join(links, ", "))
	}
	return reply{http.StatusOK, items[min((page-1)*size, len(items)):min(page*size, len(items))]}
}

func (x *exchange) status(commit string) Status {
	return Status{commit, cmp.Or(x.field("context"), "default"), x.field("state"), x.field("description"), x.field("target_url")}
}
