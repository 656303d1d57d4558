package protocol

import "regexp"

// BundlePayloadType is the DSSE payload type of a context bundle.
const BundlePayloadType = "application/vnd.lanekeeper.context+json"

// Limits of the memory and signing API.
const (
	// MaxSignedSize bounds a payload to sign, and every other request, in bytes.
	MaxSignedSize = 16 << 20
	// MaxVectorSize bounds the dimensions of an embedding.
	MaxVectorSize = 4096
	// MaxRecall bounds the answer to a query, and MaxUnembedded a batch to embed.
	MaxRecall     = 50
	MaxUnembedded = 256
)

// MemoryID finds the IDs of memories in prose.
var MemoryID = regexp.MustCompile(`\bmem-[0-9a-f]{10}\b`)

// MemoryQuery asks for the memories that bear on some words or paths.
type MemoryQuery struct {
	Text string `json:"text,omitempty"`
	// Paths are files, directories or globs.
	Paths []string `json:"paths,omitempty"`
	// Days is how far back to look. With 0, nothing is found.
	Days int `json:"days"`
	// Limit is 5 if it is 0, and at most MaxRecall.
	Limit int `json:"limit,omitempty"`
	// Vector is Model's embedding of Text, if there is one.
	Model  string    `json:"model,omitempty"`
	Vector []float32 `json:"vector,omitempty"`
}

// UnembeddedQuery asks for the newest memories that have no vector from a model.
type UnembeddedQuery struct {
	Model string `json:"model"`
	Limit int    `json:"limit"`
}

// MemoryVectors are a model's embeddings of memories, by ID.
type MemoryVectors struct {
	Model   string               `json:"model"`
	Vectors map[string][]float32 `json:"vectors"`
}

// The calls of the memory and signing API.
const (
	CallSearch     = "search"
	CallUnembedded = "unembedded"
	CallVectors    = "vectors"
	CallRemember   = "remember"
	CallSign       = "sign"
)

// CallPath is the URL path of one of those calls.
func (l Lane) CallPath(call string) string { return l.path("context", call) }
