package scan

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// readings returns the ways in which some bytes can be taken as text, likeliest
// first. All are scanned, so neither a NUL nor a false byte order mark hides anything.
func readings(data []byte) []func() string {
	plain := func() string { return string(text.TrimBOM(data)) }
	order, marked := byteOrder(data)
	if !marked && bytes.IndexByte(data, 0) < 0 {
		return []func() string{plain}
	}
	return []func() string{
		func() string {
			decoded, _ := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data) // it replaces what is not valid
			return string(decoded)
		},
		func() string { return strings.ReplaceAll(plain(), "\x00", " ") },
		func() string { return strings.ReplaceAll(plain(), "\x00", "") },
	}
}

// byteOrder guesses, where there is no mark, from the side on which ASCII has its NULs.
func byteOrder(data []byte) (order unicode.Endianness, marked bool) {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return unicode.LittleEndian, true // the decoder obeys the mark
	}
	var nuls [2]int
	for i, b := range data[:min(len(data), 4096)] {
		if b == 0 {
			nuls[i%2]++
		}
	}
	if nuls[0] > nuls[1] {
		return unicode.BigEndian, false
	}
	return unicode.LittleEndian, false
}

// Decode returns what someone wrote as valid UTF-8, without a byte order mark or NULs.
func Decode(data []byte) string {
	return text.Valid(strings.NewReplacer("\x00", "", "\r\n", "\n").Replace(text.Decode(data)))
}

var colour = regexp.MustCompile(`^\x1b\[[0-9;?]{0,32}[A-Za-z]`)

// visible returns output as a terminal shows it, without NULs and colours.
func visible(text string) view {
	var v view
	for i := 0; i < len(text); i++ {
		if text[i] == '\x1b' {
			i += max(0, len(colour.FindString(text[i:min(len(text), i+40)]))-1)
		} else if text[i] != 0 {
			v.text, v.origin = append(v.text, text[i]), append(v.origin, int32(i))
		}
	}
	return v
}
