package dependencies

import "strings"

// decodeJSONC reads JSON with comments and trailing commas. It blanks them, so that lines keep their numbers.
func decodeJSONC(text string) (*node, error) {
	plain := []byte(text)
	comma := -1
	for i := 0; i < len(plain); i++ {
		size := 0
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			size = len(line)
		case strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				return decodeJSON(string(plain))
			}
			size = end + 4
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			comma = -1
		case rest[0] == ',':
			comma = i
		case (rest[0] == '}' || rest[0] == ']') && comma >= 0:
			plain[comma], comma = ' ', -1
		case rest[0] > ' ':
			comma = -1
		}
		for k := i; k < i+size; k++ {
			if plain[k] != '\n' {
				plain[k] = ' '
			}
		}
		i += max(size-1, 0)
	}
	return decodeJSON(string(plain))
}
