// Package frozen holds the types whose JSON is signed, or hashed into a digest
// that is stored. The API and the protocol may change; these must give the same bytes.
//
// A new field that is omitted when empty, and has no default, leaves what is stored valid.
// Any other change takes a new version of the signature, or a new contract.InputsVersion.
package frozen

import (
	"reflect"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// As copies a value into its frozen type, field by field under their names in Go.
// It leaves out a field that T lacks, so this package's test fails on one until it is added or excused.
func As[T any](value any) (frozen T) {
	fill(reflect.ValueOf(&frozen).Elem(), reflect.ValueOf(value))
	return frozen
}

// Digest returns the digest of a value as its frozen type.
func Digest[T any](value any) string { return digest.JSON(As[T](value)) }

func fill(to, from reflect.Value) {
	if from.IsZero() {
		return
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		fill(to.Elem(), from.Elem())
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			fill(to.Index(i), from.Index(i))
		}
	case reflect.Struct:
		for field, value := range to.Fields() {
			fill(value, from.FieldByName(field.Name))
		}
	default:
		to.Set(from.Convert(to.Type()))
	}
}
