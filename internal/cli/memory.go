package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// workspaceMemory is a workspace's memory, and the contracts through which a person reaches it.
type workspaceMemory struct {
	*laneclient.Client
	contracts []v1alpha1.BackpressureContract
	// named is the contract that the person chose, if any.
	named string
}

func (k plugin) memoryCommand() *cobra.Command {
	var (
		contract string
		output   command.DataFormat
	)
	list := &cobra.Command{
		Use:   "list",
		Short: "List what the workspace remembers, newest first",
		Args:  cobra.NoArgs,
		RunE: k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, _ []string) error {
			m, err := openMemory(ctx, ws, contract)
			if err != nil {
				return err
			}
			all, err := m.list(ctx)
			switch {
			case err != nil:
				return err
			case output != "":
				return command.WriteData(k.Out, output, all)
			case len(all) == 0:
				fmt.Fprintf(k.ErrOut, "Workspace %s remembers nothing. Lanes write to its memory when they close.\n", m.Namespace)
			}
			return writeMemories(k.Out, all)
		}),
	}
	output.AddFlag(list, "print the memories in this format")
	forget := &cobra.Command{
		Use:     "forget ID...",
		Short:   "Delete memories for good",
		Example: "  kubectl lane memory forget mem-3f9a1c07be",
		Args:    cobra.MinimumNArgs(1),
		RunE: k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, ids []string) error {
			m, err := openMemory(ctx, ws, contract)
			if err != nil {
				return err
			}
			return m.forget(ctx, k.Out, ids)
		}),
	}
	cmd := &cobra.Command{
		Use:   "memory",
		Short: "List or forget what a workspace has learned from its lanes",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&contract, "contract", "", "contract to go through, if you may not list the workspace's")
	cmd.AddCommand(list, forget)
	return cmd
}

func openMemory(ctx context.Context, ws *laneclient.Client, name string) (_ *workspaceMemory, err error) {
	contracts := make([]v1alpha1.BackpressureContract, 1)
	if name == "" {
		contracts, err = ws.Contracts(ctx)
	} else {
		contracts[0], err = ws.Contract(ctx, name)
	}
	if err != nil {
		return nil, fmt.Errorf("memory is for those who can read a contract of the workspace: %w", err)
	}
	if len(contracts) == 0 {
		return nil, fmt.Errorf("namespace %s has no contract, and memory is reached through one: choose a workspace with --namespace", ws.Namespace)
	}
	seen := slices.DeleteFunc(contracts, func(c v1alpha1.BackpressureContract) bool { return c.Status.Memory.Namespace == "" })
	if len(seen) == 0 {
		return nil, fmt.Errorf("no contract in %s has a status.memory yet: see whether the operator is running", ws.Namespace)
	}
	return &workspaceMemory{ws, seen, name}, nil
}

func (m *workspaceMemory) list(ctx context.Context) ([]protocol.Recollection, error) {
	return m.Memories(ctx, m.contracts[0].Status.Memory, m.named)
}

func writeMemories(w io.Writer, all []protocol.Recollection) error {
	var blocks []string
	for _, r := range all {
		body := r.Text
		if len(r.Paths) > 0 {
			body += "\nPaths: " + strings.Join(r.Paths, ", ")
		}
		blocks = append(blocks, fmt.Sprintf("%s  %s  %s  %s\n    %s\n", r.ID, r.Kind, r.Day, r.Lane, strings.ReplaceAll(body, "\n", "\n    ")))
	}
	return terminal.WritePrintable(w, strings.Join(blocks, "\n"))
}
