package v1alpha1

import (
	"fmt"
	"strconv"
	"strings"
)

// Amount is a sum of money as a decimal in quotes, such as "2.50".
// +kubebuilder:validation:MaxLength=16
// +kubebuilder:validation:Pattern=`^[0-9]{1,9}(\.[0-9]{1,6})?$`
type Amount string

// Micros returns the amount in millionths. An empty one is 0.
func (a Amount) Micros() int64 {
	whole, fraction, _ := strings.Cut(string(a), ".")
	micros, _ := strconv.ParseInt(whole+(fraction + "000000")[:6], 10, 64) // the schema admits only digits
	return micros
}

// AmountOf is the inverse of Micros. It stops at the largest amount that the schema admits.
func AmountOf(micros int64) Amount {
	if micros <= 0 {
		return ""
	}
	micros = min(micros, 1e15-1)
	digits := fmt.Sprintf("%d.%06d", micros/1e6, micros%1e6)
	cents := len(digits) - 4
	return Amount(digits[:cents] + strings.TrimRight(digits[cents:], "0"))
}
