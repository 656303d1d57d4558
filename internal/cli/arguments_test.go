package cli

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestNoRepeatedFlagIsDroppedInSilence(t *testing.T) {
	root := NewCommand(genericiooptions.NewTestIOStreamsDiscard())
	var visit func(cmd *cobra.Command, path []string)
	visit = func(cmd *cobra.Command, path []string) {
		cmd.LocalNonPersistentFlags().VisitAll(func(f *pflag.Flag) {
			with := func(second string) error {
				return refuseRepeats(root, slices.Concat(path, []string{"--" + f.Name + "=1", "--" + f.Name + "=" + second}), io.Discard)
			}
			addsUp := strings.HasSuffix(f.Value.Type(), "Slice") || strings.HasSuffix(f.Value.Type(), "Array")
			expect.Alike(t, cmd.CommandPath()+" takes two --"+f.Name, with("0") == nil, addsUp)
			expect.NoError(t, with("1"))
		})
		for _, child := range cmd.Commands() {
			visit(child, append(slices.Clone(path), child.Name()))
		}
	}
	visit(root, nil)

	var warnings strings.Builder
	expect.Error(t, refuseRepeats(root, strings.Fields("-n a reject fix -m One. --namespace b --message Two."), &warnings), "--message takes one value")
	expect.Contains(t, warnings.String(), "--namespace is given more than once")
	expect.NoError(t, refuseRepeats(root, strings.Fields("run --ref a -- --ref b"), io.Discard))
}
