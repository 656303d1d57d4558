package memory

import (
	"fmt"
	"math"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Vector is the direction of an embedding, at one signed byte a dimension.
type Vector []byte

// Quantize fails for an embedding that has no direction, or too many dimensions.
func Quantize(embedding []float32) (Vector, error) {
	var largest float64
	for _, x := range embedding {
		largest = max(largest, math.Abs(float64(x)))
	}
	if len(embedding) > protocol.MaxVectorSize || largest == 0 || math.IsNaN(largest) || math.IsInf(largest, 0) {
		return nil, fmt.Errorf("an embedding needs 1 to %d finite numbers that are not all zero", protocol.MaxVectorSize)
	}
	v := make(Vector, len(embedding))
	for i, x := range embedding {
		v[i] = byte(int8(math.Round(float64(x) / largest * math.MaxInt8)))
	}
	return v, nil
}

func (v Vector) dot(other Vector) float64 {
	var sum int32
	other = other[:len(v)]
	for i, x := range v {
		sum += int32(int8(x)) * int32(int8(other[i]))
	}
	return float64(sum)
}

func (v Vector) length() float64 { return math.Sqrt(v.dot(v)) }
