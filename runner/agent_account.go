package runner

import (
	"context"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxAccountSize is far more than two of the sandbox's files and their findings take.
const maxAccountSize = 16 << 20

// maxQuestionSize is what a lane's status has room for.
const maxQuestionSize = 4096

// words are what an agent said, before they are redacted.
type words struct {
	report, message, question string
	// ledger is ours, and is shown after the report.
	ledger string
}

// storeWords redacts what the agent said, and puts each part where the run's purpose wants it.
func (w *warden) storeWords(ctx context.Context, said words, report *protocol.AgentReport) error {
	scanner, err := w.scanner()
	if err != nil {
		return err
	}
	account, err := scanner.NewAccount(ctx, said.report, said.message)
	if err != nil {
		return err
	}
	report.Question = text.Head(w.redactString(said.question), maxQuestionSize)
	if shown := account.Report.Text + said.ledger; shown != "" {
		if report.Report, err = w.put(ctx, "report.md", []byte(shown)); err != nil {
			return err
		}
	}
	if w.Agent.AnswersOnly() {
		report.Answer = text.Head(account.Report.Text, protocol.MaxAnswerSize)
		return nil
	}
	if account.Report.Text == "" && account.Message.Text == "" {
		return nil
	}
	encoded, err := account.Encode()
	if err == nil {
		report.Account, err = w.put(ctx, "account.json", encoded)
	}
	return err
}

// readAccount returns an empty account if none was stored.
func (j *job) readAccount(ctx context.Context, stored *protocol.Artifact) (scan.Account, error) {
	if stored == nil {
		return scan.Account{}, nil
	}
	data, err := j.store.Read(ctx, *stored, maxAccountSize)
	if err != nil {
		return scan.Account{}, fmt.Errorf("downloading the agent's account: %w", err)
	}
	return scan.DecodeAccount(data)
}
