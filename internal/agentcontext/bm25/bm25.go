// Package bm25 ranks texts, in English or Japanese, by the words that they share with a query.
package bm25

import (
	"math"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	saturation   = 1.2
	lengthEffect = 0.75
	// maxQuery is how much of a query is looked at, in bytes.
	maxQuery = 16 << 10
)

// Index holds texts by position, in the order of adding. It is not safe for concurrent use.
type Index struct {
	postings map[string][]posting
	tokens   tokenizer
	// lengths are in words, and words is their sum.
	lengths []float64
	words   float64
	removed int
}

type posting struct{ position, count int32 }

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{postings: map[string][]posting{}, tokens: tokenizer{stems: map[string]string{}}}
}

// Add indexes a text at the next position.
func (x *Index) Add(s string) {
	length, counts := 0.0, map[string]int32{}
	x.tokens.each(s, func(term string, weight float64) {
		counts[term]++
		length += weight
	})
	for term, count := range counts {
		x.postings[term] = append(x.postings[term], posting{int32(len(x.lengths)), count})
	}
	x.lengths, x.words = append(x.lengths, length), x.words+length
}

// Discount takes a text out of the average length. The caller ignores its score from then on.
func (x *Index) Discount(position int) {
	x.words -= x.lengths[position]
	x.removed++
}

// Rarity is the inverse document frequency of something that so many of the texts have.
func (x *Index) Rarity(matches int) float64 {
	return math.Log(1 + (float64(len(x.lengths)-matches)+0.5)/(float64(matches)+0.5))
}

// Scores are by position. One is 0 unless its text shares one word with a short query, or two with a longer one.
func (x *Index) Scores(query string) []float64 {
	terms, total := new(tokenizer).weigh(text.Head(query, maxQuery))
	needed := min(1, 0.6*total)
	if total > 4.5 {
		needed = 1.6 // a short loanword weighs 0.7
	}
	scores, shared := make([]float64, len(x.lengths)), make([]float64, len(x.lengths))
	average := max(x.words/float64(max(len(x.lengths)-x.removed, 1)), 1)
	for _, t := range terms {
		worth := t.weight * x.Rarity(len(x.postings[t.term]))
		for _, p := range x.postings[t.term] {
			count, length := float64(p.count), x.lengths[p.position]/average
			scores[p.position] += worth * count * (saturation + 1) / (count + saturation*(1-lengthEffect+lengthEffect*length))
			shared[p.position] += t.weight
		}
	}
	for position := range scores {
		if shared[position] < needed {
			scores[position] = 0
		}
	}
	return scores
}

// Words says how many distinct words worth searching for a text amounts to.
func Words(s string) float64 {
	_, total := new(tokenizer).weigh(s)
	return total
}
