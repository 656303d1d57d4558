package model

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/test/mutate"
)

// An input of 1000 is the estimate.
var streams = map[string]tokens{
	"": {input: 1000},

	text.BOM + "data:{\"usage\":{\"input_tokens\":5,\r\ndata: \"output_tokens\":2}}\r\n\r\n": {input: 5, output: 2},
	"data: {\"delta\":\"abcd\"}\r\rdata: {\"delta\":{\"thinking\":\"efg\"}}":                 {input: 1000, output: 3},
	": {\"usage\":{\"input_tokens\":5}}\n\n":                                                 {input: 1000},

	`data: {"choices":[{"delta":{"content":"abcdef"}}],"usage":{"prompt_tokens":0,"completion_tokens":0}}`:    {input: 1000, output: 2},
	`data: {"usage":{"prompt_tokens":5,"completion_tokens":-9,"prompt_tokens_details":{"cached_tokens":50}}}`: {cacheRead: 5},
	`data: {"message":"text","usage":{"input_tokens":9223372036854775807,"output_tokens":1}}`:                 {input: maxCount, output: 1},

	`data: {"message":{"usage":{"input_tokens":5,"cache_read_input_tokens":7,"output_tokens":1}}}` + "\n\n" +
		`data: {"usage":{"input_tokens":6,"cache_read_input_tokens":null,"output_tokens":3}}`: {input: 6, cacheRead: 7, output: 3},
	`data: {"usage":{"input_tokens":5,"output_tokens":1,"iterations":[{"type":"compaction","input_tokens":90,"output_tokens":20},` +
		`{"type":"message","input_tokens":5,"output_tokens":1}]}}`: {input: 95, output: 21},
}

func readStream(t *testing.T, data []byte, pieceSize int) tokens {
	var read reading
	var passed []byte
	s := stream{event: read.event, pass: func(lines []byte) error {
		passed = append(passed, lines...)
		return nil
	}}
	for piece := range slices.Chunk(data, pieceSize) {
		if _, err := s.Write(piece); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.finish(); err != nil || !bytes.Equal(passed, data) {
		t.Fatalf("%q was passed on as %q, %v", data, passed, err)
	}
	return read.total(1000)
}

func TestReadingAStream(t *testing.T) {
	for data, want := range streams {
		if got := readStream(t, []byte(data), 1); got != want {
			t.Errorf("%q: got %+v, want %+v", data, got, want)
		}
	}
}

func TestAnEndlessEventIsRefused(t *testing.T) {
	if _, err := new(stream).Write(make([]byte, maxEventSize+1)); err == nil {
		t.Error("it was accepted")
	}
}

func FuzzStream(f *testing.F) {
	for data := range streams {
		mutate.Add(f, []byte(data), uint8(2))
	}
	f.Fuzz(func(t *testing.T, data []byte, size uint8) {
		whole, pieces := readStream(t, data, len(data)+1), readStream(t, data, int(size)+1)
		if whole != pieces || whole.atLeast(tokens{}) != whole || whole.allInput() <= 0 {
			t.Errorf("got %+v at once, and %+v in pieces", whole, pieces)
		}
	})
}
