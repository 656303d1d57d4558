package model

import (
	"math/big"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// bytesPerToken makes an estimate where the provider gave no count. It errs high for English and code.
const bytesPerToken = 3

func estimate(bytes int) int64 { return (int64(bytes) + bytesPerToken - 1) / bytesPerToken }

// tokens are split by price. No token is in two fields.
type tokens struct{ input, cacheRead, cacheWrite, output int64 }

func (t tokens) allInput() int64 { return t.input + t.cacheRead + t.cacheWrite }

func (t tokens) plus(u tokens) tokens {
	return tokens{t.input + u.input, t.cacheRead + u.cacheRead, t.cacheWrite + u.cacheWrite, t.output + u.output}
}

func (t tokens) minus(u tokens) tokens {
	return t.plus(tokens{-u.input, -u.cacheRead, -u.cacheWrite, -u.output})
}

func (t tokens) atLeast(u tokens) tokens {
	return tokens{max(t.input, u.input), max(t.cacheRead, u.cacheRead), max(t.cacheWrite, u.cacheWrite), max(t.output, u.output)}
}

// maxCost leaves room to add up the runs of a lane.
const maxCost = 1 << 53

// cost is in millionths, rounded up. It is taken of a run's totals, so rounding does not add up.
func (t tokens) cost(prices protocol.MicroPrices) int64 {
	const million = 1_000_000
	sum := big.NewInt(million - 1)
	for _, term := range [][2]int64{
		{t.input, prices.Input}, {t.cacheRead, prices.CacheRead}, {t.cacheWrite, prices.CacheWrite}, {t.output, prices.Output},
	} {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(term[0]), big.NewInt(term[1])))
	}
	if sum.Quo(sum, big.NewInt(million)).Cmp(big.NewInt(maxCost)) > 0 {
		return maxCost
	}
	return sum.Int64()
}
