package memory

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func idsOf(records []Record) (ids []string) {
	for _, r := range records {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestSearch(t *testing.T) {
	x := NewIndex()
	for _, r := range []Record{
		{ID: "shipped", Kind: Accepted, Text: "Validate redirects after login", Paths: []string{"src/auth/login.go"}, Closed: today},
		{ID: "refused", Kind: Rejected, Text: "No tokens in localStorage", Paths: []string{"src/auth/**"}, Closed: today.AddDate(0, 0, -5)},
		{ID: "page", Text: "Paginate orders", Paths: []string{"app/[id]/page.tsx"}, Closed: today},
		{ID: "old", Text: "Rotate certificates", Closed: today.AddDate(0, 0, -91)},
		{ID: "session", Text: "セッションは暗号化する", Closed: today},
		{ID: "removed", Text: "Validate redirects", Paths: []string{"src/auth/login.go"}, Closed: today},
	} {
		x.Add(r)
	}
	x.Embed("page", "m", Vector{127, 0})
	x.Embed("session", "m", Vector{0, 127})
	x.Remove("removed")
	type query = protocol.MemoryQuery
	for name, tc := range map[string]struct {
		query query
		want  []string
	}{
		"stems":                     {query{Days: 90, Text: "redirect validation"}, []string{"shipped"}},
		"camel case":                {query{Days: 90, Text: "local storage"}, []string{"refused"}},
		"half-width katakana":       {query{Days: 90, Text: "ｾｯｼｮﾝ"}, []string{"session"}},
		"a shared ending":           {query{Days: 90, Text: "オプションを表示する"}, nil},
		"one word of many":          {query{Days: 90, Text: "Export invoices, refunds, coupons and orders as CSV"}, nil},
		"a rejection comes first":   {query{Days: 90, Paths: []string{"src/**"}}, []string{"refused", "shipped"}},
		"words and paths agree":     {query{Days: 90, Text: "login", Paths: []string{"src/**"}}, []string{"shipped", "refused"}},
		"a file in a scope":         {query{Days: 90, Paths: []string{"src/auth/new.go"}}, []string{"refused"}},
		"brackets in a name":        {query{Days: 90, Paths: []string{"app/[id]/page.tsx"}}, []string{"page"}},
		"paths that say nothing":    {query{Days: 90, Paths: []string{"**", protocol.DraftsGlob, "docs/**", "[", ""}}, nil},
		"limit":                     {query{Days: 90, Limit: 1, Paths: []string{"src"}}, []string{"refused"}},
		"too old":                   {query{Days: 90, Text: "certificates"}, nil},
		"further back":              {query{Days: 91, Text: "certificates"}, []string{"old"}},
		"no days":                   {query{Text: "login"}, nil},
		"meaning":                   {query{Days: 90, Model: "m", Vector: []float32{0.9, 0.1}}, []string{"page"}},
		"another model":             {query{Days: 90, Model: "n", Vector: []float32{0.9, 0.1}}, nil},
		"another size leaves words": {query{Days: 90, Text: "login", Model: "m", Vector: []float32{1, 0, 0}}, []string{"shipped"}},
	} {
		t.Run(name, func(t *testing.T) { expect.Alike(t, "the result", idsOf(x.Search(tc.query, today)), tc.want) })
	}
}

func TestSearchWhereAllVectorsAreClose(t *testing.T) {
	x := NewIndex()
	for i := range 30 {
		v := make(Vector, 31)
		v[30], v[i] = 100, 50
		x.Add(Record{ID: fmt.Sprint(i), Closed: today})
		x.Embed(fmt.Sprint(i), "m", v)
	}
	query := make([]float32, 31)
	query[30], query[7] = 1, 1
	expect.Alike(t, "the result", idsOf(x.Search(protocol.MemoryQuery{Days: 1, Model: "m", Vector: query}, today)), []string{"7"})
}

// TestRecall measures words alone: the queries have no paths and no vectors.
func TestRecall(t *testing.T) {
	sources, err := filepath.Glob("../*.go") // code that has nothing to do with the records
	expect.NoError(t, err)
	for language, floor := range map[string]float64{"en": 0.7, "ja": 0.7} {
		data, err := os.ReadFile("testdata/recall-" + language + ".txt")
		expect.NoError(t, err)
		x, merged, queries := NewIndex(), NewIndex(), map[string]string{}
		for line := range strings.Lines(string(data)) {
			if record, query, ok := strings.Cut(strings.TrimSpace(line), " | "); ok && !strings.HasPrefix(line, "#") {
				queries[query] = record
				x.Add(Record{ID: record, Text: record, Closed: today})
				r := mergedRecord(t, record, sources[len(queries)%len(sources)])
				r.ID, r.Closed = record, today
				merged.Add(r)
			}
		}
		var hits, returned, mergedHits, mergedReturned int
		for query, want := range queries {
			found := idsOf(x.Search(protocol.MemoryQuery{Days: 1, Limit: 5, Text: query}, today))
			if returned += len(found); slices.Contains(found, want) {
				hits++
			} else {
				t.Logf("missed: %s", query)
			}
			found = idsOf(merged.Search(protocol.MemoryQuery{Days: 1, Limit: 5, Text: query}, today))
			if mergedReturned += len(found); slices.Contains(found, want) {
				mergedHits++
			}
		}
		t.Logf("%s: recall at 5 is %d of %d, with %d records returned", language, hits, len(queries), returned)
		t.Logf("%s: with merged code in each record it is %d, with %d returned", language, mergedHits, mergedReturned)
		if mergedHits < hits {
			t.Errorf("%s: merged code lowers recall", language)
		}
		if !(float64(hits)/float64(len(queries)) >= floor) {
			t.Errorf("%s: recall is below %v", language, floor)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 8, 20_000)
	words := func(n int) string {
		var s strings.Builder
		for range n {
			fmt.Fprintf(&s, "w%d ", zipf.Uint64())
		}
		return s.String()
	}
	embedding := func() []float32 {
		v := make([]float32, 768)
		for i := range v {
			v[i] = float32(random.NormFloat64()) + 1
		}
		return v
	}
	x := NewIndex()
	for i := range 10_000 {
		r := Record{ID: fmt.Sprint(i), Text: words(60), Closed: today}
		for range 4 {
			r.Paths = append(r.Paths, fmt.Sprintf("src/s%d/p%d/f%d.go", random.IntN(20), random.IntN(20), random.IntN(20)))
		}
		v, err := Quantize(embedding())
		expect.NoError(b, err)
		x.Add(r)
		x.Embed(r.ID, "m", v)
	}
	query := protocol.MemoryQuery{Days: 90, Text: words(40), Paths: []string{"src/s3/**", "src/*/p1/*.go", "test/**"}, Model: "m", Vector: embedding()}
	for b.Loop() {
		if len(x.Search(query, today)) != defaultLimit {
			b.Fatal("too few records were found")
		}
	}
}
