package memory

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/bm25"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// Index searches the records of one workspace. It is not safe for concurrent use.
type Index struct {
	// entries keep their positions, which the words and the paths refer to.
	entries   []entry
	positions map[string]int
	words     *bm25.Index
	paths     *glob.Set
}

type entry struct {
	// record is nil once it is removed.
	record  *Record
	vectors []embedding
}

type embedding struct {
	model  string
	vector Vector
	length float64
}

func (e *entry) embedding(model string) *embedding {
	if i := slices.IndexFunc(e.vectors, func(v embedding) bool { return v.model == model }); i >= 0 {
		return &e.vectors[i]
	}
	return nil
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{positions: map[string]int{}, words: bm25.NewIndex(), paths: glob.NewSet()}
}

// Len counts the records.
func (x *Index) Len() int { return len(x.positions) }

// Has reports whether there is a record with the ID.
func (x *Index) Has(id string) bool {
	_, ok := x.positions[id]
	return ok
}

// Add indexes a record, unless its ID is taken.
func (x *Index) Add(r Record) {
	if x.Has(r.ID) {
		return
	}
	position := len(x.entries)
	x.words.Add(r.Text)
	for _, p := range r.Paths {
		for _, pattern := range readings(p) {
			_ = x.paths.Add(pattern, position) // a file's name need not be a valid glob
		}
	}
	x.entries, x.positions[r.ID] = append(x.entries, entry{record: &r}), position
}

// Remove takes a record and its vectors out of every answer.
func (x *Index) Remove(id string) {
	if position, ok := x.positions[id]; ok {
		x.words.Discount(position)
		x.entries[position] = entry{}
		delete(x.positions, id)
	}
}

// Embed gives a record the vector that it lacks.
func (x *Index) Embed(id, model string, v Vector) {
	if position, ok := x.positions[id]; ok && x.entries[position].embedding(model) == nil {
		e := &x.entries[position]
		e.vectors = append(e.vectors, embedding{model, v, v.length()})
	}
}

// Records returns all records, newest first.
func (x *Index) Records() []Record {
	records := make([]Record, 0, x.Len())
	for _, position := range x.positions {
		records = append(records, *x.entries[position].record)
	}
	slices.SortFunc(records, func(a, b Record) int { return newestFirst(&a, &b) })
	return records
}
