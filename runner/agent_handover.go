package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxEarlierReport bounds each earlier report in the prompt.
const maxEarlierReport = 8 << 10

// handOver gives the agent what earlier runs left. It puts the failed checks' logs
// where the prompt says that they are, and returns the prompt's section with the reports.
func (w *warden) handOver(ctx context.Context) (string, error) {
	for name, stored := range w.Agent.Logs {
		log, err := w.readEarlier(ctx, stored)
		if err == nil {
			err = share(protocol.LogFile(name), log)
		}
		if err != nil {
			return "", fmt.Errorf("fetching the log of %s: %w", name, err)
		}
	}
	if len(w.Agent.Reports) == 0 {
		return "", nil
	}
	var b strings.Builder
	b.WriteString("\n# Your earlier reports\n")
	for _, earlier := range w.Agent.Reports {
		report, err := w.readEarlier(ctx, earlier.Report)
		if err != nil {
			return "", fmt.Errorf("fetching the report of attempt %d: %w", earlier.Attempt, err)
		}
		fmt.Fprintf(&b, "\nAttempt %d:\n\n%s", earlier.Attempt, quoteReport(report))
	}
	return b.String(), nil
}

func quoteReport(report []byte) string {
	shown := text.Head(strings.TrimSpace(text.Printable(string(report))), maxEarlierReport)
	return "> " + strings.ReplaceAll(shown, "\n", "\n> ") + "\n"
}

// readEarlier lets the agent go on without what has expired.
func (w *warden) readEarlier(ctx context.Context, stored protocol.Artifact) ([]byte, error) {
	data, err := w.store.Read(ctx, stored, protocol.MaxArtifactSize)
	if errors.Is(err, gatewayclient.ErrNotFound) {
		return []byte("[lanekeeper] this is no longer stored\n"), nil
	}
	return data, err
}

// share writes a file that the sandbox can read and not change.
func share(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o755))
}
