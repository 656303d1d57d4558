package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
)

// DataFormat is -o for what is not a Kubernetes object. It is empty unless a format was asked for.
type DataFormat string

var dataFormats = []string{"json", "yaml"}

func (f *DataFormat) AddFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().VarP(f, "output", "o", usage)
	CompleteFlag(cmd, "output", FixedNames(dataFormats))
}

func (f *DataFormat) String() string { return string(*f) }
func (f *DataFormat) Type() string   { return strings.Join(dataFormats, "|") }

func (f *DataFormat) Set(name string) error {
	if !slices.Contains(dataFormats, name) {
		return errors.New("use json or yaml, or leave it out")
	}
	*f = DataFormat(name)
	return nil
}

// WriteData also escapes what encoding/json leaves as it is and a terminal would obey.
func WriteData[T any](w io.Writer, format DataFormat, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, r := range string(data) + "\n" {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	if data = []byte(out.String()); format == "yaml" {
		if data, err = yaml.JSONToYAML(data); err != nil {
			return err
		}
	}
	return terminal.WritePrintable(w, string(data))
}
