package memory

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	defaultLimit = 5
	// What a query has beyond these is not looked at.
	maxQueryPaths = 128
	maxDays       = 36_500

	// fusionOffset damps the lead of a first place, so that agreement between rankings counts for more.
	fusionOffset = 10

	// A cosine below minCosine is never a match, and one from sureCosine always. Between
	// them, it must stand out where there is a crowd: some models put all texts close together.
	minCosine  = 0.35
	sureCosine = 0.9
	crowd      = 20
)

// Search ranks by words, by paths and by meaning, and fuses the rankings by
// reciprocal rank. A record that none of the three finds relevant is not returned.
func (x *Index) Search(q protocol.MemoryQuery, now time.Time) []Record {
	if q.Days <= 0 {
		return nil
	}
	since := now.AddDate(0, 0, -min(q.Days, maxDays))
	fused := make([]float64, len(x.entries))
	for _, scores := range [][]float64{x.words.Scores(q.Text), x.byPaths(q.Paths), x.byMeaning(q.Model, q.Vector)} {
		order, rank := x.rank(scores, since), 0
		for i, position := range order {
			if scores[position] < scores[order[rank]] { // equal scores share a rank
				rank = i
			}
			fused[position] += 1 / float64(fusionOffset+rank)
		}
	}
	order := x.rank(fused, since)
	var found []Record
	for _, position := range order[:min(len(order), cmp.Or(max(q.Limit, 0), defaultLimit), protocol.MaxRecall)] {
		found = append(found, *x.entries[position].record)
	}
	return found
}

// rank returns the positions of the recent records that have a score, best first.
func (x *Index) rank(scores []float64, since time.Time) (order []int) {
	for position, score := range scores {
		if r := x.entries[position].record; score > 0 && r != nil && !r.Closed.Before(since) {
			order = append(order, position)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		first, second := x.entries[a].record, x.entries[b].record
		return cmp.Or(second.Kind.urgency()-first.Kind.urgency(), newestFirst(first, second))
	})
	return order
}

// byPaths counts the paths that a record overlaps. A path that few records share counts
// for more, and so does a mistake made there.
func (x *Index) byPaths(paths []string) []float64 {
	scores := make([]float64, len(x.entries))
	for _, p := range paths[:min(len(paths), maxQueryPaths)] {
		var positions []int
		for _, pattern := range readings(p) {
			found, _ := x.paths.Overlapping(pattern) // what is no glob overlaps nothing
			positions = append(positions, found...)
		}
		slices.Sort(positions)
		positions = slices.Compact(positions)
		worth := x.words.Rarity(len(positions))
		for _, position := range positions {
			if r := x.entries[position].record; r != nil {
				scores[position] += worth * float64(1+r.Kind.urgency())
			}
		}
	}
	return scores
}

func (x *Index) byMeaning(model string, embedding []float32) []float64 {
	query, err := Quantize(embedding)
	if err != nil {
		return nil
	}
	scores, length := make([]float64, len(x.entries)), query.length()
	var n, sum, squares float64
	for position := range x.entries {
		if e := x.entries[position].embedding(model); e != nil && len(e.vector) == len(query) {
			cosine := query.dot(e.vector) / (length * e.length)
			scores[position], n, sum, squares = cosine, n+1, sum+cosine, squares+cosine*cosine
		}
	}
	floor := minCosine
	if n >= crowd {
		mean := sum / n
		floor = min(max(floor, mean+2*math.Sqrt(max(0, squares/n-mean*mean))), sureCosine)
	}
	for position, cosine := range scores {
		if cosine < floor {
			scores[position] = 0
		}
	}
	return scores
}
